package host

import (
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/traffic"
	"doctor/internal/signature"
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
				n := ns.On(h).Saw(h, "ss", msgPortHeld.With(s.Listener, s.PID, owner, s.WantedBy))
				if s.WantedBy == "etcd" {
					n.Breaking(cause.EtcdMember).LastWords(h.Etcd, signature.PortInUse)
				}
			}
		}
	},
})
