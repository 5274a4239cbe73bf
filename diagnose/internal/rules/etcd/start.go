package etcd

import (
	"maps"
	"slices"
	"strings"
	"time"

	"doctor/diagnose/internal/reach"
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/signature"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

var _ = rule.Register(rule.Rule{
	Cause:  cause.EtcdBadSetting,
	Breaks: []cause.Effect{cause.EtcdMember},
	Follows: []rule.Need{
		rule.OnSameHost(cause.InstallerBug), rule.OnSameHost(cause.InventoryDuplicateHost), rule.OnSameHost(cause.InventoryWrongInterface),
		rule.OnSameHost(cause.PKIFileMissing), rule.OnSameHost(cause.LeftoverEtcdState),
	},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, m := range c.InstalledMembers() {
			line, said := m.LastWords().Last(func(l component.Line) bool { return l.Blames(cause.EtcdBadSetting) || l.Is(signature.NoEnvFile) })
			lostItsSettings := m.Down() && m.Unit.Exists() && !m.Startable() && m.Host.Path(facts.EtcdEnvFile).Exists == facts.No
			if said && !rule.OnlyAUnitIsLeft(m) || lostItsSettings && rule.IsListed(c, m) {
				n := ns.On(m.Host).Quote(m.Host, m.Log().Source, line.Gist())
				for _, setting := range settingsBehind(m, line) {
					n.Setting(m.Host, setting)
				}
				for _, file := range list.Where(m.SettingsFiles, func(file string) bool { return m.Host.Path(file).Exists == facts.No }) {
					n.Saw(m.Host, file, text.Of("does not exist", "不存在"))
				}
			}
			checkListening(c, ns, m)
			for _, side := range []string{"peer", "client"} {
				for _, url := range m.ListenURLs(side) {
					// The address that it also advertises is the inventory's fault, or the host's.
					if m.Down() && m.Startable() && reach.Misaddressed(m.Host, url.Host) && url.Host != m.PeerURL().Host && url.Host != m.Host.InternalAddress {
						ns.On(m.Host).Setting(m.Host, m.Settings["listen-"+side+"-urls"]).OwnAddresses(m.Host).LastWords(m, signature.AddressNotHere)
					}
				}
			}
		}
		for _, h := range c.Examined(rule.ControlPlaneRole) {
			client := h.EtcdClient()
			for _, endpoint := range list.Where(client.Endpoints, func(e string) bool { return facts.ParseURLs(e) == nil && facts.ParseURLs("https://"+e) == nil }) {
				ns.On(h).As(endpointWithoutPort).Breaking(cause.EtcdService).Quote(h, client.Source, endpoint)
			}
		}
	},
})

// settingsBehind returns the settings that a complaint names, as a flag or as a variable.
func settingsBehind(m *facts.Member, line component.Line) []component.Setting {
	if line.Has("couldn't find local name") {
		return []component.Setting{m.Configured["name"], m.Configured["initial-cluster"]}
	}
	var named []component.Setting
	words := rule.OptionWords.FindAllString(line.Text, -1)
	for _, name := range slices.Sorted(maps.Keys(m.Configured)) {
		variable := "ETCD_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
		if slices.Contains(words, variable) || slices.Contains(words, "-"+name) || slices.Contains(words, "--"+name) {
			named = append(named, m.Configured[name], m.Variables[variable])
		}
	}
	return named
}

// checkListening finds a member that runs, but not where it tells the others to look.
func checkListening(c *facts.Cluster, ns *rule.Notes, m *facts.Member) {
	if !m.Started || m.Host.AccessAddress != "" {
		return
	}
	for _, port := range []struct {
		url               facts.URL
		side, advertising string
		breaks            cause.Effect
	}{
		{m.PeerURL(), "peer", "initial-advertise-peer-urls", cause.EtcdPeers},
		{m.ClientURL(), "client", "advertise-client-urls", cause.EtcdService},
	} {
		if port.side == "peer" && len(c.Members()) == 1 || m.Host.Holds(port.url.Host) != facts.Yes {
			continue
		}
		deaf := m.Host.Listens(port.url.Host, port.url.Port) == facts.No && m.Host.Dial(port.url.Address()).Result == snapshot.Refused
		otherScheme := !slices.ContainsFunc(m.ListenURLs(port.side), func(u facts.URL) bool { return u.TLS == port.url.TLS })
		if deaf || otherScheme {
			ns.On(m.Host).As(listensElsewhere).Breaking(port.breaks).
				Setting(m.Host, m.Settings["listen-"+port.side+"-urls"]).Setting(m.Host, m.Settings[port.advertising])
		}
	}
}

