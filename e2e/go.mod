module github.com/c5c3/c5c3/e2e

go 1.26.0

require (
	github.com/c5c3/c5c3/images v0.0.0
	github.com/cert-manager/cert-manager v1.20.2
	github.com/chromedp/chromedp v0.24.0
	github.com/crossplane/function-sdk-go v0.7.1
	github.com/gardener/gardener/pkg/apis v1.153.1
	github.com/google/cel-go v0.29.2
	github.com/google/go-containerregistry v0.22.1
	github.com/gophercloud/gophercloud/v2 v2.16.0
	github.com/stretchr/testify v1.12.1
	golang.org/x/crypto v0.57.0
	golang.org/x/sync v0.23.0
	golang.org/x/sys v0.48.0
	golang.org/x/term v0.46.0
	google.golang.org/protobuf v1.36.12
	k8s.io/api v0.37.1
	k8s.io/apiextensions-apiserver v0.37.1
	k8s.io/apimachinery v0.37.1
	k8s.io/cli-runtime v0.37.1
	k8s.io/client-go v0.37.1
	sigs.k8s.io/controller-runtime v0.25.3
	sigs.k8s.io/yaml v1.6.0
)

require (
	cel.dev/expr v0.25.1 // indirect
	dario.cat/mergo v1.0.2 // indirect
	filippo.io/edwards25519 v1.2.0 // indirect
	github.com/Azure/go-ansiterm v0.0.0-20250102033503-faa5f7b0171c // indirect
	github.com/Azure/go-ntlmssp v0.0.0-20221128193559-754e69321358 // indirect
	github.com/agnivade/levenshtein v1.2.2 // indirect
	github.com/antlr4-go/antlr/v4 v4.13.1 // indirect
	github.com/aymanbagabas/go-udiff v0.4.2 // indirect
	github.com/beorn7/perks v1.0.1 // indirect
	github.com/blang/semver/v4 v4.0.0 // indirect
	github.com/cenkalti/backoff/v5 v5.0.3 // indirect
	github.com/cespare/xxhash/v2 v2.3.0 // indirect
	github.com/chromedp/cdproto v0.160.1 // indirect
	github.com/coreos/go-semver v0.3.1 // indirect
	github.com/coreos/go-systemd/v22 v22.7.0 // indirect
	github.com/davecgh/go-spew v1.1.2-0.20180830191138-d8f796af33cc // indirect
	github.com/distribution/reference v0.6.0 // indirect
	github.com/emicklei/go-restful/v3 v3.13.0 // indirect
	github.com/evanphx/json-patch/v5 v5.9.11 // indirect
	github.com/fatih/color v1.18.0 // indirect
	github.com/felixge/httpsnoop v1.0.4 // indirect
	github.com/fluxcd/kustomize-controller/api v1.9.6 // indirect
	github.com/fluxcd/pkg/apis/kustomize v1.19.2 // indirect
	github.com/fluxcd/pkg/apis/meta v1.30.2 // indirect
	github.com/fsnotify/fsnotify v1.9.0 // indirect
	github.com/go-asn1-ber/asn1-ber v1.5.8-0.20250403174932-29230038a667 // indirect
	github.com/go-errors/errors v1.4.2 // indirect
	github.com/go-json-experiment/json v0.0.0-20260213210345-44df1a37e875 // indirect
	github.com/go-ldap/ldap/v3 v3.4.12 // indirect
	github.com/go-logr/stdr v1.2.2 // indirect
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
	github.com/gobuffalo/flect v1.0.3 // indirect
	github.com/golang/protobuf v1.5.4 // indirect
	github.com/google/btree v1.1.3 // indirect
	github.com/google/gnostic-models v0.7.1 // indirect
	github.com/google/go-cmp v0.7.0 // indirect
	github.com/google/uuid v1.6.0 // indirect
	github.com/grpc-ecosystem/go-grpc-middleware/providers/prometheus v1.1.0 // indirect
	github.com/grpc-ecosystem/go-grpc-middleware/v2 v2.3.3 // indirect
	github.com/grpc-ecosystem/grpc-gateway/v2 v2.29.0 // indirect
	github.com/inconshreveable/mousetrap v1.1.0 // indirect
	github.com/k-orc/openstack-resource-controller/v2 v2.6.0 // indirect
	github.com/kylelemons/godebug v1.1.0 // indirect
	github.com/liggitt/tabwriter v0.0.0-20181228230101-89fcab3d43de // indirect
	github.com/mariadb-operator/mariadb-operator v0.38.1 // indirect
	github.com/mattn/go-colorable v0.1.14 // indirect
	github.com/mattn/go-isatty v0.0.22 // indirect
	github.com/michaelklishin/rabbit-hole/v3 v3.5.0 // indirect
	github.com/moby/term v0.5.2 // indirect
	github.com/monochromegane/go-gitignore v0.0.0-20200626010858-205db1a8cc00 // indirect
	github.com/munnerz/goautoneg v0.0.0-20191010083416-a7dc8b61c822 // indirect
	github.com/pavlo-v-chernykh/keystore-go/v4 v4.5.0 // indirect
	github.com/peterbourgon/diskv v2.0.1+incompatible // indirect
	github.com/pkg/errors v0.9.1 // indirect
	github.com/pmezard/go-difflib v1.0.1-0.20181226105442-5d4384ee4fb2 // indirect
	github.com/prometheus/client_golang v1.24.0 // indirect
	github.com/prometheus/client_model v0.6.2 // indirect
	github.com/prometheus/common v0.70.0 // indirect
	github.com/prometheus/procfs v0.21.1 // indirect
	github.com/rabbitmq/amqp091-go v1.17.0 // indirect
	github.com/rabbitmq/cluster-operator v1.14.0 // indirect
	github.com/robfig/cron/v3 v3.0.1 // indirect
	github.com/sethvargo/go-envconfig v1.1.1 // indirect
	github.com/spf13/afero v1.15.0 // indirect
	github.com/spf13/cobra v1.10.2 // indirect
	github.com/spf13/pflag v1.0.10 // indirect
	github.com/xlab/treeprint v1.2.0 // indirect
	go.etcd.io/etcd/api/v3 v3.7.0 // indirect
	go.etcd.io/etcd/client/pkg/v3 v3.7.0 // indirect
	go.etcd.io/etcd/client/v3 v3.7.0 // indirect
	go.opentelemetry.io/auto/sdk v1.2.1 // indirect
	go.opentelemetry.io/contrib/instrumentation/google.golang.org/grpc/otelgrpc v0.68.0 // indirect
	go.opentelemetry.io/contrib/instrumentation/net/http/otelhttp v0.69.0 // indirect
	go.opentelemetry.io/otel v1.44.0 // indirect
	go.opentelemetry.io/otel/exporters/otlp/otlptrace v1.44.0 // indirect
	go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc v1.44.0 // indirect
	go.opentelemetry.io/otel/metric v1.44.0 // indirect
	go.opentelemetry.io/otel/sdk v1.44.0 // indirect
	go.opentelemetry.io/otel/trace v1.44.0 // indirect
	go.opentelemetry.io/proto/otlp v1.10.0 // indirect
	go.uber.org/multierr v1.11.0 // indirect
	go.uber.org/zap v1.28.0 // indirect
	golang.org/x/exp v0.0.0-20260410095643-746e56fc9e2f // indirect
	golang.org/x/mod v0.41.0 // indirect
	golang.org/x/oauth2 v0.36.0 // indirect
	golang.org/x/time v0.15.0 // indirect
	golang.org/x/tools v0.50.0 // indirect
	gomodules.xyz/jsonpatch/v2 v2.5.0 // indirect
	google.golang.org/genproto/googleapis/api v0.0.0-20260526163538-3dc84a4a5aaa // indirect
	google.golang.org/genproto/googleapis/rpc v0.0.0-20260526163538-3dc84a4a5aaa // indirect
	google.golang.org/grpc v1.82.1 // indirect
	gopkg.in/evanphx/json-patch.v4 v4.13.0 // indirect
	gopkg.in/yaml.v3 v3.0.1 // indirect
	k8s.io/apiserver v0.37.1 // indirect
	k8s.io/code-generator v0.37.1 // indirect
	k8s.io/component-base v0.37.1 // indirect
	k8s.io/component-helpers v0.37.1 // indirect
	k8s.io/gengo/v2 v2.0.0-20260408192533-25e2208e0dc3 // indirect
	sigs.k8s.io/apiserver-network-proxy/konnectivity-client v0.36.0 // indirect
	sigs.k8s.io/controller-tools v0.20.0 // indirect
	sigs.k8s.io/gateway-api v1.5.0 // indirect
	sigs.k8s.io/kustomize/api v0.21.1 // indirect
	sigs.k8s.io/kustomize/kyaml v0.21.1 // indirect
	software.sslmate.com/src/go-pkcs12 v0.7.0 // indirect
)

