package inventory

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"doctor/internal/text"
	"doctor/inventory/internal/ansible"
	"doctor/inventory/internal/source"
	"doctor/inventory/internal/tree"
)

// The names of each connection setting, strongest first, as Ansible's ssh and sudo plugins rank them.
var (
	addressVars  = []string{"ansible_ssh_host", "ansible_host"}
	portVars     = []string{"ansible_ssh_port", "ansible_port"}
	userVars     = []string{"ansible_ssh_user", "ansible_user"}
	passwordVars = []string{"ansible_ssh_password", "ansible_ssh_pass", "ansible_password"}
	sudoVars     = []string{"ansible_sudo_pass", "ansible_become_pass", "ansible_become_password"}
	suVars       = []string{"ansible_su_pass", "ansible_become_pass", "ansible_become_password"}
	keyFileVars  = []string{"ansible_ssh_private_key_file", "ansible_private_key_file"}
	keyVars      = []string{"ansible_ssh_private_key", "ansible_private_key"}
	keyPassVars  = []string{"ansible_ssh_private_key_passphrase", "ansible_private_key_passphrase"}
	sshArgsVars  = []string{"ansible_ssh_common_args", "ansible_ssh_extra_args"}

	knownVars = slices.Concat(addressVars, portVars, userVars, passwordVars, sudoVars, keyFileVars, keyVars, keyPassVars, sshArgsVars, []string{
		"ansible_connection", "ansible_become", "ansible_become_method", "ansible_become_user", "ansible_su_pass", "ansible_su_user", "ansible_sudo_user", "ansible_ssh_args",
		"ansible_scp_extra_args", "ansible_sftp_extra_args", "ansible_become_exe", "ip", "access_ip", "access_ip6",
		"etcd_member_name", "etcd_deployment_type", "etcd_data_dir", "kube_version", "container_manager",
	})
)

// needed returns the first of a host's variables that is set. One that cannot be evaluated is an error.
func (r *reader) needed(host *ansible.Host, names ...string) (field, ansible.Value) {
	for _, name := range names {
		if r.err != nil { // or a password would be asked for in vain
			break
		}
		value, err := host.Var(name)
		if r.fail(err); value.Set {
			return field{key: name, text: unquote(value.Text), pos: value.Pos}, value
		}
	}
	return field{}, ansible.Value{}
}

// unquote drops one pair of quotes, as Ansible does with every connection setting.
func unquote(s string) string {
	if n := len(s); n > 1 && s[0] == s[n-1] && (s[0] == '"' || s[0] == '\'') && s[n-2] != '\\' {
		return s[1 : n-1]
	}
	return s
}

func (r *reader) ansibleField(host *ansible.Host, names ...string) field {
	f, _ := r.needed(host, names...)
	return f
}

func (r *reader) ansiblePassword(host *ansible.Host, names ...string) Secret {
	f, value := r.needed(host, names...)
	if value.Changed {
		r.warn(f.pos, text.Of(`Ansible does not send %s as it is written: it reads a number or a truth value, or cuts it at #. doctor keeps a number as it is written. To make Ansible keep the text, write '…' in YAML and in [group:vars], and "'…'" on an INI host line`,
			`Ansible 不会按原样发送 %s：它会把值当成数字或布尔值，或者在 # 处截断。doctor 会按原文使用形似数字的密码。要让 Ansible 保留原文，在 YAML 和 [分组:vars] 中请写成 '…'，在 INI 主机行中请写成 "'…'"`, f.key))
	}
	// The password is typed, so it ends at a line break; `echo | ansible-vault encrypt_string` leaves one.
	return Secret(strings.TrimRight(unquote(value.AsWritten), "\n"))
}

