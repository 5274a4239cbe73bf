package cause

import "doctor/internal/text"

// The causes that lie in the logins.
var (
	SSHAuthFailed = Define("ssh.auth-failed",
		text.Of("The SSH login was refused", "SSH 登录被拒绝"),
		text.Of("sshd answers, but does not accept the user with this password or key. Each was tried once, and a refused password is not sent to further hosts, so that no account gets locked.",
			"sshd 有响应，但不接受该用户的密码或密钥。每种凭据只尝试了一次，被拒绝的密码也不会再发给其他主机，以免账号被锁定。"),
		text.Of("Correct the user, password or key in the file. KubeKey logs in even to the machine that it runs on, so that one must accept the key too.",
			"请修正文件中的用户、密码或密钥。KubeKey 连它所在的机器也要通过 SSH 登录，所以这台机器同样要接受该密钥。"))

	SSHHostKeyChanged = Define("ssh.host-key-changed",
		text.Of("The host's SSH key is not the one in known_hosts", "主机的 SSH 密钥与 known_hosts 中的不一致"),
		text.Of("Mostly the machine was rebuilt on the same address, and then its etcd data is gone too. It can also be another machine, so no password was sent.",
			"多半是机器在同一地址上重装过，那样它的 etcd 数据也已丢失。也可能是另一台机器，所以没有发送密码。"),
		text.Of("Compare the fingerprint on the host's console (ssh-keygen -lf /etc/ssh/ssh_host_ed25519_key.pub). If it is the new one, drop the old with ssh-keygen -R ADDRESS.",
			"请在主机控制台上核对指纹（ssh-keygen -lf /etc/ssh/ssh_host_ed25519_key.pub）。若与新指纹一致，用 ssh-keygen -R 地址 删除旧记录。"))

	SSHSudoFailed = Define("ssh.sudo-failed",
		text.Of("The login works, but sudo does not", "可以登录，但 sudo 失败"),
		text.Of("The installer needs root. doctor read what the user may read, and lists the rest as unknown.",
			"安装工具需要 root 权限。doctor 只读取了该用户有权读取的内容，其余列为未知。"),
		text.Of("Allow the user to run sudo, and put the sudo password in the file (KubeKey: password; Ansible: ansible_become_password) or use --ask-sudo-pass. With ansible_become_method=su, that is root's password.",
			"请允许该用户使用 sudo，并把 sudo 密码写入文件（KubeKey：password；Ansible：ansible_become_password），或使用 --ask-sudo-pass。如果 ansible_become_method=su，则应提供 root 的密码。"))

	SSHUnreachable = Define("ssh.unreachable",
		text.Of("The host cannot be reached over SSH", "无法通过 SSH 连接主机"),
		text.Of("Nothing is known about it: it counts as neither empty nor healthy, and no repair that depends on its etcd data is offered.",
			"该主机的情况一无所知：既不能当作空主机，也不能当作正常；凡是取决于它的 etcd 数据的修复都不会给出。"),
		text.Of("Check that it is powered on, and that the address and port in the file are right. A refusal means no sshd on that port; a time-out means a filter, a wrong route or a jump host that was not used.",
			"请确认主机已开机，且文件中的地址和端口正确。连接被拒绝说明该端口上没有 sshd；超时说明有过滤规则、路由错误，或没有经过跳板机。"))
)
