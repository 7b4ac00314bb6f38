#!/usr/bin/env bash
# Generates deep-copy code, CRDs and RBAC from the Go types and markers.
# Usage: hack/generate.sh [MODULE_DIRECTORY...]; without any, all operators, what flux/ has of them, and the API reference.
set -euo pipefail
cd "$(dirname "$0")/.."

tool() { GOWORK=off go -C hack/codegen tool -n "$1"; }
controller_gen=$(tool controller-gen)

modules=("$@")
[[ $# -gt 0 ]] || modules=(operators/* orchestrator)

"$controller_gen" object paths=./lib-common/api/...
for module in "${modules[@]}"; do
  chart=$(basename "${module/#orchestrator/c5c3}")-operator
  generated=charts/$chart/generated
  # An operator gets the rights of exactly the packages that it links.
  packages=$(go list -e -deps "./$module/cmd" | grep '^github.com/c5c3/' | paste -sd ';')
  rm -rf "$generated/crds"
  "$controller_gen" object crd "rbac:roleName=$chart" "paths=$packages" \
    "output:crd:dir=$generated/crds" "output:rbac:dir=$generated"
done

if [[ $# -eq 0 ]]; then
  sections=$(mktemp -d)
  trap 'rm -rf "$sections"' EXIT
  "$controller_gen" crd paths=./orchestrator/function/api/... "output:crd:dir=$sections/claims"
  go run ./flux/cmd -claims "$sections/claims"

  cp hack/codegen/reference/header.md "$sections/page"
  for module in orchestrator orchestrator/function operators/* lib-common; do
    "$(tool crd-ref-docs)" --log-level=ERROR --renderer=markdown --max-depth=20 --templates-dir=hack/codegen/reference \
      --config=hack/codegen/reference/config.yaml --source-path="$module/api" --output-path="$sections/next"
    cat "$sections/next" >>"$sections/page"
  done
  cp "$sections/page" docs/reference.md
fi
