package anonymize

import (
	"encoding/hex"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// spelling is an address as it stands in a text.
type spelling struct {
	address netip.Addr
	length  int
	write   func(netip.Addr) string
	// doubtful is set for a form that is an address only if the same one is also written plainly.
	doubtful bool
}

// at returns the length of the address that starts at s[i], if one does, and its stand-in in the same form.
func (m *addresses) at(s string, i int) (int, string) {
	found := spellingAt(s, i)
	switch {
	case found.length == 0 || found.doubtful && !m.seen[found.address]:
		return 0, ""
	case isKept(found.address):
		return found.length, s[i : i+found.length]
	}
	alias := m.alias(found.address)
	// A network stays one, and an interface's address keeps its host part.
	if rest, ok := strings.CutPrefix(s[i+found.length:], "/"); ok {
		bits, err := strconv.Atoi(span(rest, isDigit))
		if err == nil && netip.PrefixFrom(found.address, bits).Masked().Addr() == found.address {
			alias = netip.PrefixFrom(alias, bits).Masked().Addr()
		}
	}
	return found.length, found.write(alias)
}

func (m *addresses) learn(s string) {
	for i := 0; i < len(s); i++ {
		if isHex(s[i]) && startsWord(s, i) {
			if found := spellingAt(s, i); found.length > 0 && !found.doubtful {
				m.see(found.address)
				i += found.length - 1
			}
		}
	}
}

func spellingAt(s string, i int) spelling {
	rest := s[i:min(len(s), i+128)]
	if !isHex(rest[0]) {
		return spelling{}
	}
	if digits := kernelSocket(rest); digits != "" {
		raw, _ := hex.DecodeString(digits)
		address, _ := netip.AddrFromSlice(swapWords(raw))
		return spelling{address: address.Unmap(), length: len(digits), write: func(alias netip.Addr) string {
			full := alias.As16()
			return strings.ToUpper(hex.EncodeToString(swapWords(full[16-len(raw):])))
		}}
	}
	bare := strings.TrimPrefix(rest, "0x")
	if digits := span(bare, isAlnum); len(digits) == 8 && span(digits, isHex) == digits {
		raw, _ := hex.DecodeString(digits)
		lead := rest[:len(rest)-len(bare)]
		return spelling{netip.AddrFrom4([4]byte(raw)), len(lead + digits), func(alias netip.Addr) string { return lead + hex.EncodeToString(alias.AsSlice()) }, true}
	}
	if found := ipv4At(s, i); found.length > 0 {
		return found
	}
	return ipv6At(rest)
}

// kernelSocket returns the address of the /proc/net/tcp entry that s starts with.
func kernelSocket(s string) string {
	digits := span(s, isHex)
	port, ok := strings.CutPrefix(s[len(digits):], ":")
	if port = span(port, isAlnum); !ok || len(digits) != 8 && len(digits) != 32 || len(port) != 4 || span(port, isHex) != port || strings.ToUpper(digits) != digits {
		return ""
	}
	return digits
}

// swapWords converts from and to the kernel's little-endian words.
func swapWords(raw []byte) []byte {
	raw = slices.Clone(raw)
	for word := range slices.Chunk(raw, 4) {
		slices.Reverse(word)
	}
	return raw
}

func ipv4At(s string, i int) spelling {
	first := span(s[i:], isDigit)
	end := i + len(first)
	if first == "" || end == len(s) || s[end] != '.' && s[end] != '-' {
		return spelling{}
	}
	separator, octets := s[end:end+1], []string{first}
	for len(octets) < 4 && strings.HasPrefix(s[end:], separator) {
		octets = append(octets, span(s[end+1:], isDigit))
		end += 1 + len(octets[len(octets)-1])
	}
	reversed := strings.HasPrefix(s[end:], ".in-addr.arpa")
	if reversed {
		slices.Reverse(octets)
	}
	address, err := netip.ParseAddr(strings.Join(octets, "."))
	if err != nil {
		return spelling{}
	}
	// Versions can look the same: WSL's kernel is 5.15.167.4-microsoft.
	version := !endsWord(s, end) || strings.HasPrefix(s[end:], "-microsoft") || strings.HasSuffix(s[:i], "release=") ||
		i >= 2 && s[i-1] == '.' && isDigit(s[i-2]) || end+1 < len(s) && s[end] == '.' && isDigit(s[end+1])
	return spelling{address, end - i, func(alias netip.Addr) string {
		octets := strings.Split(alias.String(), ".")
		if reversed {
			slices.Reverse(octets)
		}
		return strings.Join(octets, separator)
	}, version || separator == "-"}
}

func ipv6At(rest string) spelling {
	group := span(rest, isHex)
	colon := ":"
	if len(group) == 4 && len(rest) > 7 && strings.EqualFold(rest[4:7], "%3A") {
		colon = rest[4:7]
	}
	if len(group) != 4 || !strings.HasPrefix(rest[4:], colon) {
		return spelling{}
	}
	plain := span(strings.ReplaceAll(rest, colon, ":"), func(c byte) bool { return isHex(c) || c == ':' })
	// What follows may be a colon and a message, or a port.
	for _, candidate := range []string{plain, plain[:max(0, strings.LastIndexByte(plain, ':'))]} {
		if address, err := netip.ParseAddr(candidate); err == nil {
			return spelling{address: address, length: len(strings.ReplaceAll(candidate, ":", colon)), write: func(alias netip.Addr) string {
				written := alias.String()
				if candidate == address.StringExpanded() {
					written = alias.StringExpanded()
				}
				return strings.ReplaceAll(written, ":", colon)
			}}
		}
	}
	return spelling{}
}
