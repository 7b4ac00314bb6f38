SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help
MAKEFLAGS += --no-print-directory

# Every Go command takes the same flags, so that they share one build cache.
export CGO_ENABLED := 0
export GOFLAGS := $(shell go env GOFLAGS) -trimpath -buildvcs=false

CLOUD ?= docs/examples/minimal.yaml
export REGISTRY ?= ghcr.io/c5c3
export TAG ?=

comma := ,
charts := $(wildcard charts/*-operator)
modules = $(shell go list -m -f '{{.Dir}}')
# Lists the repository's files that match the patterns, committed or not.
files = $(wildcard $(shell git ls-files --cached --others --exclude-standard -- $(1)))
# Starts a recipe line: installs the named tools and puts them on PATH.
with = tools=$$(hack/tools.sh $(1)); export PATH="$$tools:$$PATH";

.PHONY: help
help: ## List the targets
	@awk -F ':.*## ' '/^##@/ { print "\n" substr($$0, 5) } /^[a-z0-9-]+:.*## / { printf "  %-12s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

##@ The lab (needs root)

.PHONY: up
up: bin/lab ## Start a cloud and boot a VM; CLOUD=file applies another ControlPlane
	bin/lab up --cloud "$(CLOUD)"

.PHONY: down
down: bin/lab ## Stop everything that the lab started
	bin/lab down

.PHONY: e2e
e2e: bin/lab ## Run a suite against a real cloud: SUITE=smoke, core, faults, storage, tempest, cortex, rotation, security, tls, pools, chaos, growth, upgrade, restore, tier1, tier2, full, gitops or oncall
	$(if $(SUITE),,$(error Name a suite, as in: make e2e SUITE=smoke))
	bin/lab e2e "$(SUITE)"

.PHONY: bench
bench: bin/lab ## Measure speed and memory, in envtest and in new labs; writes bin/bench.json and bin/timeline.svg
	rm -f bin/bench.json bin/bench-runs.json
	$(call with,kube-apiserver etcd) KUBEBUILDER_ASSETS="$$tools" go test ./e2e/integration -v -run '^$$' -bench . -benchtime 1x -timeout 2h
	bin/lab bench

# Go decides whether it is out of date.
.PHONY: bin/lab
bin/lab:
	go build -o $@ ./e2e/cmd/lab

##@ Checks

# The tests run many API servers at once, and envtest gives each only 20 seconds to start or stop.
export KUBEBUILDER_CONTROLPLANE_START_TIMEOUT ?= 2m
export KUBEBUILDER_CONTROLPLANE_STOP_TIMEOUT ?= 2m

.PHONY: test
# The API servers and the tests take less time with more memory.
test: export GOGC ?= 400
test: export GOMEMLIMIT ?= 3GiB
test: export GODEBUG ?= madvdontneed=0
# envtest passes this as a flag from etcd 3.5 on, which then refuses the variable.
test: export ETCD_UNSAFE_NO_FSYNC := true
test: ## Run the unit and envtest suites; needs no root and no lab
	$(call with,kube-apiserver kube-controller-manager etcd kubectl helm flux) KUBEBUILDER_ASSETS="$$tools" go test -timeout 40m -parallel 6 work

.PHONY: test-images
test-images: ## Start the programs in every Debian image, boot the test guest, and release to a local registry (needs root)
	$(call with,helm) go test -tags e2e -count 1 -timeout 30m -p 1 ./images ./images/cmd/release

.PHONY: lint lint-go lint-shell lint-python lint-workflows lint-charts
lint: lint-shell lint-python lint-workflows lint-charts lint-go ## Run every linter

# Cached findings name the checkout that made them, and turn into errors once that is gone.
lint-go:
	go vet -tags e2e work
	$(call with,golangci-lint) GOLANGCI_LINT_CACHE="$$tools/../golangci-cache/$$(pwd | cksum | tr ' ' -)" \
		golangci-lint run $(addsuffix /...,$(modules))

lint-shell:
	$(call with,shellcheck) shellcheck .ci/run $(call files,'*.sh')

# The scripts are unrelated programs that may share a name, so mypy takes one at a time.
lint-python:
	$(call with,ruff mypy) for script in $(call files,'*.py'); do \
		ruff check --config hack/ruff.toml --no-cache "$$script"; \
		ruff format --config hack/ruff.toml --no-cache --diff "$$script"; \
		mypy --strict --ignore-missing-imports --cache-dir "$$tools/../mypy-cache" "$$script"; \
	done

lint-workflows:
	$(call with,actionlint shellcheck) actionlint

lint-charts: charts
	$(call with,helm) helm lint --strict --quiet $(charts) charts/labels-injector charts/c5c3

.PHONY: verify
verify: ## Check that generated files and go.mod files are current, and that each module builds alone
	hack/verify.sh

##@ Building

.PHONY: build
build: ## Build bin/c5c3ctl, and its name as a kubectl plugin, bin/kubectl-c5c3
	go build -ldflags='-s -w' -o bin/c5c3ctl ./cli/cmd/c5c3ctl
	ln -sf c5c3ctl bin/kubectl-c5c3
	ln -sf c5c3ctl bin/kubectl_complete-c5c3

.PHONY: generate
generate: $(addsuffix /values.yaml,$(charts)) $(addsuffix /values.schema.json,$(charts)) ## Generate deep-copy code, CRDs, XRDs, RBAC, chart values, HelmReleases and the API reference
	hack/generate.sh

charts/%/values.yaml: FORCE
	@cp charts/c5c3-library/operator-values.yaml $@

charts/%/values.schema.json: FORCE
	@cp charts/c5c3-library/operator-values.schema.json $@

.PHONY: FORCE

.PHONY: tidy
tidy: ## Tidy every go.mod, and raise shared dependencies to one version
	hack/tidy.sh

.PHONY: images
images: ## Write images to bin/images (needs root); IMAGES=a,b selects; REGISTRY=prefix PUSH=1 pushes; TESTING=1 takes Debian testing
	go run ./images/cmd/images -registry "$(REGISTRY)" -push=$(or $(PUSH),0) -testing=$(or $(TESTING),0) $(subst $(comma), ,$(IMAGES))

.PHONY: options
options: ## Generate each service's list of config options from its image (needs root)
	go test -tags e2e -count 1 -timeout 60m ./images -run OptionLists -update

.PHONY: packages
packages: ## Install the Debian packages that building images needs (needs root)
	hack/install-packages.sh

.PHONY: release
release: ## Publish one tag's image and chart (needs root): TAG=operators/nova/v0.2.0 REGISTRY=prefix
	$(call with,helm) go run ./images/cmd/release -registry "$$REGISTRY" -tag "$$TAG"

.PHONY: charts
charts: ## Put each chart's dependencies into it, ready for helm install
	$(call with,helm) for chart in $(charts) charts/c5c3; do helm dependency update --skip-refresh "$$chart" >/dev/null; done