// ansibleHost reads how Ansible reaches a host.
func (r *reader) ansibleHost(from *ansible.Host, jump *Host) Host {
	r.fail(from.Load())
	name := field{key: source.Quote(from.Name), text: from.Name, pos: from.Pos}
	host := Host{Name: r.name(name), Roles: []Role{}}
	if host.Address = r.address(r.ansibleField(from, addressVars...)); host.Address == "" {
		host.Address = r.address(name)
	}
	connection := r.ansibleField(from, "ansible_connection")
	switch strings.TrimPrefix(r.line(connection), "ansible.builtin.") {
	case "local":
		host.Login.Locality = Local
	case "", "ssh", "smart", "paramiko", "paramiko_ssh":
	default:
		r.warn(connection.pos, text.Of("ansible_connection is neither ssh nor local; doctor uses SSH", "ansible_connection 既不是 ssh 也不是 local；doctor 将使用 SSH"))
	}
	// This machine needs no login, so a value that cannot be had is no obstacle.
	isWanted := func(names []string) bool { return host.Login.Locality != Local || isAtHand(from, names) }
	if isWanted(userVars) {
		host.User = r.identifier(r.ansibleField(from, userVars...))
	}
	if isWanted(passwordVars) {
		host.Login.Password = r.ansiblePassword(from, passwordVars...)
	}
	if host.Login.Locality != Local {
		host.Login.KeyPath = r.keyFile(from)
		host.Login.Key = Secret(r.ansibleField(from, keyVars...).text)
		host.Login.KeyPassphrase = r.ansiblePassword(from, keyPassVars...)
		host.Login.SSHArgs = r.sshArgs(from, jump != nil || isBastion(from))
		host.Login.Jump = jump
	}
	r.become(from, &host)
	host.setPort(r.port(r.ansibleField(from, portVars...)))
	host.setInternalAddress("")
	return host
}

// become reads how the user becomes root. A password goes only to the program that it is meant for.
func (r *reader) become(from *ansible.Host, host *Host) {
	// root needs none of this, so a value that cannot be evaluated, or is in a locked vault, is no obstacle.
	isWanted := func(names ...string) bool { return host.User != "root" || isAtHand(from, names) }
	var method field
	if isWanted("ansible_become_method") {
		method = r.ansibleField(from, "ansible_become_method")
	}
	passwords := sudoVars
	switch strings.TrimPrefix(strings.TrimPrefix(r.line(method), "ansible.builtin."), "ansible.legacy.") {
	case "", "sudo":
	case "su":
		host.Login.UsesSu, passwords = true, suVars
	default:
		if host.User != "root" {
			r.warn(method.pos, text.Of("ansible_become_method is neither sudo nor su; doctor tries sudo, without the password of that method. If that fails, use --user root",
				"ansible_become_method 既不是 sudo 也不是 su；doctor 将尝试 sudo，且不会使用该方式的密码。如果失败，请使用 --user root"))
		}
		return
	}
	if isWanted(passwords...) {
		host.Login.SudoPassword = r.ansiblePassword(from, passwords...)
	}
}

// isAtHand reports whether the strongest of the variables that is written has a value, without asking for a password.
func isAtHand(host *ansible.Host, names []string) bool {
	i := slices.IndexFunc(names, func(name string) bool { return !host.Written(name).IsNull() })
	return i >= 0 && host.Setting(names[i]).Set
}

// keyFile does without a path that only Ansible knows, since another key or --key may serve.
func (r *reader) keyFile(host *ansible.Host) string {
	for _, name := range keyFileVars {
		if r.err != nil {
			break
		}
		value, err := host.Var(name)
		if errors.Is(err, ansible.ErrKnownLater) {
			r.warn(host.Written(name).Pos, text.Of("%s is known only when Ansible runs; if the login fails, name the key with --key",
				"%s 的值要到 Ansible 运行时才能确定；如果登录失败，请用 --key 指定私钥", name))
			break
		}
		if r.fail(err); value.Set {
			return r.line(field{key: name, text: unquote(value.Text), pos: value.Pos})
		}
	}
	return ""
}

// sshArgs joins the extra arguments for ssh. Losing a proxy would send a login
// straight to an address that may be another machine here, so that is an error.
func (r *reader) sshArgs(host *ansible.Host, wayIsKnown bool) Secret {
	var args []string
	for _, name := range append([]string{"ansible_ssh_args"}, sshArgsVars...) {
		written := host.Written(name)
		if written == nil || r.err != nil {
			continue
		}
		value, err := host.Var(name)
		switch {
		case err == nil:
			args = append(args, unquote(value.Text))
		case wayIsKnown:
		case namesProxy(unquote(written.Text)), name != "ansible_ssh_args" && !errors.Is(err, ansible.ErrKnownLater) && !strings.HasPrefix(written.Text, "-"):
			r.fail(err)
		default:
			r.warn(written.Pos, text.Of("%s cannot be evaluated, and is left out", "无法求出 %s 的值，已忽略", name))
		}
	}
	return Secret(strings.TrimSpace(strings.Join(args, " ")))
}

func namesProxy(args string) bool {
	return strings.Contains(strings.ToLower(args), "proxy") || strings.Contains(" "+args, " -J") || strings.Contains(" "+args, " -F")
}

