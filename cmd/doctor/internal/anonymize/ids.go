package anonymize

import (
	"fmt"
	"regexp"
	"strings"
)

// ids numbers the MACs, machine IDs, UUIDs, host keys and encoded certificates, which are told by their form.
type ids map[string]int

var (
	mac     = regexp.MustCompile(`^(?i)[0-9a-f]{2}(?::[0-9a-f]{2}){5,}`)
	uuid    = regexp.MustCompile(`^(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	hostKey = regexp.MustCompile(`^SHA256:[A-Za-z0-9+/]{43}`)
	// A certificate spells out names where no search finds them. The snapshot has its parsed form.
	encoded = regexp.MustCompile(`^(?:MII|LS0tLS1CRUdJTi)[A-Za-z0-9+/]{40,}(?:(?:\s|\\[nr])+[A-Za-z0-9+/]{64})*(?:(?:\s|\\[nr])+[A-Za-z0-9+/=]+(?:\s|\\[nr])+-----END|=*)`)
)

func (known ids) number(id string) int {
	if id = strings.ToLower(id); known[id] == 0 {
		known[id] = len(known) + 1
	}
	return known[id]
}

// at returns the length of the ID that starts at s[i], if one does, and its stand-in.
func (known ids) at(s string, i int) (int, string) {
	rest := s[i:]
	digits := span(rest, isHex)
	var id, alias string
	switch {
	case len(digits) == 2 && strings.HasPrefix(rest[2:], ":"):
		if id = mac.FindString(rest); strings.Trim(id, "0:") == "" || strings.Trim(id, "fF:") == "" {
			return len(id), id
		}
		n := known.number(id)
		alias = fmt.Sprintf("02:00:00:%02x:%02x:%02x", byte(n>>16), byte(n>>8), byte(n))
	case len(digits) == 8 && uuid.MatchString(rest):
		id = rest[:36]
		alias = fmt.Sprintf("00000000-0000-4000-8000-%012x", known.number(id))
	case len(digits) == 32 && kernelSocket(rest) == "":
		id = digits
		alias = fmt.Sprintf("%032x", known.number(id))
	case strings.HasPrefix(rest, "enx") && len(span(rest[3:], isHex)) == 12: // an interface that is named after its MAC
		id = rest[:15]
		alias = fmt.Sprintf("enx02%010x", known.number(id))
	case strings.HasPrefix(rest, "SHA256:") && hostKey.MatchString(rest):
		id = hostKey.FindString(rest)
		alias = fmt.Sprintf("SHA256:%043d", known.number(id))
	case strings.HasPrefix(rest, "MII") || strings.HasPrefix(rest, "LS0t"):
		id = strings.TrimSuffix(encoded.FindString(rest), "-----END")
		id = strings.TrimRight(strings.TrimSuffix(id, `\n`), " \r\n")
		alias = fmt.Sprintf("Certificate%05d", known.number(id))
	}
	if id == "" || !endsWord(s, i+len(id)) {
		return 0, ""
	}
	return len(id), alias
}
