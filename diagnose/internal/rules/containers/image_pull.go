package containers

import (
	"cmp"
	"net"
	"slices"
	"strconv"
	"strings"

	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/internal/signature"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

var publicRegistries = []string{"k8s.io", "gcr.io", "docker.io", "docker.com", "quay.io", "ghcr.io", "aliyuncs.com", "pkg.dev"}

func whyPullFailed(s shortage) text.Text {
	f := s.failure
	switch {
	case f.Presumed:
		return text.Of("CRI-O began the pull and has not finished it. It logs no reason: crictl pull %s shows one.", "CRI-O 开始了拉取，但一直没有完成。它不会记录原因：执行 crictl pull %s 可以看到。", f.Image)
	case f.Has("ErrImageNeverPull"):
		return text.Of("The pod's pull policy is Never.", "该 Pod 的镜像拉取策略是 Never。")
	case f.Is(signature.ThroughProxy):
		return text.Of("The pull goes through a proxy, which fails.", "拉取经过代理，而代理不可用。")
	case f.Name != "" && s.noResolver():
		return text.Of("The host cannot look up %s: /etc/resolv.conf names no DNS server, as on a host that is meant to be offline.", "主机无法解析 %s：/etc/resolv.conf 中没有配置 DNS 服务器，离线主机通常如此。", f.Name)
	case f.Name != "":
		return text.Of("The host cannot look up %s.", "主机无法解析 %s。", f.Name)
	case f.Registry == "": // Docker may name neither the image nor the registry
		return text.Text{}
	case f.Is(signature.Untrusted), f.Is(signature.PlainHTTP):
		return text.Of("TLS to %s fails.", "与 %s 的 TLS 连接失败。", f.Registry)
	case f.Is(signature.LoginNeeded):
		return text.Of("%s answers, but wants a login or has no such repository.", "%s 有响应，但要求登录，或者没有这个镜像库。", f.Registry)
	case f.Is(signature.NoSuchImage):
		return text.Of("%s answers, but lacks that tag: check the version, and whether the mirror carries it.", "%s 有响应，但没有这个标签：请检查版本号，以及该镜像站是否同步了它。", f.Registry)
	case f.Dialled != "", f.Has("timeout", "Timeout", "deadline exceeded", "connection reset", ": EOF"):
		return text.Of("The host cannot reach %s.", "主机无法访问 %s。", f.Registry)
	}
	return text.Of("The last pull from %s failed.", "最近一次从 %s 拉取失败。", f.Registry)
}

func (s shortage) noResolver() bool {
	return s.host().Knows(node.KindNode) && len(s.runtime.Node.Nameservers) == 0
}

// mayBeMended reports whether what made the pull fail has changed since. Only a pull could prove it, and looking pulls nothing.
func (s shortage) mayBeMended(c *facts.Cluster) bool {
	f, node := s.failure, s.runtime.Node
	if registry, port, found := s.registryHost(c); found && registry.Listens("*", port) == facts.Yes {
		return true
	}
	if f.Dialled != "" && s.host().Dial(f.Dialled).Result == snapshot.Open {
		return true
	}
	listed := slices.ContainsFunc(s.host().Mentions(f.Name, facts.HostsFile), func(m facts.Mention) bool { return slices.Contains(strings.Fields(m.Text), f.Name) })
	otherResolver := f.Resolver != "" && len(node.Nameservers) > 0 && !slices.Contains(node.Nameservers, f.Resolver)
	return f.Name != "" && (listed || otherResolver) || s.runtime.PullSettingsChanged().After(f.Time)
}

// registryHost returns the cluster's own host, and its port, that refused the pull.
func (s shortage) registryHost(c *facts.Cluster) (registry *facts.Host, port int, found bool) {
	f := s.failure
	address, number, _ := net.SplitHostPort(f.Dialled)
	port, _ = strconv.Atoi(number)
	if registry = c.HostAt(address); facts.IsLoopback(address) {
		registry = s.host()
	}
	public := slices.ContainsFunc(publicRegistries, func(domain string) bool { return strings.HasSuffix(f.Registry, domain) })
	return registry, port, registry != nil && f.Is(signature.Refused) && !f.Is(signature.ThroughProxy) && !public
}

// registryDown returns the host whose registry refused the pull and still does not listen.
func (s shortage) registryDown(c *facts.Cluster) (registry *facts.Host, port int, down bool) {
	registry, port, found := s.registryHost(c)
	return registry, port, found && registry.Listens("*", port) == facts.No && s.sparePause() == ""
}

// eachObstacle is the check of a cause that keeps a needed image from being pulled.
func eachObstacle(check func(*facts.Cluster, *rule.Notes, shortage)) func(*facts.Cluster, *rule.Notes) {
	return eachShortage(func(c *facts.Cluster, ns *rule.Notes, s shortage) {
		if !s.mayBeMended(c) && s.sparePause() == "" && !s.failure.Is(signature.ThroughProxy) {
			check(c, ns, s)
		}
	})
}

var _ = rule.Register(rule.Rule{
	Cause:   cause.ImageRegistryTLS,
	Breaks:  []cause.Effect{cause.ImagePulls},
	Follows: []rule.Need{rule.OnSameHost(cause.TimeSkew)},
	Check: eachObstacle(func(_ *facts.Cluster, ns *rule.Notes, s shortage) {
		f := s.failure
		if !f.Is(signature.Untrusted) && !f.Is(signature.PlainHTTP) {
			return
		}
		n := quotePull(ns.On(s.host()).WarningIf(!s.vital), s)
		dir := map[string]string{node.Containerd: "/etc/containerd", node.Docker: "/etc/docker", node.CRIO: "/etc/containers"}[s.runtime.Name] + "/certs.d"
		if f.Is(signature.PlainHTTP) {
			n.As(registryWithoutTLS)
		} else {
			n.Advise(text.Of("It goes in %s/%s/ca.crt.", "证书应放在 %s/%s/ca.crt。", dir, f.Registry))
		}
		if s.runtime.Name == node.Containerd {
			n.Advise(text.Of("containerd reads %s only if config_path in its registry table names that directory.", "只有在 registry 表的 config_path 中指定了 %s，containerd 才会读取该目录。", dir))
		}
	}),
})

var registryWithoutTLS = cause.Wording{
	Title:       text.Of("The registry speaks plain HTTP, and the container runtime expects HTTPS", "镜像仓库使用明文 HTTP，而容器运行时要求 HTTPS"),
	Explanation: text.Of("A runtime uses plain HTTP only where it is told to. Docker's settings do not apply to containerd.", "容器运行时只对明确指定的仓库使用明文 HTTP。Docker 的配置对 containerd 不起作用。"),
	Advice: text.Of("Give the registry a certificate. On a network that you trust, you can instead allow HTTP for that registry alone: an http:// server in its hosts.toml for containerd, insecure-registries for Docker.",
		"请为镜像仓库配置证书。在可信的网络中，也可以只对该仓库允许 HTTP：containerd 在它的 hosts.toml 中写 http:// 地址，Docker 则使用 insecure-registries。"),
}

var _ = rule.Register(rule.Rule{
	Cause:  cause.ImageRegistryDown,
	Breaks: []cause.Effect{cause.ImagePulls},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		eachObstacle(func(_ *facts.Cluster, _ *rule.Notes, s shortage) {
			f := s.failure
			private, _, _ := strings.Cut(c.Kubernetes.Registry, "/")
			if registry, port, down := s.registryDown(c); down {
				quotePull(ns.On(registry).WarningIf(!s.vital).Breaking().Saw(registry, "ss -ltn", text.Of("nothing listens on port %d", "没有程序监听 %d 端口", port)).
					Service(registry, facts.RegistryUnit), s)
			} else if registry == nil && f.Registry == private && f.Dialled != "" && f.Is(signature.Refused) {
				quotePull(ns.On(s.host()).WarningIf(!s.vital).Likely(), s)
			}
		})(c, ns)
		for _, h := range c.Examined() {
			k, shim := node.Of(h).Kubelet, h.Unit(facts.ImageShimUnit)
			endpoint := k.Option("image-service-endpoint", "imageServiceEndpoint")
			if strings.Contains(endpoint.Value, "image-cri-shim") && shim.Exists() && shim.Active != "active" && h.KubeletConfigured() {
				ns.On(h).As(imageShimDown).Breaking(cause.ImagePulls, cause.KubeletRuns, cause.PodsStart).StoppingPods(h).Setting(h, endpoint).Service(h, shim.Name)
			}
		}
	},
	Follows: []rule.Need{rule.OnSameHost(cause.ContainerRuntime)},
})