var (
	listensElsewhere = cause.Wording{
		Title:       text.Of("etcd does not listen where it says it does", "etcd 监听的地址与它公布的不一致"),
		Explanation: text.Of("Others dial the advertised URL, and are turned away.", "其他主机连接的是它公布的 URL，因此连不上。"),
		Advice:      text.Of("Add the advertised URL to the listen setting, then restart etcd.", "请把公布的 URL 加入监听配置，然后重启 etcd。"),
	}
	endpointWithoutPort = cause.Wording{
		Title:       text.Of("An etcd endpoint is not a usable URL", "etcd 端点不是可用的 URL"),
		Explanation: text.Of("The control plane is told to reach etcd at an address with no host or no port.", "控制平面用来连接 etcd 的地址缺少主机或端口。"),
		Advice:      text.Of("Write each endpoint as https://ADDRESS:2379.", "请把每个端点写成 https://地址:2379。"),
	}
)

var _ = rule.Register(rule.Rule{
	Cause:  cause.EtcdPermissions,
	Breaks: []cause.Effect{cause.EtcdMember},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, m := range list.Where(c.InstalledMembers(), (*facts.Member).Down) {
			data, files := m.Forbidden()
			forbidden := slices.Concat(data, files)
			line, said := list.Where(m.LastWords(), func(l component.Line) bool { return isError(l) && !l.Has("docker.sock", "exec") }).Saying(signature.Forbidden + "|desired file permission")
			// A complaint from a unit that has given up is stale if its user can use everything now.
			stale := m.Unit.Idle() && m.User() != "" && m.Host.Probe(facts.KindEtcdAccess, m.User()).Status == snapshot.OK && line.Has("permission denied")
			// Its user may not make the directory anew, but that it is gone is the fault.
			noDirectory := m.Data.HasWAL == facts.No && !m.Host.Exists(m.DataDir) && line.Has(m.DataDir)
			if len(forbidden) == 0 && (!said || stale || noDirectory && hasLostItsData(m)) {
				continue
			}
			n := ns.On(m.Host).LikelyIf(len(forbidden) == 0).Quote(m.Host, m.Log().Source, line.Gist())
			if wrongMode := line.Has("desired file permission") || noDirectory; len(forbidden) > 0 || wrongMode {
				n.Repair(propose.GiveBackFiles{Host: m.Host.Name, Data: len(data) > 0 || wrongMode, Files: files})
			}
			if m.User() != "" {
				n.Quote(m.Host, m.Unit.Name, "User="+m.User())
			}
			if len(forbidden) == 0 {
				n.After(cause.HostSELinux, m.Host)
				forbidden = []string{m.DataDir}
			}
			for _, name := range forbidden[:min(len(forbidden), 3)] {
				if p := m.Host.Path(name); p.Owner != "" {
					n.Saw(m.Host, name, text.Of("owner %s:%s, mode %04o", "属主 %s:%s，权限 %04o", p.Owner, p.Group, p.Mode))
				} else {
					n.Saw(m.Host, name, text.Of("not open to that user", "该用户无权访问"))
				}
			}
		}
	},
})

// isError tells etcd's errors from its warnings, in both of its log formats.
func isError(l component.Line) bool {
	return !l.Manager && !l.Has(`"level":"info"`, `"level":"warn"`, `"level":"debug"`, " I | ", " W | ", " N | ", " INFO: ", "[WARNING]", "check file permission") ||
		l.Has("failed to start etcd", "failed to verify flags")
}

var _ = rule.Register(rule.Rule{
	Cause:  cause.EtcdStopped,
	Breaks: []cause.Effect{cause.EtcdMember},
	Late:   true,
	After:  []*cause.Cause{cause.EtcdQuorumLost},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, m := range list.Where(c.InstalledMembers(), (*facts.Member).Startable) {
			switch {
			case m.Process != nil && m.Process.State == "T":
				ns.On(m.Host).As(frozen).Saw(m.Host, "/proc", text.Of("process %d is in state T", "进程 %d 处于 T 状态", m.Process.PID))
			case m.HasLeader == facts.Yes && !m.Kind.NeedsKubelet && m.Unit.FileState == "disabled":
				ns.On(m.Host).As(notStartedAtBoot).Warning().Breaking().Quote(m.Host, "systemctl is-enabled etcd", m.Unit.FileState)
			case !m.Down() || explainedStart(ns, m):
			case m.Parked():
				ns.On(m.Host).Repair(propose.StartMember{Host: m.Host.Name}).DataState(m).
					Saw(m.Host, facts.ParkedManifest, text.Of("a repair has put etcd's manifest here, and did not finish", "某次修复把 etcd 的清单移到了这里，但没有完成"))
			case m.Unit.Idle() && m.Process == nil && (m.Unit.Active == "inactive" || m.Unit.Result != "exit-code" && !slices.ContainsFunc(m.LastWords(), component.Line.IsFatal) || editedSinceItFailed(m)):
				n := ns.On(m.Host).Repair(propose.StartMember{Host: m.Host.Name}).UnitState(m).DataState(m)
				if m.Unit.Masked() {
					n.Advise(text.Of("The unit is masked, which is done on purpose: find out why before you run systemctl unmask etcd.", "该服务被 mask 了，这通常是有意为之：执行 systemctl unmask etcd 之前请先弄清原因。"))
				}
			case m.WaitedForQuorum() && (c.Leading() == nil || ns.Found(nil, cause.EtcdPeers)): // etcd.quorum-lost says so
			case m.Process != nil && ns.Found(m.Host, cause.EtcdPeers): // what stops its peers stops our questions too
			case stillStarting(m):
				ns.CouldNotTell(m.Host, text.Of("etcd is still starting", "etcd 仍在启动中"))
			case !m.Kind.NeedsKubelet || len(m.LastWords()) > 0:
				noteUnexplainedExit(ns, m)
			}
		}
		for _, e := range reach.ExternalEndpoints(c) {
			if e.Dial.Result == snapshot.Refused {
				e.Note(c, ns).Likely().As(externalRefuses)
			}
		}
	},
})

