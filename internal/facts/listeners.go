package facts

import (
	"encoding/hex"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// KindListeners is the probe of listening TCP sockets.
const KindListeners snapshot.Kind = "listeners"

// Listener is a listening TCP socket. Its owner is known only to root.
type Listener struct {
	Host    string
	Port    int
	Program string
	PID     int
}

func (l Listener) String() string { return net.JoinHostPort(l.Host, strconv.Itoa(l.Port)) }

// Old versions of ss leave out "pid=".
var socketOwner = regexp.MustCompile(`users:\(\("([^"]*)",(?:pid=)?(\d+)`)

func parseListeners(output string) []Listener {
	var listeners []Listener
	for line := range text.Lines(output) {
		switch fields := strings.Fields(line); {
		case len(fields) >= 4 && fields[0] == "LISTEN":
			colon := strings.LastIndex(fields[3], ":")
			host, _, _ := strings.Cut(fields[3][:max(colon, 0)], "%")
			listener := Listener{Host: strings.TrimPrefix(strings.Trim(host, "[]"), "::ffff:")}
			listener.Port, _ = strconv.Atoi(fields[3][colon+1:])
			if owner := socketOwner.FindStringSubmatch(line); owner != nil {
				listener.Program = owner[1]
				listener.PID, _ = strconv.Atoi(owner[2])
			}
			listeners = append(listeners, listener)
		case len(fields) >= 2 && fields[0] == "proc":
			listener := parseKernelSocket(fields[1])
			if len(fields) >= 4 {
				listener.PID, _ = strconv.Atoi(fields[2])
				listener.Program = strings.Join(fields[3:], " ")
			}
			listeners = append(listeners, listener)
		}
	}
	return listeners
}

// parseKernelSocket reads an address of /proc/net/tcp, whose 32-bit words are little-endian.
func parseKernelSocket(field string) Listener {
	address, port, _ := strings.Cut(field, ":")
	raw, _ := hex.DecodeString(address)
	for word := range slices.Chunk(raw, 4) {
		slices.Reverse(word)
	}
	number, _ := strconv.ParseUint(port, 16, 16)
	return Listener{Host: net.IP(raw).String(), Port: int(number)}
}

// Covers reports whether the socket takes connections meant for the address. A name may be any address.
func (l Listener) Covers(host string) bool {
	if host == "localhost" {
		host = "127.0.0.1"
	}
	if address := net.ParseIP(host); address != nil && !IsWildcard(host) {
		return IsWildcard(l.Host) || address.Equal(net.ParseIP(l.Host))
	}
	return IsWildcard(host) || !IsLoopback(l.Host)
}

// Listens reports whether anything on the host takes connections to the address.
func (h *Host) Listens(host string, port int) Answer {
	if !h.Knows(KindListeners) {
		return Unknown
	}
	return AnswerOf(slices.ContainsFunc(h.Listeners, func(l Listener) bool { return l.Port == port && l.Covers(host) }))
}