var imageShimDown = cause.Wording{
	Title:       text.Of("sealos's image shim is not running", "sealos 的 image-cri-shim 没有运行"),
	Explanation: text.Of("The kubelet asks it for every image, and does not start without it.", "kubelet 的所有镜像请求都要经过它，没有它 kubelet 无法启动。"),
	Advice:      text.Of("Run systemctl enable --now image-cri-shim. If it fails to start, read its log.", "请执行 systemctl enable --now image-cri-shim。如果启动失败，请查看它的日志。"),
}

// installersNames are in /etc/hosts or nowhere: no resolver knows them.
var installersNames = []string{"sealos.hub", "dockerhub.kubekey.local"}

var _ = rule.Register(rule.Rule{
	Cause:  cause.NetDNS,
	Breaks: []cause.Effect{cause.ImagePulls},
	// A resolver that says "no such host" works, and a host that names none is offline on purpose.
	Check: eachObstacle(func(c *facts.Cluster, ns *rule.Notes, s shortage) {
		h, f, self := s.host(), s.failure, s.runtime.Node
		stub, resolved := cmp.Or(self.Nameservers...) == "127.0.0.53", h.Unit(facts.ResolvedUnit)
		deadLink := s.noResolver() && h.Path(node.HostResolvConf).Exists == facts.No && resolved.Exists()
		if f.Name == "" || f.Has("no such host") && !deadLink || len(self.Nameservers) == 0 && !deadLink || slices.Contains(installersNames, f.Name) {
			return
		}
		n := quotePull(ns.On(h).WarningIf(!s.vital), s)
		for _, server := range self.Nameservers {
			n.Quote(h, node.HostResolvConf, "nameserver "+server)
		}
		if (stub || deadLink) && resolved.Idle() {
			n.Saw(h, facts.ResolvedUnit, text.Of("is not running, though /etc/resolv.conf relies on it", "没有运行，而 /etc/resolv.conf 依赖它"))
		}
		inCluster := func(server string) bool {
			return slices.ContainsFunc(c.Profile.Hosts.Resolvers, func(start string) bool { return strings.HasPrefix(server, start) })
		}
		if slices.ContainsFunc(self.Nameservers, inCluster) {
			n.Explain(text.Of("Kubespray has pointed the host at the cluster's own DNS, which is not up. Set upstream_dns_servers, or resolvconf_mode: none.",
				"Kubespray 把主机的 DNS 指向了集群内部的 DNS，而它还没有运行。请设置 upstream_dns_servers，或设置 resolvconf_mode: none。"))
		}
	}),
})