require (
	github.com/c5c3/c5c3/charts v0.0.0
	github.com/c5c3/c5c3/cli v0.0.0
	github.com/c5c3/c5c3/flux v0.0.0
	github.com/c5c3/c5c3/lib-common v0.0.0
	github.com/c5c3/c5c3/operators/aodh v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/barbican v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/blazar v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/ceilometer v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/cinder v0.0.0
	github.com/c5c3/c5c3/operators/cloudkitty v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/cortex v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/courier v0.0.0
	github.com/c5c3/c5c3/operators/cyborg v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/dataplane v0.0.0
	github.com/c5c3/c5c3/operators/designate v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/glance v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/heat v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/horizon v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/ironic v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/keystone v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/magnum v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/manila v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/masakari v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/mistral v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/neutron v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/nova v0.0.0
	github.com/c5c3/c5c3/operators/octavia v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/ovn v0.0.0
	github.com/c5c3/c5c3/operators/placement v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/swift v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/tempest v0.0.0
	github.com/c5c3/c5c3/operators/trove v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/vitrage v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/watcher v0.0.0 // indirect
	github.com/c5c3/c5c3/operators/zaqar v0.0.0 // indirect
	github.com/c5c3/c5c3/orchestrator v0.0.0
	github.com/c5c3/c5c3/orchestrator/function v0.0.0
	github.com/crossplane/crossplane-runtime/v2 v2.3.1
	github.com/crossplane/crossplane/apis/v2 v2.3.1
	github.com/docker/cli v29.7.2+incompatible // indirect
	github.com/docker/docker-credential-helpers v0.9.6 // indirect
	github.com/fxamacker/cbor/v2 v2.9.4 // indirect
	github.com/go-logr/logr v1.4.4
	github.com/json-iterator/go v1.1.13-0.20220915233716-71ac16282d12 // indirect
	github.com/klauspost/compress v1.19.2 // indirect
	github.com/modern-go/concurrent v0.0.0-20180306012644-bacd9c7ef1dd // indirect
	github.com/modern-go/reflect2 v1.0.3-0.20250322232337-35a7c28c31ee // indirect
	github.com/opencontainers/go-digest v1.0.0 // indirect
	github.com/opencontainers/image-spec v1.1.1 // indirect
	github.com/sirupsen/logrus v1.9.4 // indirect
	github.com/x448/float16 v0.8.4 // indirect
	go.yaml.in/yaml/v2 v2.4.4 // indirect
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/net v0.59.0
	golang.org/x/text v0.42.0 // indirect
	gopkg.in/inf.v0 v0.9.1 // indirect
	gopkg.in/yaml.v2 v2.4.0 // indirect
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
	github.com/c5c3/c5c3/cli => ../cli
	github.com/c5c3/c5c3/flux => ../flux
	github.com/c5c3/c5c3/images => ../images
	github.com/c5c3/c5c3/lib-common => ../lib-common
	github.com/c5c3/c5c3/operators/aodh => ../operators/aodh
	github.com/c5c3/c5c3/operators/barbican => ../operators/barbican
	github.com/c5c3/c5c3/operators/blazar => ../operators/blazar
	github.com/c5c3/c5c3/operators/ceilometer => ../operators/ceilometer
	github.com/c5c3/c5c3/operators/cinder => ../operators/cinder
	github.com/c5c3/c5c3/operators/cloudkitty => ../operators/cloudkitty
	github.com/c5c3/c5c3/operators/cortex => ../operators/cortex
	github.com/c5c3/c5c3/operators/courier => ../operators/courier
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
	github.com/c5c3/c5c3/orchestrator/function => ../orchestrator/function
)
