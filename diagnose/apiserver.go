package diagnose

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"doctor/internal/cause"
	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/node"
	"doctor/internal/facts/traffic"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/signature"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// apiServerLastWords returns the line with which the last run failed.
func apiServerLastWords(h *facts.Host) (component.Line, bool) {
	return apiserver.Of(h).Log().Ended.Last(component.Line.IsFatal)
}

var flagName = regexp.MustCompile(`unknown flag: --([\w-]+)|for "--([\w-]+)" flag`)

var _ = register(rule{
	cause:         cause.APIServerBadConfig,
	breaks:        []cause.Effect{cause.OwnAPIServer},
	afterFamilies: []cause.Family{cause.Inventory, cause.Host, cause.Net, cause.Time, cause.PKI, cause.Etcd, cause.Runtime, cause.Image, cause.Kubelet},
	check: func(c *facts.Cluster, ns *notes) {
		for _, h := range apiserver.Hosts(c) {
			down := apiserver.Answers(h) == facts.No
			if pod := h.Pod(facts.APIServerManifest); pod != nil && pod.Problem != nil {
				ns.on(h).as(manifestUnreadable).warningIf(!down).quote(h, pod.File, pod.Problem.Error())
				continue
			}
			for _, file := range apiserver.Copies(h) {
				ns.on(h).as(manifestCopied).likely().warningIf(!down || ns.found(nil, cause.EtcdService) || ns.found(h, cause.OwnAPIServer, cause.PodsStart, cause.ContainerRuntime)).
					saw(h, file, text.Of("describes the API server too", "同样定义了 API server"))
			}
			if down {
				checkAPIServerArguments(ns, h)
			}
		}
	},
})

var manifestUnreadable = cause.Wording{Explanation: text.Of("It is not valid YAML, so the kubelet does not run it.", "它不是有效的 YAML，kubelet 因此不会运行它。")}

var manifestCopied = cause.Wording{
	Title:       text.Of("A copy of the API server's manifest lies beside it", "API server 的清单旁边有一份副本"),
	Explanation: text.Of("The kubelet loads every file in that directory, whatever its ending, so it may run the old copy and ignore your changes.", "kubelet 会加载该目录中的所有文件，不论扩展名是什么，所以它可能运行旧副本而忽略你的修改。"),
	Advice:      text.Of("Move the copy out of /etc/kubernetes/manifests.", "请把副本移出 /etc/kubernetes/manifests。"),
}

func checkAPIServerArguments(ns *notes, h *facts.Host) {
	pod := h.Pod(facts.APIServerManifest)
	kubelet := h.Journal(facts.KubeletUnit)
	if line, ok := kubelet.Current.Since(h.Now().Add(-3 * time.Minute)).Matching("hostPath type check failed").Find(apiserver.Program); ok && h.Process(apiserver.Program) == nil {
		ns.on(h).quote(h, kubelet.Source, line.Gist())
	}
	line, failed := apiServerLastWords(h)
	if !failed || pod == nil || !line.Blames(cause.APIServerBadConfig) || runsFor(h, apiserver.Program, apiServerSettles) {
		return
	}
	if ns.found(h, cause.PKIFileMissing) && line.Has("no such file or directory", "unable to load", "valid RSA or ECDSA") {
		return
	}
	var named []component.Setting
	if match := flagName.FindStringSubmatch(line.Text); match != nil {
		setting, still := pod.Flags[match[1]+match[2]]
		if !still {
			return
		}
		named = append(named, setting)
	} else if h.Path(pod.File).Modified.After(line.Time) {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(pod.Flags)) {
		if setting := pod.Flags[name]; line.Has("--"+name+" ", "--"+name+":") || strings.HasPrefix(setting.Value, "/") && line.Has(setting.Value) {
			named = append(named, setting)
		}
	}
	n := ns.on(h).quote(h, apiserver.Of(h).Log().Source, line.Gist())
	for _, setting := range named {
		n.setting(h, setting)
		if _, mounted := pod.Volumes.OnHost(setting.Value); strings.HasPrefix(setting.Value, "/") && !mounted {
			n.saw(h, pod.File, text.Of("mounts no volume that holds %s", "没有挂载包含 %s 的卷", setting.Value))
		}
	}
}

