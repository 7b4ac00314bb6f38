module github.com/c5c3/c5c3/cli

go 1.26.0

require (
	github.com/cert-manager/cert-manager v1.20.2
	github.com/evanphx/json-patch/v5 v5.9.11
	github.com/spf13/cobra v1.10.2
	github.com/spf13/pflag v1.0.10
	github.com/stretchr/testify v1.12.1
	golang.org/x/sync v0.23.0
	golang.org/x/term v0.46.0
	k8s.io/api v0.37.1
	k8s.io/apiextensions-apiserver v0.37.1
	k8s.io/apimachinery v0.37.1
	k8s.io/apiserver v0.37.1
	k8s.io/client-go v0.37.1
	sigs.k8s.io/controller-runtime v0.25.3
	sigs.k8s.io/yaml v1.6.0
)

require (
	cel.dev/expr v0.25.1 // indirect
	filippo.io/edwards25519 v1.2.0 // indirect
	github.com/Azure/go-ansiterm v0.0.0-20250102033503-faa5f7b0171c // indirect
	github.com/Masterminds/semver/v3 v3.5.0 // indirect
	github.com/antlr4-go/antlr/v4 v4.13.1 // indirect
	github.com/beorn7/perks v1.0.1 // indirect
	github.com/blang/semver/v4 v4.0.0 // indirect
	github.com/cespare/xxhash/v2 v2.3.0 // indirect
	github.com/davecgh/go-spew v1.1.2-0.20180830191138-d8f796af33cc // indirect
	github.com/distribution/reference v0.6.0 // indirect
	github.com/emicklei/go-restful/v3 v3.13.0 // indirect
	github.com/evanphx/json-patch v5.9.11+incompatible // indirect
	github.com/fsnotify/fsnotify v1.9.0 // indirect
	github.com/go-errors/errors v1.4.2 // indirect
	github.com/go-logr/zapr v1.3.0 // indirect
	github.com/go-openapi/jsonpointer v1.0.0 // indirect
	github.com/go-openapi/jsonreference v1.0.0 // indirect
	github.com/go-openapi/swag v0.27.1 // indirect
	github.com/go-openapi/swag/cmdutils v0.27.1 // indirect
	github.com/go-openapi/swag/conv v0.27.1 // indirect
	github.com/go-openapi/swag/fileutils v0.27.1 // indirect
	github.com/go-openapi/swag/jsonutils v0.27.1 // indirect
	github.com/go-openapi/swag/loading v0.27.1 // indirect
	github.com/go-openapi/swag/mangling v0.27.1 // indirect
	github.com/go-openapi/swag/netutils v0.27.1 // indirect
	github.com/go-openapi/swag/pools v0.27.1 // indirect
	github.com/go-openapi/swag/stringutils v0.27.1 // indirect
	github.com/go-openapi/swag/typeutils v0.27.1 // indirect
	github.com/go-openapi/swag/yamlutils v0.27.1 // indirect
	github.com/go-sql-driver/mysql v1.11.0 // indirect
	github.com/google/btree v1.1.3 // indirect
	github.com/google/cel-go v0.29.2 // indirect
	github.com/google/gnostic-models v0.7.1 // indirect
	github.com/google/pprof v0.0.0-20260802141513-ef3492d7dac3 // indirect
	github.com/google/uuid v1.6.0 // indirect
	github.com/gophercloud/gophercloud/v2 v2.16.0 // indirect
	github.com/inconshreveable/mousetrap v1.1.0 // indirect
	github.com/k-orc/openstack-resource-controller/v2 v2.6.0 // indirect
	github.com/liggitt/tabwriter v0.0.0-20181228230101-89fcab3d43de // indirect
	github.com/mariadb-operator/mariadb-operator v0.38.1 // indirect
	github.com/michaelklishin/rabbit-hole/v3 v3.5.0 // indirect
	github.com/moby/term v0.5.2 // indirect
	github.com/monochromegane/go-gitignore v0.0.0-20200626010858-205db1a8cc00 // indirect
	github.com/munnerz/goautoneg v0.0.0-20191010083416-a7dc8b61c822 // indirect
	github.com/onsi/ginkgo/v2 v2.33.0 // indirect
	github.com/onsi/gomega v1.44.0 // indirect
	github.com/peterbourgon/diskv v2.0.1+incompatible // indirect
	github.com/pmezard/go-difflib v1.0.1-0.20181226105442-5d4384ee4fb2 // indirect
	github.com/prometheus/client_golang v1.24.0 // indirect
	github.com/prometheus/client_model v0.6.2 // indirect
	github.com/prometheus/common v0.70.0 // indirect
	github.com/prometheus/procfs v0.21.1 // indirect
	github.com/rabbitmq/amqp091-go v1.17.0 // indirect
	github.com/rabbitmq/cluster-operator v1.14.0 // indirect
	github.com/robfig/cron/v3 v3.0.1 // indirect
	github.com/sethvargo/go-envconfig v1.1.1 // indirect
	github.com/xlab/treeprint v1.2.0 // indirect
	go.opentelemetry.io/otel v1.44.0 // indirect
	go.opentelemetry.io/otel/trace v1.44.0 // indirect
	go.uber.org/multierr v1.11.0 // indirect
	go.uber.org/zap v1.28.0 // indirect
	golang.org/x/crypto v0.57.0 // indirect
	golang.org/x/exp v0.0.0-20260410095643-746e56fc9e2f // indirect
	golang.org/x/oauth2 v0.36.0 // indirect
	golang.org/x/sys v0.48.0 // indirect
	golang.org/x/time v0.15.0 // indirect
	golang.org/x/tools v0.50.0 // indirect
	gomodules.xyz/jsonpatch/v2 v2.5.0 // indirect
	google.golang.org/genproto/googleapis/api v0.0.0-20260526163538-3dc84a4a5aaa // indirect
	google.golang.org/genproto/googleapis/rpc v0.0.0-20260526163538-3dc84a4a5aaa // indirect
	google.golang.org/protobuf v1.36.12 // indirect
	gopkg.in/evanphx/json-patch.v4 v4.13.0 // indirect
	k8s.io/component-base v0.37.1 // indirect
	sigs.k8s.io/gateway-api v1.5.0 // indirect
	sigs.k8s.io/kustomize/api v0.21.1 // indirect
	sigs.k8s.io/kustomize/kyaml v0.21.1 // indirect
)

