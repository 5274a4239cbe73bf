package facts

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"doctor/internal/component"
	"doctor/probes/snapshot"
)

// KindAPIHealth is the probe of the host's own API server.
const KindAPIHealth snapshot.Kind = "api_health"

// APIServerProgram is the name of the API server's process, container and pod.
const APIServerProgram = "kube-apiserver"

// APIServerURL returns where the other hosts reach the host's own API server.
func (h *Host) APIServerURL() URL {
	advertised := ""
	if pod := h.Pod(APIServerManifest); pod != nil {
		advertised = pod.Flags.Value("advertise-address")
	}
	return URL{TLS: true, Host: cmp.Or(advertised, h.ClusterAddress()), Port: h.APIServerPort()}
}

// LocalAPIServerURLs returns the ways in which the host can reach its own API server.
func (h *Host) LocalAPIServerURLs() []URL {
	own := h.APIServerURL()
	return []URL{own, {TLS: true, Host: "127.0.0.1", Port: own.Port}}
}

// httpStatus returns the code of a response that is printed with its headers, or 0.
func httpStatus(response string) int {
	if fields := strings.Fields(response); len(fields) > 1 && strings.HasPrefix(fields[0], "HTTP/") {
		code, _ := strconv.Atoi(fields[1])
		return code
	}
	return 0
}

// etcdPatience is longer than a starting API server waits for etcd (20 s) before it exits.
const etcdPatience = 30 * time.Second

// APIServerAnswers reports whether the host's own API server is up and live. One that
// waits for etcd holds its port without answering, so a process alone does not count.
func (h *Host) APIServerAnswers() Answer {
	process := h.Process(APIServerProgram)
	if process == nil {
		if h.Knows(KindProcesses) && h.Privileged() {
			return No
		}
		return Unknown
	}
	// On a busy host the health check can fail while requests succeed.
	if h.ClusterInfo().Published == Yes {
		return Yes
	}
	// A server that turns strangers away has answered.
	if status := httpStatus(h.Probe(KindAPIHealth, "").Output); status != 0 {
		return AnswerOf(status < 500)
	}
	var handshakes []snapshot.Handshake
	for _, url := range h.LocalAPIServerURLs() {
		handshakes = append(handshakes, h.Dial(url.Address()).Handshake)
	}
	switch {
	case slices.Contains(handshakes, snapshot.Answered):
		return Yes
	case process.Age > etcdPatience && process.State != "T":
		return Unknown // it has found its etcd, and the host may just be busy
	case slices.Contains(handshakes, snapshot.Hung) || slices.Contains(handshakes, snapshot.Broken) || h.Listens("*", h.APIServerPort()) == No:
		return No
	}
	return Unknown
}

// ControlPlaneAnswers reports whether an API server answers on any host, which means that the installer got past etcd.
func (c *Cluster) ControlPlaneAnswers() bool {
	return slices.ContainsFunc(c.Hosts, func(h *Host) bool { return h.APIServerAnswers() == Yes })
}

// APIServer returns the host's own.
func (h *Host) APIServer() component.Component {
	return component.Component{Name: APIServerProgram, Kind: component.StaticPod, Process: h.Process(APIServerProgram), Logs: h}
}
