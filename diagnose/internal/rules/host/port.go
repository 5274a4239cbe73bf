package host

import (
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/traffic"
	"doctor/internal/signature"
	"doctor/internal/text"
)

var _ = rule.Register(rule.Rule{
	Cause: cause.HostPortInUse,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, h := range c.Examined() {
			if line, ok := h.Etcd.Log().Current.Saying(signature.DataInUse); ok && h.Etcd.Process != nil && !h.Etcd.Serving && h.Etcd.Members == nil {
				ns.On(h).As(dataInUse).Breaking(cause.EtcdMember).Quote(h, h.Etcd.Log().Source, line.Gist())
			}
			for _, s := range traffic.PortConflicts(h) {
				owner := s.Program
				if process := traffic.Owner(h, s.Listener); process != nil && process.Unit() != "" {
					owner += ", " + process.Unit()
				}
				n := ns.On(h).Saw(h, "ss", text.Of("%s is held by process %d (%s); %s needs it", "%s 被进程 %d（%s）占用；%s 需要它", s.Listener, s.PID, owner, s.WantedBy))
				if s.WantedBy == "etcd" {
					n.Breaking(cause.EtcdMember).LastWords(h.Etcd, signature.PortInUse)
				}
			}
		}
	},
})

var dataInUse = cause.Wording{
	Title:       text.Of("Another etcd has the member's data open", "另一个 etcd 正在使用该成员的数据"),
	Explanation: text.Of("The member waits for it to let go. Mostly it was started by hand, or is a container that outlived its unit.", "该成员在等它释放数据。它多半是手动启动的，或是服务停止后残留的容器。"),
	Advice:      text.Of("Find it with pgrep -a etcd, and stop it.", "请用 pgrep -a etcd 找到它并将其停止。"),
}
