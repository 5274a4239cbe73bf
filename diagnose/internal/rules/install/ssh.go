package install

import (
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/traffic"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// loginFailures notes each host whose login failed in one of the ways, in the wording for that way.
func loginFailures(c *facts.Cluster, ns *rule.Notes, forms map[snapshot.FailureKind]cause.Wording, each func(*facts.Host, *rule.Note)) {
	for _, h := range c.Hosts {
		if failure := h.Found.LoginFailure; failure != nil {
			if form, ok := forms[failure.Kind]; ok {
				n := ns.On(h).As(form).Saw(h, "ssh", failure.Detail)
				if each != nil {
					each(h, n)
				}
			}
		}
	}
}

var _ = rule.Register(rule.Rule{
	Cause: cause.SSHUnreachable,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		members := c.Examined(rule.EtcdRole)
		loginFailures(c, ns, map[snapshot.FailureKind]cause.Wording{snapshot.Unreachable: {}, snapshot.JumpFailed: jumpFailed, snapshot.ShellDidNotOpen: noShell},
			func(h *facts.Host, n *rule.Note) {
				for _, peer := range members {
					if dial := peer.Dial(h.Etcd.PeerURL().Address()); dial.Result != "" {
						n.Saw(peer, rule.DialSource(dial), traffic.DialWords(dial))
					}
				}
			})
	},
})

var (
	jumpFailed = cause.Wording{
		Title:  text.Of("The jump host cannot be used", "无法使用跳板机"),
		Advice: text.Of("Make the login to the jump host work first; the hosts behind it may be fine.", "请先解决跳板机的登录问题；它后面的主机可能并无故障。"),
	}
	noShell = cause.Wording{
		Title: text.Of("The login works, but no shell starts", "可以登录，但 shell 无法启动"),
		Advice: text.Of("Log in by hand and see what hangs or exits: an expired password, a login script, a home directory on a dead mount, or a host that is out of memory.",
			"请手动登录，看看是什么卡住或退出了：密码过期、登录脚本、家目录所在的挂载失效，或主机内存耗尽。"),
	}
)

var _ = rule.Register(rule.Rule{
	Cause: cause.SSHAuthFailed,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		loginFailures(c, ns, map[snapshot.FailureKind]cause.Wording{snapshot.AuthFailed: {}, snapshot.PasswordHeld: {}}, nil)
	},
})

var _ = rule.Register(rule.Rule{
	Cause: cause.SSHHostKeyChanged,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		loginFailures(c, ns, map[snapshot.FailureKind]cause.Wording{snapshot.HostKeyChanged: {}, snapshot.HostKeyUnknown: keyUnknown, snapshot.HostKeyRevoked: keyRevoked}, nil)
	},
})

var (
	keyUnknown = cause.Wording{
		Title:       text.Of("The host's SSH key is not in known_hosts", "known_hosts 中没有该主机的 SSH 密钥"),
		Explanation: text.Of("The strict policy accepts only keys that are already known.", "strict 策略只接受已知的密钥。"),
		Advice:      text.Of("Log in once with ssh and check the fingerprint, or use --host-key-policy accept-new.", "请先用 ssh 登录一次并核对指纹，或使用 --host-key-policy accept-new。"),
	}
	keyRevoked = cause.Wording{
		Title:       text.Of("The host's SSH key is revoked", "主机的 SSH 密钥已被吊销"),
		Explanation: text.Of("known_hosts marks this key @revoked, so no password was sent.", "known_hosts 将此密钥标记为 @revoked，所以没有发送密码。"),
		Advice:      text.Of("Give the host new keys, and ask whoever revoked the old one why.", "请为主机生成新密钥，并向吊销旧密钥的人了解原因。"),
	}
)

var _ = rule.Register(rule.Rule{
	Cause: cause.SSHSudoFailed,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, h := range c.Examined() {
			if failure := h.Found.SudoFailure; failure != nil {
				ns.On(h).Saw(h, "sudo", failure.Detail)
			}
		}
	},
})
