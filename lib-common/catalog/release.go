package catalog

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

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
	} else if match := versionTag.FindStringSubmatch(tag); match != nil && s.FirstMajor != 0 {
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

// CheckUpgrade refuses a change of release that OpenStack does not support. It allows the next release, and
// from a year's first release (SLURP) also the next year's. progress is that of an upgrade that is under way, or nil.
func CheckUpgrade(from, to commonv1.Release, progress *commonv1.UpgradeStatus) error {
	number := func(release commonv1.Release) int {
		year, half, _ := strings.Cut(string(release), ".")
		whole, _ := strconv.Atoi(year) // The schema admits only releases.
		return 2*whole + strings.Count(half, "2")
	}
	switch steps := number(to) - number(from); {
	case progress.Committed() && to != progress.To:
		return fmt.Errorf("the databases have the schema of %s already: ask for that release until its upgrade is done, or restore a backup", progress.To)
	case from == "":
		return nil
	case steps < 0:
		return fmt.Errorf("%s is older than %s, and OpenStack cannot be downgraded: set it back, or restore a backup", to, from)
	case steps > 2 || (steps == 2 && number(from)%2 == 1):
		return fmt.Errorf("%s cannot be upgraded to %s at once: go to the next release first", from, to)
	}
	return nil
}