var notStartedAtBoot = cause.Wording{
	Title: text.Of("etcd works, but will not start after a reboot", "etcd 工作正常，但重启主机后不会自动启动"),
	Explanation: text.Of("Its unit is not enabled. KubeKey enables it only if its first start succeeds, and a re-run does not make up for that.",
		"它的服务没有设为开机启动。KubeKey 只在首次启动成功时才会这样设置，重新运行也不会补上。"),
	Advice: text.Of("Run systemctl enable etcd. That restarts nothing.", "请执行 systemctl enable etcd。这不会重启任何服务。"),
}

// explainedStart reports whether another cause says why the member is down. That it has never started is no reason.
func explainedStart(ns *rule.Notes, m *facts.Member) bool {
	own := slices.ContainsFunc(ns.ByHost[m.Host.Name], func(n *rule.Note) bool {
		return n.Severity == rule.Error && n.Has(cause.EtcdMember) && !n.Has(cause.EtcdMemberUnstarted)
	})
	return own || !m.Unit.Idle() && m.LastWords().Say(signature.NoClusterToJoin) && ns.Found(nil, cause.EtcdPeers, cause.EtcdMember)
}

// stillStarting also covers a static pod that started between the look for its process and the look at its log.
func stillStarting(m *facts.Member) bool {
	young := m.Process != nil && m.Process.Age < time.Minute
	logging := m.Kind.NeedsKubelet && len(m.Log().Ended.Since(m.Host.Now())) > 0
	return (young || logging) && !slices.ContainsFunc(m.LastWords(), component.Line.IsFatal)
}

func editedSinceItFailed(m *facts.Member) bool { return len(m.Log().Ended) > 0 && m.LastWords() == nil }

// noteUnexplainedExit shows the log of a member that fails in a way that no rule knows, and does not guess.
func noteUnexplainedExit(ns *rule.Notes, m *facts.Member) {
	n := ns.On(m.Host).Possible().As(failsToStart).UnitState(m)
	words := list.Where(m.LastWords(), component.Line.IsFatal)
	// Under systemd, etcd 3.3 and 3.4 do not mark the line on which they give up, and systemd's own lines come after it.
	if len(words) == 0 {
		words = list.Where(m.LastWords(), func(l component.Line) bool { return !l.Manager || l.Has("ain process exited") })
	}
	if len(words) == 0 {
		words = m.LastWords()
	}
	for _, line := range words[max(0, len(words)-4):] {
		n.Quote(m.Host, m.Log().Source, line.Gist())
	}
}

var (
	frozen = cause.Wording{
		Title:       text.Of("etcd's process is suspended", "etcd 进程被挂起"),
		Explanation: text.Of("It holds its ports but does not run, as after Ctrl-Z, SIGSTOP or a debugger.", "它占着端口却没有运行，例如按过 Ctrl-Z、收到过 SIGSTOP 或被调试器暂停。"),
		Advice:      text.Of("Resume it with kill -CONT, or restart etcd.", "请用 kill -CONT 让它继续运行，或重启 etcd。"),
	}
	failsToStart = cause.Wording{
		Title:       text.Of("etcd does not start, for a reason that doctor does not know", "etcd 无法启动，doctor 无法识别其原因"),
		Explanation: text.Of("These are the last things that it said.", "以下是它最后输出的内容。"),
		Advice:      text.Of("Read its whole log. Do not delete the data directory to get past this.", "请查看它的完整日志。不要为了绕过问题而删除数据目录。"),
	}
)

var externalRefuses = cause.Wording{
	Title:       text.Of("The external etcd refuses connections", "外部 etcd 拒绝连接"),
	Explanation: text.Of("Nothing listens at that endpoint, or a firewall rejects the connection.", "该端点上没有程序在监听，或者防火墙拒绝了连接。"),
	Advice:      text.Of("Check the endpoint in the file, and ask whoever runs that etcd to start it.", "请检查文件中的端点，并请该 etcd 的管理员启动它。"),
}
