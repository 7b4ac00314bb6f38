package charts

import "embed"

// CRDs holds each operator's, under the paths that they have here.
//
//go:embed *-operator/generated/crds/*.yaml
var CRDs embed.FS
