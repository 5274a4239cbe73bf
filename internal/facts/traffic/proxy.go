package traffic

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpproxy"

	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// KindProxies is the probe of the proxy that logins and systemd's services are given.
const KindProxies snapshot.Kind = "proxies"

// Proxy is where a program sends its HTTPS requests. The zero Proxy sends them directly.
type Proxy struct {
	Source  string
	Address string // without credentials
	Exempt  string // NO_PROXY
}

// proxyOf reads variables as Go's programs do: upper case wins.
func proxyOf(variables component.Settings) Proxy {
	setting := variables["HTTPS_PROXY"]
	if setting.Value == "" {
		setting = variables["https_proxy"]
	}
	address := setting.Value
	if at := strings.LastIndex(address, "@"); at >= 0 {
		address = address[at+1:]
	}
	return Proxy{Source: setting.Source, Address: address, Exempt: cmp.Or(variables.Value("NO_PROXY"), variables.Value("no_proxy"))}
}

// hostProxyVariables returns those of systemd's defaults, or those of a login.
func hostProxyVariables(h *facts.Host, systemd bool) component.Settings {
	variables := component.Settings{}
	for line := range text.Lines(h.Output(KindProxies, "")) {
		source, assignments, _ := strings.Cut(line, ":")
		if strings.HasPrefix(source, "/etc/systemd/") != systemd {
			continue
		}
		if strings.ContainsAny(assignments, "$`") && strings.Contains(strings.ToLower(assignments), "no_proxy=") {
			// Only a shell could tell the value, so it may exempt anything.
			variables.AddVariable(source, "NO_PROXY=*")
			continue
		}
		for _, word := range component.SplitWords(strings.TrimPrefix(assignments, "DefaultEnvironment=")) {
			variables.AddVariable(source, strings.TrimSuffix(word, ";"))
		}
	}
	return variables
}

// LoginProxy returns the proxy of kubeadm, kubectl and etcdctl when a person or an installer runs them.
func LoginProxy(h *facts.Host) Proxy { return proxyOf(hostProxyVariables(h, false)) }

// ServiceProxy returns the proxy of a unit: that of its process, if that was read, or else what its next start would get.
func ServiceProxy(h *facts.Host, name string, process *component.Process) Proxy {
	unit := h.Unit(name)
	if !unit.Exists() {
		return Proxy{}
	}
	variables := hostProxyVariables(h, true)
	shown := func(assignment string) bool { return strings.HasPrefix(strings.ToUpper(assignment), "NO_PROXY=") }
	if unit.HidesVariables && !slices.ContainsFunc(unit.Environment, shown) {
		variables.AddVariable(name, "NO_PROXY=*") // a list with spaces may be among the hidden, and may exempt anything
	}
	for _, assignment := range unit.Environment {
		variables.AddVariable(name, assignment)
	}
	if process == nil || !h.Privileged() {
		return proxyOf(variables)
	}
	running := component.Settings{}
	for _, assignment := range process.Env {
		variable, _, _ := strings.Cut(assignment, "=")
		running.AddVariable(cmp.Or(variables[variable].Source, name), assignment)
	}
	return proxyOf(running)
}

// PodProxy returns the proxy of a static pod. kubeadm copies its own into the manifests.
func PodProxy(h *facts.Host, manifest string) Proxy {
	if pod := h.Pod(manifest); pod != nil {
		return proxyOf(pod.Variables)
	}
	return Proxy{}
}

// Diverts reports whether a Go program would send a request for the URL to the proxy.
func (p Proxy) Diverts(to facts.URL) bool {
	// Any proxy stands in for the real one, whose address may be masked.
	config := httpproxy.Config{HTTPSProxy: "proxy", NoProxy: p.Exempt}
	via, _ := config.ProxyFunc()(&url.URL{Scheme: "https", Host: to.Address()})
	return p.Address != "" && to.Host != "" && to.TLS && via != nil
}
