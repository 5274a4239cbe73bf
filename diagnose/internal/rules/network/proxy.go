package network

import (
	"net"
	"slices"
	"strings"
	"time"

	"doctor/diagnose/internal/reach"
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/traffic"
	"doctor/internal/list"
	"doctor/internal/signature"
	"doctor/internal/text"
)

// proxyUser is a program on a host, and what it must reach directly.
type proxyUser struct {
	proxy   traffic.Proxy
	targets []facts.URL
	// fails is set when the program is not shown to get by in spite of the proxy.
	fails bool
	harm  []cause.Effect
}

var _ = rule.Register(rule.Rule{
	Cause: cause.NetProxy,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		var exemptions text.Text
		for _, h := range c.Examined() {
			users := list.Where(proxyUsers(c, h), func(user proxyUser) bool { return slices.ContainsFunc(user.targets, user.proxy.Diverts) })
			harmless := !slices.ContainsFunc(users, func(user proxyUser) bool { return user.fails })
			for _, user := range users {
				var diverted []string
				for _, url := range list.Where(user.targets, user.proxy.Diverts) {
					diverted = append(diverted, url.Host)
				}
				if !user.fails && !harmless {
					user.harm = nil
				}
				if exemptions.IsZero() {
					exemptions = text.Raw("NO_PROXY=" + strings.Join(wholeNoProxy(c), ","))
				}
				ns.On(h).Likely().WarningIf(harmless).Breaking(user.harm...).Advise(msgAddExemptions.With(exemptions)).
					Saw(h, user.proxy.Source, msgSentToProxy.With(rule.Commas(list.Unique(diverted)), user.proxy.Address, user.proxy.Exempt))
			}
		}
	},
})

// proxyUsers returns the programs on the host that have a proxy.
func proxyUsers(c *facts.Cluster, h *facts.Host) []proxyUser {
	var users []proxyUser
	if proxy := traffic.LoginProxy(h); proxy.Address != "" {
		api, etcd := apiTargets(c, h), etcdTargets(c, h)
		stopsKubeadm := slices.ContainsFunc(api, proxy.Diverts) && c.KubeadmTried()
		stopsEtcdCheck := slices.ContainsFunc(etcd, proxy.Diverts) && len(c.InstalledMembers()) > 0 && !apiserver.AnyAnswers(c)
		users = append(users, proxyUser{proxy, append(api, etcd...), h.Prepared() && (stopsKubeadm || stopsEtcdCheck), []cause.Effect{cause.APIAccess}})
	}
	if proxy := traffic.ServiceProxy(h, facts.KubeletUnit, h.Process("kubelet")); proxy.Address != "" {
		_, complains := h.Journal(facts.KubeletUnit).Current.Since(h.Now().Add(-time.Minute)).Saying(signature.ThroughProxy + "|Failed to ensure lease|Unable to register node|Error updating node status")
		users = append(users, proxyUser{proxy, kubeletTargets(c, h), h.KubeletConfigured() && (complains || !h.Joined()), []cause.Effect{cause.APIAccess}})
	}
	if proxy := traffic.PodProxy(h, facts.APIServerManifest); proxy.Address != "" {
		var kubelets []facts.URL
		for _, node := range apiserver.DialledHosts(c) {
			kubelets = append(kubelets, apiserver.KubeletURL(node))
		}
		users = append(users,
			proxyUser{proxy, facts.ParseURLs(h.EtcdClient().Endpoints...), apiserver.Answers(h) == facts.No, []cause.Effect{cause.OwnAPIServer}},
			proxyUser{proxy, kubelets, false, nil})
	}
	proxy := traffic.ServiceProxy(h, facts.EtcdUnit, h.Etcd.Process)
	if h.Etcd.Kind.NeedsKubelet {
		proxy = traffic.PodProxy(h, facts.EtcdManifest)
	}
	if proxy.Address != "" && !h.Etcd.Kind.NeedsDocker {
		var peers []facts.URL
		for _, m := range list.Where(c.Members(), func(m *facts.Member) bool { return m.Host != h }) {
			peers = append(peers, m.PeerURL())
		}
		users = append(users, proxyUser{proxy, peers, h.Etcd.HasLeader == facts.No, []cause.Effect{cause.EtcdPeers}})
	}
	for _, runtime := range []string{"containerd.service", "docker.service"} {
		if proxy := traffic.ServiceProxy(h, runtime, nil); proxy.Address != "" {
			users = append(users, proxyUser{proxy, ownRegistry(c, h), false, []cause.Effect{cause.ImagePulls}})
		}
	}
	return users
}

