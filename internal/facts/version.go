package facts

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

// Version is major, minor and patch. The zero Version is unknown, and older than any other.
type Version [3]int

var versionNumber = regexp.MustCompile(`(\d+)\.(\d+)(?:\.(\d+))?`)

// ParseVersion reads the first version number in the text.
func ParseVersion(s string) Version {
	var v Version
	if parts := versionNumber.FindStringSubmatch(s); parts != nil {
		for i := range v {
			v[i], _ = strconv.Atoi(parts[i+1])
		}
	}
	return v
}

// Compare returns -1, 0 or 1.
func (v Version) Compare(other Version) int { return slices.Compare(v[:], other[:]) }

// AtLeast reports whether v is that release or a later one.
func (v Version) AtLeast(major, minor, patch int) bool {
	return v.Compare(Version{major, minor, patch}) >= 0
}

func (v Version) String() string { return fmt.Sprintf("%d.%d.%d", v[0], v[1], v[2]) }
