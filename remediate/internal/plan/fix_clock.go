package plan

import (
	"slices"

	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
)

var _ = handle(hostPhase, func(f *fixer, r *Repair, intents []propose.SynchroniseClock) text.Text {
	mayHoldData := slices.ContainsFunc(f.c.Members(), func(m *facts.Member) bool {
		return m.Data.HasWAL != facts.No && m.HasKeys() != facts.No
	}) || apiserver.AnyAnswers(f.c)
	for _, intent := range intents {
		h := f.c.Host(intent.Host)
		services, known := h.TimeServices()
		running := list.Where(services, func(u component.Unit) bool { return !u.Idle() })
		usable := list.Where(services, func(u component.Unit) bool { return !u.Masked() })
		switch {
		case mayHoldData && !intent.Behind:
			return text.Of("The clock of %s would go backwards under a cluster that may hold data, which upsets leases and tokens. Drain the host, stop its kubelet and etcd, turn on its time service, and start them again once the clock is right.",
				"这会让 %s 的时钟往回跳，而集群中可能存有数据，租约和令牌会因此错乱。请先排空该主机，停止它的 kubelet 和 etcd，再开启时间同步，等时钟准确后重新启动它们。", h.Name)
		case !known:
			return text.Of("It could not be told which time service %s has. Turn it on: timedatectl set-ntp true", "无法判断 %s 上有哪种时间同步服务。请手动开启：timedatectl set-ntp true", h.Name)
		case len(running) > 0:
			return text.Of("%s runs on %s and has not set the clock, so it probably reaches no server. Point it at one that the host can reach; offline, at another host of the cluster.",
				"%[2]s 上的 %[1]s 在运行，却没有校准时钟，多半是连不上时间服务器。请把它指向该主机能访问的服务器；离线环境中可指向集群内的另一台主机。", running[0].Name, h.Name)
		case len(usable) == 0:
			return text.Of("%s has no time service that can be started. Install chrony; offline, point it at another host of the cluster.",
				"%s 上没有可以启动的时间同步服务。请安装 chrony；离线环境中把它指向集群内的另一台主机。", h.Name)
		}
		r.Do(h, action.StartTimeService{Unit: usable[0].Name, Enable: usable[0].FileState == "disabled"},
			text.Of("Start %s, which sets the clock. An undo stops it, but does not make the clock wrong again.", "启动 %s，由它校准时钟。撤销时会停止该服务，但不会把时钟改回去。", usable[0].Name))
	}
	r.afterwards = append(r.afterwards, text.Of("A time service can take a minute to set the clock, and needs a server that it can reach. Run doctor again before the installer.",
		"时间同步服务可能需要一分钟才能校准时钟，而且必须能连上时间服务器。重新运行安装工具之前，请再运行一次 doctor。"))
	return text.Text{}
})
