package plan

import (
	"slices"
	"strings"

	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
)

var _ = handle(hostPhase, func(f *fixer, r *Repair, intents []propose.SetHostsEntry) text.Text {
	for _, intent := range list.AppendNew(nil, intents...) {
		h := f.c.Host(intent.Host)
		if !plainHost.MatchString(intent.Name) || !plainHost.MatchString(intent.Address) {
			return text.Of("%q is no host name or address. Edit /etc/hosts on %s by hand.", "%q 不是有效的主机名或地址。请手动编辑 %s 上的 /etc/hosts。", intent.Address+" "+intent.Name, h.Name)
		}
		edits := append(WithoutName(h.File(facts.HostsFile), intent.Name), action.Edit{New: intent.Address + " " + intent.Name})
		f.edit(r, h, action.EditFile{File: facts.HostsFile, Edits: edits}, text.Of("Give %s the address %s in /etc/hosts.", "在 /etc/hosts 中把 %s 指向 %s。", intent.Name, intent.Address))
		if strings.Contains(h.File(facts.HostsFile), "manage_etc_hosts") {
			r.afterwards = append(r.afterwards, text.Of("cloud-init writes /etc/hosts anew at each boot. Set manage_etc_hosts: false in /etc/cloud/cloud.cfg.",
				"cloud-init 每次开机都会重写 /etc/hosts。请在 /etc/cloud/cloud.cfg 中设置 manage_etc_hosts: false。"))
		}
	}
	return text.Text{}
})

// WithoutName takes a name off the lines of a hosts file, and leaves their other names.
func WithoutName(hosts, name string) []action.Edit {
	var edits []action.Edit
	isName := func(alias string) bool { return strings.EqualFold(alias, name) }
	for i, line := range strings.Split(hosts, "\n") {
		entry, _, _ := strings.Cut(line, "#")
		fields := strings.Fields(entry)
		if len(fields) < 2 || !slices.ContainsFunc(fields[1:], isName) {
			continue
		}
		if fields = slices.DeleteFunc(fields, isName); len(fields) == 1 {
			fields = nil
		}
		edits = append(edits, action.Edit{Line: i + 1, Old: strings.TrimSpace(entry), New: strings.Join(fields, " ")})
	}
	return edits
}

var _ = handle(clusterPhase, func(f *fixer, r *Repair, intents []propose.StartBalancer) text.Text {
	for _, intent := range list.AppendNew(nil, intents...) {
		h := f.c.Host(intent.Host)
		for _, unit := range list.Where(apiserver.Balancers(h), func(u component.Unit) bool { return u.Name == intent.Unit }) {
			r.Do(h, action.Starting(unit), text.Of("Start %s, whose settings name the API endpoint.", "启动 %s，它的配置中包含 API 入口。", unit.Name))
		}
	}
	return text.Text{}
})

var _ = handle(clusterPhase, func(f *fixer, r *Repair, intents []propose.SetEtcdServers) text.Text {
	for _, intent := range intents {
		h := f.c.Host(intent.Host)
		old, servers := h.Pod(facts.APIServerManifest).Flags["etcd-servers"], strings.Join(intent.Endpoints, ",")
		for _, url := range facts.ParseURLs(intent.Endpoints...) {
			member := f.c.HostAt(url.Host)
			if member != nil && h.Trusts(h.EtcdClient().Pair.CA, member.Certificate(member.Etcd.ServerPair().Cert)) == facts.No {
				return text.Of("The API server on %s does not trust the etcd on %s, so it may belong to another etcd. Check that before you change --etcd-servers.",
					"%s 上的 API server 不信任 %s 上的 etcd，它用的可能是另一套 etcd。修改 --etcd-servers 之前请先确认。", h.Name, member.Name)
			}
		}
		if h.Joined() && !slices.ContainsFunc(f.c.Members(), func(m *facts.Member) bool { return m.HasLeader == facts.Yes && m.Data.HasObjects == facts.Yes }) {
			return text.Of("The etcd that runs is not shown to hold this cluster's objects. On an empty one the API server of %s would start an empty cluster.",
				"无法确认运行中的 etcd 存有本集群的对象。如果它是空的，%s 上的 API server 会启动一个空集群。", h.Name)
		}
		f.edit(r, h, action.EditFile{File: facts.APIServerManifest, Edits: []action.Edit{{Old: old.Text, New: "--etcd-servers=" + servers}}, Readers: []string{facts.KubeletUnit}},
			text.Of("Give the API server every member: %s.", "让 API server 使用所有成员：%s。", servers))
		r.Do(h, action.RestartUnit{Unit: facts.KubeletUnit}, text.Of("Restart the kubelet: one that has not reached an API server since its start does not replace a static pod. Containers keep running.",
			"重启 kubelet：启动后从未连上 API server 的 kubelet 不会替换静态 Pod。现有容器不受影响。"))
		r.Do(h, action.AwaitAPIServer{Address: apiserver.URL(h).Address()}, text.Of("Wait until the API server on %s is healthy.", "等待 %s 上的 API server 恢复健康。", h.Name))
	}
	r.afterwards = append(r.afterwards, text.Of("Put the same endpoints in the installer's file and in the ConfigMap kube-system/kubeadm-config, or an upgrade brings the old list back.",
		"请把同样的地址写入安装工具的配置文件和 ConfigMap kube-system/kubeadm-config，否则升级时会恢复成旧的列表。"))
	return text.Text{}
})

var _ = handle(clusterPhase, func(f *fixer, r *Repair, intents []propose.CopyAdminKubeconfig) text.Text {
	for _, intent := range intents {
		h := f.c.Host(intent.Host)
		if why := notAdminsCopy(h, intent.File); !why.IsZero() {
			return why
		}
		r.Do(h, action.CopyKubeconfig{TLSFile: f.tlsFile(r, h, intent.File)},
			text.Of("Copy admin.conf to %s. An old file stays beside it as *%s.", "把 admin.conf 复制到 %s。原文件（如有）保留在旁边，名称以 %s 结尾。", intent.File, asideSuffix(f.Record.Number)))
	}
	return text.Text{}
})

// notAdminsCopy refuses to replace a login with the administrator's.
func notAdminsCopy(h *facts.Host, file string) text.Text {
	client := h.Certificate(apiserver.Kubeconfig(h, file).Client)
	if apiserver.Kubeconfig(h, file).File == "" || client != nil && strings.Contains(client.Subject, "CN=kubernetes-") {
		return text.Text{}
	}
	return text.Of("%s on %s is no copy of admin.conf: it logs in as somebody else. Issue that login again by hand.", "%[2]s 上的 %[1]s 不是 admin.conf 的副本，它使用的是别的身份。请手动重新签发该身份。", file, h.Name)
}
