package diagnose

import (
	"doctor/internal/facts"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// loginFailures notes each host whose login failed in one of the ways, in the wording for that way.
func loginFailures(c *facts.Cluster, ns *notes, forms map[snapshot.FailureKind]wording, each func(*facts.Host, *note)) {
	for _, h := range c.Hosts {
		if failure := h.Found.LoginFailure; failure != nil {
			if form, ok := forms[failure.Kind]; ok {
				n := ns.on(h).as(form).saw(h, "ssh", failure.Detail)
				if each != nil {
					each(h, n)
				}
			}
		}
	}
}

var _ = register(cause{
	id: "ssh.unreachable",
	wording: wording{
		title: text.Of("The host cannot be reached over SSH", "无法通过 SSH 连接主机"),
		explanation: text.Of("Nothing is known about it: it counts as neither empty nor healthy, and no repair that depends on its etcd data is offered.",
			"该主机的情况一无所知：既不能当作空主机，也不能当作正常；凡是取决于它的 etcd 数据的修复都不会给出。"),
		advice: text.Of("Check that it is powered on, and that the address and port in the file are right. A refusal means no sshd on that port; a time-out means a filter, a wrong route or a jump host that was not used.",
			"请确认主机已开机，且文件中的地址和端口正确。连接被拒绝说明该端口上没有 sshd；超时说明有过滤规则、路由错误，或没有经过跳板机。"),
	},
	check: func(c *facts.Cluster, ns *notes) {
		members := c.Examined(etcdRole)
		loginFailures(c, ns, map[snapshot.FailureKind]wording{snapshot.Unreachable: {}, snapshot.JumpFailed: jumpFailed, snapshot.ShellDidNotOpen: noShell},
			func(h *facts.Host, n *note) {
				for _, peer := range members {
					if dial := peer.Dial(h.Etcd.PeerURL().Address()); dial.Result != "" {
						n.saw(peer, dialSource(dial), facts.DialWords(dial))
					}
				}
			})
	},
})

var (
	jumpFailed = wording{
		title:  text.Of("The jump host cannot be used", "无法使用跳板机"),
		advice: text.Of("Make the login to the jump host work first; the hosts behind it may be fine.", "请先解决跳板机的登录问题；它后面的主机可能并无故障。"),
	}
	noShell = wording{
		title: text.Of("The login works, but no shell starts", "可以登录，但 shell 无法启动"),
		advice: text.Of("Log in by hand and see what hangs or exits: an expired password, a login script, a home directory on a dead mount, or a host that is out of memory.",
			"请手动登录，看看是什么卡住或退出了：密码过期、登录脚本、家目录所在的挂载失效，或主机内存耗尽。"),
	}
)

var _ = register(cause{
	id: "ssh.auth-failed",
	wording: wording{
		title: text.Of("The SSH login was refused", "SSH 登录被拒绝"),
		explanation: text.Of("sshd answers, but does not accept the user with this password or key. Each was tried once, and a refused password is not sent to further hosts, so that no account gets locked.",
			"sshd 有响应，但不接受该用户的密码或密钥。每种凭据只尝试了一次，被拒绝的密码也不会再发给其他主机，以免账号被锁定。"),
		advice: text.Of("Correct the user, password or key in the file. KubeKey logs in even to the machine that it runs on, so that one must accept the key too.",
			"请修正文件中的用户、密码或密钥。KubeKey 连它所在的机器也要通过 SSH 登录，所以这台机器同样要接受该密钥。"),
	},
	check: func(c *facts.Cluster, ns *notes) {
		loginFailures(c, ns, map[snapshot.FailureKind]wording{snapshot.AuthFailed: {}, snapshot.PasswordHeld: {}}, nil)
	},
})

var _ = register(cause{
	id: "ssh.host-key-changed",
	wording: wording{
		title: text.Of("The host's SSH key is not the one in known_hosts", "主机的 SSH 密钥与 known_hosts 中的不一致"),
		explanation: text.Of("Mostly the machine was rebuilt on the same address, and then its etcd data is gone too. It can also be another machine, so no password was sent.",
			"多半是机器在同一地址上重装过，那样它的 etcd 数据也已丢失。也可能是另一台机器，所以没有发送密码。"),
		advice: text.Of("Compare the fingerprint on the host's console (ssh-keygen -lf /etc/ssh/ssh_host_ed25519_key.pub). If it is the new one, drop the old with ssh-keygen -R ADDRESS.",
			"请在主机控制台上核对指纹（ssh-keygen -lf /etc/ssh/ssh_host_ed25519_key.pub）。若与新指纹一致，用 ssh-keygen -R 地址 删除旧记录。"),
	},
	check: func(c *facts.Cluster, ns *notes) {
		loginFailures(c, ns, map[snapshot.FailureKind]wording{snapshot.HostKeyChanged: {}, snapshot.HostKeyUnknown: keyUnknown, snapshot.HostKeyRevoked: keyRevoked}, nil)
	},
})

var (
	keyUnknown = wording{
		title:       text.Of("The host's SSH key is not in known_hosts", "known_hosts 中没有该主机的 SSH 密钥"),
		explanation: text.Of("The strict policy accepts only keys that are already known.", "strict 策略只接受已知的密钥。"),
		advice:      text.Of("Log in once with ssh and check the fingerprint, or use --host-key-policy accept-new.", "请先用 ssh 登录一次并核对指纹，或使用 --host-key-policy accept-new。"),
	}
	keyRevoked = wording{
		title:       text.Of("The host's SSH key is revoked", "主机的 SSH 密钥已被吊销"),
		explanation: text.Of("known_hosts marks this key @revoked, so no password was sent.", "known_hosts 将此密钥标记为 @revoked，所以没有发送密码。"),
		advice:      text.Of("Give the host new keys, and ask whoever revoked the old one why.", "请为主机生成新密钥，并向吊销旧密钥的人了解原因。"),
	}
)

var _ = register(cause{
	id: "ssh.sudo-failed",
	wording: wording{
		title: text.Of("The login works, but sudo does not", "可以登录，但 sudo 失败"),
		explanation: text.Of("The installer needs root. doctor read what the user may read, and lists the rest as unknown.",
			"安装工具需要 root 权限。doctor 只读取了该用户有权读取的内容，其余列为未知。"),
		advice: text.Of("Allow the user to run sudo, and put the sudo password in the file (KubeKey: password; Ansible: ansible_become_password) or use --ask-sudo-pass. With ansible_become_method=su, that is root's password.",
			"请允许该用户使用 sudo，并把 sudo 密码写入文件（KubeKey：password；Ansible：ansible_become_password），或使用 --ask-sudo-pass。如果 ansible_become_method=su，则应提供 root 的密码。"),
	},
	check: func(c *facts.Cluster, ns *notes) {
		for _, h := range c.Examined() {
			if failure := h.Found.SudoFailure; failure != nil {
				ns.on(h).saw(h, "sudo", failure.Detail)
			}
		}
	},
})