// nodeAddress reads ip or access_ip, which may be left to a fact that only the host knows.
func (r *reader) nodeAddress(host *ansible.Host, name string) string {
	if r.err != nil {
		return ""
	}
	value, err := host.Var(name)
	if errors.Is(err, ansible.ErrKnownLater) {
		r.warn(host.Written(name).Pos, text.Of("%s is known only when Ansible runs; doctor reads it as not set", "%s 的值要到 Ansible 运行时才能确定；doctor 按未设置处理", name))
		return ""
	}
	r.fail(err)
	return r.address(field{key: name, text: value.Text, pos: value.Pos})
}

func isBastion(host *ansible.Host) bool { return host.Name == "bastion" || host.In("bastion") }

// ansibleHosts returns the nodes, and beside them where each came from.
func (r *reader) ansibleHosts(inv *ansible.Inventory) ([]Host, []*ansible.Host) {
	var jump *Host
	at := slices.IndexFunc(inv.Hosts, func(h *ansible.Host) bool { return h.Name == "bastion" })
	if at < 0 {
		at = slices.IndexFunc(inv.Hosts, isBastion)
	}
	if at >= 0 {
		jump = new(r.ansibleHost(inv.Hosts[at], nil))
	}
	var hosts []Host
	var origins []*ansible.Host
	for _, from := range inv.Hosts {
		var roles Host
		for group, role := range kubesprayRoles {
			if from.In(group) {
				roles.addRole(role)
			}
		}
		if isBastion(from) && roles.Roles != nil {
			r.warn(from.Pos, text.Of("%s is the jump host, so it is not examined as a node", "%s 是跳板机，不会作为节点检查", source.Quote(from.Name)))
		}
		if r.err != nil || isBastion(from) || from.Name == "localhost" && roles.Roles == nil {
			continue
		}
		host := r.ansibleHost(from, jump)
		host.Roles = append(host.Roles, roles.Roles...)
		host.AccessAddress = r.nodeAddress(from, "access_ip")
		host.setInternalAddress(cmp.Or(r.nodeAddress(from, "ip"), host.AccessAddress))
		hosts, origins = append(hosts, host), append(origins, from)
	}
	return hosts, origins
}

// numberEtcdMembers gives Kubespray's names: etcd1, etcd2 and so on, by position in the group.
func numberEtcdMembers(inv *ansible.Inventory) map[*ansible.Host]string {
	names := map[*ansible.Host]string{}
	for i, host := range inv.Members("etcd") {
		names[host] = fmt.Sprintf("etcd%d", i+1)
	}
	return names
}

func (r *reader) warnAnsibleSpelling(inv *ansible.Inventory, hosts []*ansible.Host) {
	for _, entry := range inv.Ignored {
		if meantKey(entry.Key, []string{"hosts", "children", "vars"}) != "" {
			r.warnIfMisspelt(entry.Pos, entry.Key, []string{"hosts", "children", "vars"})
		} else {
			r.warn(entry.Pos, text.Of("Ansible skips %s: a group holds only hosts, children and vars. Check the indentation",
				"Ansible 会跳过 %s：分组下只能有 hosts、children 和 vars。请检查缩进", source.Quote(entry.Key)))
		}
	}
	for _, group := range inv.Groups {
		// A group that is a child of the one it resembles, such as etcd2, does count.
		meant := meantKey(group.Name, []string{"kube_control_plane", "kube-master", "kube_node", "kube-node", "etcd"})
		if meant != "" && slices.ContainsFunc(inv.Members(group.Name), func(h *ansible.Host) bool { return !hasRoleOf(h, meant) }) {
			r.warnIfMisspelt(group.Pos, group.Name, []string{meant})
		}
	}
	seen := map[*tree.Node]bool{}
	for _, host := range hosts {
		if host.Written("hosts") != nil && kubesprayRoles[host.Name] != "" {
			r.warn(host.Pos, text.Of("%s stands under hosts, so Ansible takes it for a host; a group goes under children. Check the indentation",
				"%s 写在 hosts 之下，Ansible 会把它当作主机；分组应写在 children 之下。请检查缩进", source.Quote(host.Name)))
		}
		for _, vars := range host.Sources() {
			if !seen[vars] {
				seen[vars] = true
				r.warnMisspelt(vars, knownVars...)
			}
		}
	}
}

func hasRoleOf(host *ansible.Host, group string) bool {
	for other, role := range kubesprayRoles {
		if role == kubesprayRoles[group] && host.In(other) {
			return true
		}
	}
	return false
}