// memberAt returns the member of this cluster that an API server's endpoint is meant for, or nil.
func memberAt(c *facts.Cluster, h *facts.Host, url facts.URL) *facts.Member {
	if !facts.IsLoopback(url.Host) {
		h = c.HostAt(url.Host)
	}
	if h == nil || !h.Has(etcdRole) && !h.Etcd.Installed() || h.Etcd.ClientURL().Port != url.Port {
		return nil
	}
	return h.Etcd
}

var _ = register(rule{
	cause:  cause.APIServerEtcdEndpoints,
	breaks: []cause.Effect{cause.OwnAPIServer},
	check: func(c *facts.Cluster, ns *notes) {
		live := list.Where(c.Members(), func(m *facts.Member) bool { return m.HasLeader == facts.Yes })
		for _, h := range apiserver.Hosts(c) {
			urls := facts.ParseURLs(h.EtcdClient().Endpoints...)
			dead := func(url facts.URL) bool {
				m, result := memberAt(c, h, url), h.Dial(url.Address()).Result
				// A stacked API server is meant to use its own host's member alone.
				return result != "" && result != snapshot.Open && (m == nil || m.Process == nil && m.Host.Examined() && (m.Host != h || !m.Kind.NeedsKubelet))
			}
			pod := h.Pod(facts.APIServerManifest)
			if len(live) == 0 || len(urls) == 0 || pod == nil || pod.Flags.Value("etcd-servers") == "" || apiserver.Answers(h) != facts.No || !list.Every(urls, dead) {
				continue
			}
			n := ns.on(h).setting(h, pod.Flags["etcd-servers"])
			for _, url := range urls {
				n.saw(h, "dial "+url.Address(), traffic.DialWords(h.Dial(url.Address())))
			}
			var endpoints []string
			for _, m := range live {
				n.saw(m.Host, m.ClientURL().String(), text.Of("is a member with a leader", "是有 leader 的成员"))
				endpoints = append(endpoints, m.ClientURL().String())
			}
			for _, url := range list.Where(urls, func(url facts.URL) bool { return memberAt(c, h, url) != nil }) {
				endpoints = append(endpoints, url.String())
			}
			n.repair(propose.SetEtcdServers{Host: h.Name, Endpoints: endpoints})
		}
	},
})

var apiServerNeeds = []link{
	anywhere(cause.EtcdService), onSameHost(cause.ContainerRuntime), onSameHost(cause.KubeletRuns), onSameHost(cause.PodsStart), onSameHost(cause.OwnAPIServer),
	onSameHost(cause.InventoryAddressNotOnHost), onSameHost(cause.HostAddressChanged),
}

var _ = register(rule{
	cause:   cause.APIServerDown,
	follows: apiServerNeeds,
	late:    true,
	after:   []*cause.Cause{cause.NetCNINotReady, cause.EtcdQuorumLost, cause.EtcdStopped},
	check: func(c *facts.Cluster, ns *notes) {
		for _, h := range apiserver.Hosts(c) {
			if answers := apiserver.Answers(h); answers != facts.No {
				if answers == facts.Unknown && h.Process(apiserver.Program) != nil && !ns.found(h, cause.OwnAPIServer) {
					ns.couldNotTell(h, text.Of("the API server runs, but could not be asked", "API server 在运行，但无法向它查询"))
				}
				continue
			}
			n := ns.on(h).apiServerState(h)
			explained := slices.ContainsFunc(apiServerNeeds, func(l link) bool {
				return l.sameHost && ns.found(h, l.effect) || !l.sameHost && ns.found(nil, l.effect)
			})
			urls := facts.ParseURLs(h.EtcdClient().Endpoints...)
			if list.Every(urls, func(url facts.URL) bool { m := memberAt(c, h, url); return m != nil && m.HasLeader != facts.Yes }) {
				for _, url := range urls {
					member := memberAt(c, h, url).Host
					n.after(cause.EtcdMember, member).after(cause.EtcdQuorumLost, member)
					explained = explained || ns.found(member, cause.EtcdMember, cause.EtcdQuorumLost)
				}
			}
			if slices.ContainsFunc(traffic.PortConflicts(h), func(s traffic.PortConflict) bool { return s.WantedBy == apiserver.Program }) {
				n.after(cause.HostPortInUse, h)
			} else if !explained {
				if n.possible(); apiServerIsComing(c, h) {
					n.warning().as(apiServerComing)
				}
			}
		}
	},
})