require (
	github.com/agnivade/levenshtein v1.2.2 // indirect
	github.com/aymanbagabas/go-udiff v0.4.2
	github.com/c5c3/c5c3/charts v0.0.0
	github.com/c5c3/c5c3/lib-common v0.0.0
	github.com/c5c3/c5c3/operators/aodh v0.0.0
	github.com/c5c3/c5c3/operators/barbican v0.0.0
	github.com/c5c3/c5c3/operators/blazar v0.0.0
	github.com/c5c3/c5c3/operators/ceilometer v0.0.0
	github.com/c5c3/c5c3/operators/cinder v0.0.0
	github.com/c5c3/c5c3/operators/cloudkitty v0.0.0
	github.com/c5c3/c5c3/operators/cortex v0.0.0
	github.com/c5c3/c5c3/operators/cyborg v0.0.0
	github.com/c5c3/c5c3/operators/dataplane v0.0.0
	github.com/c5c3/c5c3/operators/designate v0.0.0
	github.com/c5c3/c5c3/operators/glance v0.0.0
	github.com/c5c3/c5c3/operators/heat v0.0.0
	github.com/c5c3/c5c3/operators/horizon v0.0.0
	github.com/c5c3/c5c3/operators/ironic v0.0.0
	github.com/c5c3/c5c3/operators/keystone v0.0.0
	github.com/c5c3/c5c3/operators/magnum v0.0.0
	github.com/c5c3/c5c3/operators/manila v0.0.0
	github.com/c5c3/c5c3/operators/masakari v0.0.0
	github.com/c5c3/c5c3/operators/mistral v0.0.0
	github.com/c5c3/c5c3/operators/neutron v0.0.0
	github.com/c5c3/c5c3/operators/nova v0.0.0
	github.com/c5c3/c5c3/operators/octavia v0.0.0
	github.com/c5c3/c5c3/operators/ovn v0.0.0
	github.com/c5c3/c5c3/operators/placement v0.0.0
	github.com/c5c3/c5c3/operators/swift v0.0.0
	github.com/c5c3/c5c3/operators/tempest v0.0.0
	github.com/c5c3/c5c3/operators/trove v0.0.0
	github.com/c5c3/c5c3/operators/vitrage v0.0.0
	github.com/c5c3/c5c3/operators/watcher v0.0.0
	github.com/c5c3/c5c3/operators/zaqar v0.0.0
	github.com/c5c3/c5c3/orchestrator v0.0.0
	github.com/fxamacker/cbor/v2 v2.9.4 // indirect
	github.com/go-logr/logr v1.4.4
	github.com/json-iterator/go v1.1.13-0.20220915233716-71ac16282d12 // indirect
	github.com/modern-go/concurrent v0.0.0-20180306012644-bacd9c7ef1dd // indirect
	github.com/modern-go/reflect2 v1.0.3-0.20250322232337-35a7c28c31ee // indirect
	github.com/opencontainers/go-digest v1.0.0 // indirect
	github.com/x448/float16 v0.8.4 // indirect
	go.yaml.in/yaml/v2 v2.4.4 // indirect
	go.yaml.in/yaml/v3 v3.0.5
	golang.org/x/net v0.59.0 // indirect
	golang.org/x/text v0.42.0
	gopkg.in/inf.v0 v0.9.1 // indirect
	k8s.io/cli-runtime v0.37.1
	k8s.io/component-helpers v0.37.1
	k8s.io/klog/v2 v2.140.0
	k8s.io/kube-openapi v0.0.0-20260721132016-d427ff9ee9ad // indirect
	k8s.io/utils v0.0.0-20260707023825-cf1189d6abe3
	sigs.k8s.io/json v0.0.0-20250730193827-2d320260d730 // indirect
	sigs.k8s.io/randfill v1.0.0 // indirect
	sigs.k8s.io/structured-merge-diff/v6 v6.4.2 // indirect
)

