package facts

import (
	"encoding/hex"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"doctor/internal/text"
	"doctor/inventory"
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

// covers reports whether the socket takes connections meant for the address. A name may be any address.
func (l Listener) covers(host string) bool {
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
	return AnswerOf(slices.ContainsFunc(h.Listeners, func(l Listener) bool { return l.Port == port && l.covers(host) }))
}

// Squatter is a stranger that listens where a part of the cluster must.
type Squatter struct {
	Listener
	WantedBy string // a program's name
}

// Squatters returns the listeners whose owner is known and is not the program that the port is for.
func (h *Host) Squatters() []Squatter {
	var squatters []Squatter
	claim := func(program, host string, port int, isOurs func(Listener) bool) {
		var found []Squatter
		for _, l := range h.Listeners {
			if l.Port != port || l.Program == "" || !l.covers(host) {
				continue
			}
			if isOurs(l) {
				return
			}
			if squatter := (Squatter{l, program}); !slices.Contains(squatters, squatter) {
				found = append(found, squatter)
			}
		}
		squatters = append(squatters, found...)
	}
	// The kernel keeps 15 bytes of a program's name.
	named := func(program string) func(Listener) bool {
		return func(l Listener) bool { return l.Program == program[:min(len(program), 15)] }
	}
	if h.Has(inventory.RoleEtcd) {
		for _, url := range append(h.Etcd.ListenURLs("client"), h.Etcd.ListenURLs("peer")...) {
			claim("etcd", url.Host, url.Port, h.Etcd.owns)
		}
	}
	if h.Has(inventory.RoleControlPlane) {
		claim("kube-apiserver", "*", h.APIServerPort(), named("kube-apiserver"))
		claim("kube-controller-manager", "127.0.0.1", controllerManagerPort, named("kube-controller-manager"))
		claim("kube-scheduler", "127.0.0.1", schedulerPort, named("kube-scheduler"))
	}
	if h.IsNode() {
		claim("kubelet", "*", KubeletPort, named("kubelet"))
	}
	return squatters
}
