#!/usr/bin/env bash
# Checks that generated files and go.mod files are current, and that each module builds alone.
set -euo pipefail
cd "$(dirname "$0")/.."

fail() {
  echo "verify: $*" >&2
  exit 1
}

checksums() {
  git ls-files -z --cached --others --exclude-standard | sort -zu |
    while IFS= read -r -d '' file; do
      [[ ! -f $file ]] || sha256sum "$file"
    done
}

# Prints each third-party module that the workspace requires at several versions.
disagreements() {
  awk '
    { sub(/^require +/, "") }
    $1 ~ /\./ && $1 !~ /^github.com\/c5c3\// && $2 ~ /^v[0-9]/ {
      if (!seen[$1, $2]++) { count[$1]++; where[$1] = where[$1] " " $2 " (" FILENAME ")" }
    }
    END { for (module in count) if (count[module] > 1) print module ":" where[module] }
  ' "${modules[@]/%//go.mod}" | sort
}

listed=$(go list -m -f '{{.Dir}}')
mapfile -t modules <<<"$listed"

different=$(disagreements)
[[ -z $different ]] || fail "modules disagree on versions; run 'make tidy'"$'\n'"$different"

for module in "${modules[@]}"; do
  GOWORK=off go -C "$module" mod tidy -diff || fail "$module/go.mod is not tidy; run 'make tidy'"
  GOWORK=off go -C "$module" build ./... || fail "$module does not build outside the workspace"
done

before=$(checksums)
make generate
changed=$(comm -3 <(sort <<<"$before") <(checksums | sort) | awk '{ print $2 }' | sort -u)
[[ -z $changed ]] || fail "'make generate' changed these files; commit them"$'\n'"$changed"
