package anonymize

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/netip"
	"slices"
)

// addresses maps addresses so that two share as many leading bits afterwards as before. Hence
// whatever lay in a subnet still does. Each bit is flipped or not according to the bits before it.
// The first address to pass a bit decides that, so as to land on a value which does not depend on its own.
type addresses struct {
	flips   map[netip.Prefix]bool
	seen    map[netip.Addr]bool
	pending []netip.Addr
	salt    int
}

func prefixes(all ...string) (parsed []netip.Prefix) {
	for _, prefix := range all {
		parsed = append(parsed, netip.MustParsePrefix(prefix))
	}
	return parsed
}

var (
	// kept addresses say nothing about a site: wildcard, loopback, link-local, multicast, netmasks, Kubespray's IPv6 default.
	kept = prefixes("0.0.0.0/8", "127.0.0.0/8", "169.254.0.0/16", "224.0.0.0/3", "::/8", "ff00::/8", "fd85:ee78:d8a6:8607::/64")
	// pinned ranges map onto themselves: the kinds of address, and the defaults of installers and runtimes.
	pinned = prefixes(
		"10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "2000::/3", "fd00::/8", "fe80::/64",
		"10.233.0.1/32", "10.233.0.3/32", "10.233.0.10/32", "10.233.64.0/18", "10.96.0.1/32", "10.96.0.10/32",
		"10.244.0.0/16", "10.88.0.0/16", "172.17.0.1/32", "10.103.97.2/32", "10.255.255.254/32")
)

func isKept(address netip.Addr) bool {
	return slices.ContainsFunc(kept, func(p netip.Prefix) bool { return p.Contains(address) })
}

func newAddresses() *addresses {
	m := &addresses{flips: map[netip.Prefix]bool{}, seen: map[netip.Addr]bool{}}
	for _, prefix := range slices.Concat(kept, pinned) {
		for bits := range prefix.Bits() {
			m.flips[netip.PrefixFrom(prefix.Addr(), bits).Masked()] = false
		}
	}
	return m
}

func (m *addresses) see(address netip.Addr) {
	if !m.seen[address] && !isKept(address) {
		m.seen[address], m.pending = true, append(m.pending, address)
	}
}

// settle maps the addresses seen since the last call, in the way that lets the fewest land on a real one.
func (m *addresses) settle() {
	const attempts = 32
	// An address whose last bit is decided has no choice left.
	m.pending = slices.DeleteFunc(m.pending, func(address netip.Addr) bool {
		_, decided := m.flips[netip.PrefixFrom(address, address.BitLen()-1).Masked()]
		return decided
	})
	before, best, fewest := m.flips, m.flips, len(m.pending)+1
	for attempt := 0; attempt < attempts && fewest > 0 && len(m.pending) > 0; attempt++ {
		m.flips, m.salt = maps.Clone(before), attempt
		clashes := 0
		for _, address := range m.pending {
			if m.seen[m.alias(address)] {
				clashes++
			}
		}
		if clashes < fewest {
			best, fewest = m.flips, clashes
		}
	}
	m.flips, m.pending = best, nil
}

func (m *addresses) alias(address netip.Addr) netip.Addr {
	in := address.AsSlice()
	out, changed := make([]byte, len(in)), false
	lastByte := address.BitLen() - 8
	for bit := range address.BitLen() {
		mask := byte(0x80) >> (bit % 8)
		node, set := netip.PrefixFrom(address, bit).Masked(), in[bit/8]&mask != 0
		flip, decided := m.flips[node]
		// Once the address differs, its last byte and the zeros before that stay: gateways and services are found by them.
		if !decided && (!changed || bit < lastByte && node.Addr() != netip.PrefixFrom(address, lastByte).Masked().Addr()) {
			flip = set != (sha256.Sum256(fmt.Append(nil, m.salt, bit, out))[0]&1 == 1)
		}
		m.flips[node], changed = flip, changed || flip
		if set != flip {
			out[bit/8] |= mask
		}
	}
	alias, _ := netip.AddrFromSlice(out)
	return alias
}
