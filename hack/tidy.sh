#!/usr/bin/env bash
# Tidies every go.mod, and raises each dependency to the workspace's version. `go work sync` leaves indirect ones behind.
set -euo pipefail
cd "$(dirname "$0")/.."

listed=$(go list -m -f '{{.Dir}}')
mapfile -t modules <<<"$listed"

for module in "${modules[@]}"; do
  GOWORK=off go -C "$module" mod tidy
done
for module in "${modules[@]}"; do
  awk '{ sub(/^require +/, "") } $2 ~ /^v[0-9]/ { print $1 }' "$module/go.mod" |
    xargs go list -m -f '{{if not .Main}}-require={{.Path}}@{{.Version}}{{end}}' |
    xargs go -C "$module" mod edit
  GOWORK=off go -C "$module" mod tidy
done