var apiServerComing = cause.Wording{
	Title:       text.Of("The API server is not ready yet", "API server 尚未就绪"),
	Explanation: text.Of("It is busy or has only just been started, or what made it fail is over and the kubelet has yet to try again.", "它正忙或刚刚启动；或者导致它失败的问题已经消除，只是 kubelet 还没有重试。"),
	Advice:      text.Of("Run doctor again in a minute. To cut the kubelet's wait of up to five minutes short: systemctl restart kubelet", "请一分钟后再运行一次 doctor。kubelet 最长会等待五分钟，可用此命令让它立即重试：systemctl restart kubelet"),
}

func (n *note) apiServerState(h *facts.Host) *note {
	if r := node.Of(h).Runtime(); r != nil && r.Name == node.Docker {
		n.advise(text.Of("With Docker, that is: %s", "使用 Docker 时，请改用：%s", "docker logs $(docker ps -aq -n 1 --filter name=k8s_kube-apiserver)"))
	}
	log := apiserver.Of(h).Log()
	if h.Process(apiserver.Program) == nil {
		n.saw(h, apiserver.Program, text.Of("does not run", "未运行"))
	} else {
		n.saw(h, apiserver.Program, text.Of("runs, but is not healthy", "在运行，但不健康"))
	}
	for line := range strings.Lines(h.Probe(apiserver.KindAPIHealth, "").Output) {
		if strings.HasPrefix(line, "[-]") && len(n.evidence) < maxAdded {
			n.quote(h, "/healthz", strings.TrimSpace(line))
		}
	}
	n.logged(h, log.Source, slices.Concat(log.Ended, log.Current), "transport: ")
	if line, failed := apiServerLastWords(h); failed {
		n.quote(h, log.Source, line.Gist())
	} else if len(log.Ended) > 0 && len(log.Current) == 0 {
		n.quote(h, log.Source, log.Ended[len(log.Ended)-1].Gist())
	} else if len(log.Current) == 0 {
		kubelet := h.Journal(facts.KubeletUnit)
		n.logged(h, kubelet.Source, kubelet.Current.Matching("Error syncing pod"), apiserver.Program)
	}
	return n
}

// apiServerIsComing reports whether it is too early to call the API server down.
func apiServerIsComing(c *facts.Cluster, h *facts.Host) bool {
	const startUp, longestBackOff = 25 * time.Second, 6 * time.Minute
	young := func(program string) bool { return h.Process(program) != nil && !runsFor(h, program, startUp) }
	justChanged := young("kubelet") || h.Now().Sub(h.Path(facts.APIServerManifest).Modified) < startUp
	line, failed := apiServerLastWords(h)
	log := apiserver.Of(h).Log()
	reachesEtcd := slices.ContainsFunc(facts.ParseURLs(h.EtcdClient().Endpoints...), func(url facts.URL) bool { return h.Dial(url.Address()).Handshake == snapshot.Answered })
	etcdJustBack := slices.ContainsFunc(c.Members(), func(m *facts.Member) bool { return m.Process != nil && m.Process.Age < startUp })
	switch {
	case reachesEtcd && h.Dial(apiserver.URL(h).Address()).Handshake == snapshot.Answered:
		return true // it has started, and one failed health check may be a busy moment
	case !failed:
		return justChanged || young(apiserver.Program) || etcdJustBack
	case !line.Is(signature.EtcdAway):
		return h.Path(facts.APIServerManifest).Modified.After(line.Time) && justChanged
	}
	_, wasCutOff := log.Ended.Find("connection refused", "i/o timeout", "no route to host", "operation was canceled")
	return reachesEtcd && (wasCutOff || etcdJustBack) && h.Now().Sub(line.Time) < longestBackOff
}
