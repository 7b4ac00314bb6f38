package catalog

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// DefaultRelease is the release that our images hold.
const DefaultRelease commonv1.Release = "2025.1"

// Releases lists the supported releases, oldest first. Each raises every service's major version by one.
func Releases() []commonv1.Release { return []commonv1.Release{"2025.1", "2025.2", "2026.1"} }

var (
	releaseTag = regexp.MustCompile(`^(?:stable-)?(20\d\d\.[12])(?:$|[-_@])`)
	versionTag = regexp.MustCompile(`^v?([1-9]\d)\.\d+\.\d+(?:$|[-_@])`)
)

// Release settles which release a service runs, from what its spec says and from its image's tag.
func (s Service) Release(declared commonv1.Release, tag string) (commonv1.Release, error) {
	var tagged commonv1.Release
	supported := Releases()
	if match := releaseTag.FindStringSubmatch(tag); match != nil {
		tagged = commonv1.Release(match[1])
	} else if match := versionTag.FindStringSubmatch(tag); match != nil {
		major, _ := strconv.Atoi(match[1]) // The pattern admits two digits only.
		tagged = commonv1.Release("version " + match[1])
		if i := major - s.FirstMajor; i >= 0 && i < len(supported) {
			tagged = supported[i]
		}
	}

	switch {
	case tagged == "":
		return cmp.Or(declared, DefaultRelease), nil
	case !slices.Contains(supported, tagged):
		return "", fmt.Errorf("the tag %q is %s %s, and the supported releases are %v", tag, s.Kind, tagged, supported)
	case declared != "" && declared != tagged:
		return "", fmt.Errorf("the tag %q is release %s, but spec.release is %s: change one of them", tag, tagged, declared)
	}
	return tagged, nil
}
