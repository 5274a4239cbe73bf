package reach

import (
	"net"
	"slices"
	"strconv"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/probes/snapshot"
)

// Misaddressed reports whether the host lacks an address that it would have to bind.
func Misaddressed(h *facts.Host, address string) bool {
	return h.Holds(address) == facts.No && address != h.AccessAddress && !facts.IsLoopback(address) && !facts.IsWildcard(address)
}

// Unasked reports whether the address is on one of several interfaces of the host, and is not one that the file names.
func Unasked(h *facts.Host, address string) bool {
	if address == h.InternalAddress || address == h.AccessAddress || facts.IsLoopback(address) || h.Holds(address) != facts.Yes {
		return false
	}
	return slices.ContainsFunc(h.OwnAddresses(), func(own string) bool { return h.InterfaceOf(own).Name != h.InterfaceOf(address).Name })
}

// Misled reports whether the host, dialling another at that address, reaches itself or nothing at all.
func Misled(from *facts.Host, address string) bool {
	if from.Holds(address) == facts.Yes {
		return true
	}
	dials := list.Where(from.Found.Dials, func(dial snapshot.Dial) bool {
		host, _ := SplitAddress(dial.Address)
		return host == address
	})
	return len(dials) > 0 && list.Every(dials, func(dial snapshot.Dial) bool { return Connection{Dial: dial}.Unanswered() })
}

func SplitAddress(address string) (string, int) {
	host, port, _ := net.SplitHostPort(address)
	number, _ := strconv.Atoi(port)
	return host, number
}