// apiTargets returns where kubeadm and kubectl on the host go, or will.
func apiTargets(c *facts.Cluster, h *facts.Host) []facts.URL {
	var urls []facts.URL
	for _, endpoint := range apiserver.Endpoints(h) {
		urls = append(urls, endpoint.URL)
	}
	if controlPlane := c.With(rule.ControlPlaneRole); len(urls) == 0 && len(controlPlane) > 0 && h.IsNode() {
		urls = append(urls, apiserver.URL(controlPlane[0]), facts.URL{TLS: true, Host: c.Endpoint.Domain, Port: c.Endpoint.Port})
	}
	return urls
}

func kubeletTargets(c *facts.Cluster, h *facts.Host) []facts.URL {
	if servers := apiserver.Kubeconfig(h, facts.KubeletKubeconfig).Servers; len(servers) > 0 {
		return servers
	}
	return apiTargets(c, h)
}

// etcdTargets returns where the installer's health check and kubeadm's preflight go.
func etcdTargets(c *facts.Cluster, h *facts.Host) []facts.URL {
	if c.EtcdKind().NeedsKubelet || !h.Has(rule.EtcdRole) && !h.Has(rule.ControlPlaneRole) {
		return nil
	}
	urls := facts.ParseURLs(c.Etcd.Endpoints...)
	for _, m := range c.Members() {
		urls = append(urls, m.ClientURL())
	}
	return urls
}

// ownRegistry returns the registry if it is one that no proxy would know: on a host of the cluster, or named only in /etc/hosts.
func ownRegistry(c *facts.Cluster, h *facts.Host) []facts.URL {
	address, _, _ := strings.Cut(c.Kubernetes.Registry, "/")
	url := facts.URL{TLS: true, Host: address, Port: 443}
	if _, _, err := net.SplitHostPort(address); err == nil {
		url.Host, url.Port = reach.SplitAddress(address)
	}
	if url.Host == "" || c.HostAt(url.Host) == nil && len(traffic.HostsFileAddresses(h, url.Host)) == 0 {
		return nil
	}
	return []facts.URL{url}
}

// wholeNoProxy lists all that the cluster talks to within itself. A host stands as its network, where that is known.
func wholeNoProxy(c *facts.Cluster) []string {
	entries := []string{"localhost", "127.0.0.1", c.Endpoint.Domain, c.Endpoint.Address}
	for _, h := range c.Hosts {
		entry := h.ClusterAddress()
		for _, prefix := range h.InterfaceOf(entry).Addresses {
			if prefix.Addr().String() == entry {
				entry = prefix.Masked().String()
			}
		}
		entries = append(entries, entry)
	}
	for _, h := range apiserver.DialledHosts(c) {
		for _, url := range slices.Concat(ownRegistry(c, h), apiserver.Kubeconfig(h, facts.AdminKubeconfig).Servers, facts.ParseURLs(c.Etcd.Endpoints...)) {
			entries = append(entries, url.Host)
		}
	}
	entries = slices.Concat(entries, c.Kubernetes.PodCIDRs, c.Kubernetes.ServiceCIDRs, []string{".svc", ".cluster.local"})
	return list.Where(list.Unique(entries), func(entry string) bool { return entry != "" })
}