// cluster-operator names this one, which holds packages that have since become modules of their own.
exclude google.golang.org/genproto v0.0.0-20220107163113-42d7afdf6368

replace (
	github.com/c5c3/c5c3/charts => ../charts
	github.com/c5c3/c5c3/lib-common => ../lib-common
	github.com/c5c3/c5c3/operators/aodh => ../operators/aodh
	github.com/c5c3/c5c3/operators/barbican => ../operators/barbican
	github.com/c5c3/c5c3/operators/blazar => ../operators/blazar
	github.com/c5c3/c5c3/operators/ceilometer => ../operators/ceilometer
	github.com/c5c3/c5c3/operators/cinder => ../operators/cinder
	github.com/c5c3/c5c3/operators/cloudkitty => ../operators/cloudkitty
	github.com/c5c3/c5c3/operators/cortex => ../operators/cortex
	github.com/c5c3/c5c3/operators/cyborg => ../operators/cyborg
	github.com/c5c3/c5c3/operators/dataplane => ../operators/dataplane
	github.com/c5c3/c5c3/operators/designate => ../operators/designate
	github.com/c5c3/c5c3/operators/glance => ../operators/glance
	github.com/c5c3/c5c3/operators/heat => ../operators/heat
	github.com/c5c3/c5c3/operators/horizon => ../operators/horizon
	github.com/c5c3/c5c3/operators/ironic => ../operators/ironic
	github.com/c5c3/c5c3/operators/keystone => ../operators/keystone
	github.com/c5c3/c5c3/operators/magnum => ../operators/magnum
	github.com/c5c3/c5c3/operators/manila => ../operators/manila
	github.com/c5c3/c5c3/operators/masakari => ../operators/masakari
	github.com/c5c3/c5c3/operators/mistral => ../operators/mistral
	github.com/c5c3/c5c3/operators/neutron => ../operators/neutron
	github.com/c5c3/c5c3/operators/nova => ../operators/nova
	github.com/c5c3/c5c3/operators/octavia => ../operators/octavia
	github.com/c5c3/c5c3/operators/ovn => ../operators/ovn
	github.com/c5c3/c5c3/operators/placement => ../operators/placement
	github.com/c5c3/c5c3/operators/swift => ../operators/swift
	github.com/c5c3/c5c3/operators/tempest => ../operators/tempest
	github.com/c5c3/c5c3/operators/trove => ../operators/trove
	github.com/c5c3/c5c3/operators/vitrage => ../operators/vitrage
	github.com/c5c3/c5c3/operators/watcher => ../operators/watcher
	github.com/c5c3/c5c3/operators/zaqar => ../operators/zaqar
	github.com/c5c3/c5c3/orchestrator => ../orchestrator
)
