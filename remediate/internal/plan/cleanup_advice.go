package plan

import (
	"path"
	"strings"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/shell"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/record"
)

func (cl *cleaner) advise(r *Repair, d departure) {
	r.notes = append(r.notes, text.Of("No file is deleted: each moves to a sibling named *%s. Programs, images, backups, volumes and firewall rules stay.",
		"不会删除任何文件：它们都会被移到旁边、名称以 %s 结尾的位置。程序、镜像、备份、卷和防火墙规则保持不变。", cl.suffix))
	if d.breaks {
		r.notes = append(r.notes, text.Of("The etcd members that stay will have no quorum. Clean their hosts too before you install again.", "留下的 etcd 成员将无法达到法定多数。重新安装之前，请把它们所在的主机也清理掉。"))
	}
	for _, s := range cl.sweeps {
		if !cl.whole && s.Exists(facts.KubeletKubeconfig) && !takesLastControlPlane(cl.c, cl.inLimit) {
			r.notes = append(r.notes, text.Of("The pods on %s are not drained first.", "不会先驱逐 %s 上的 Pod。", s.Name))
			r.afterwards = append(r.afterwards, text.Of("Kubernetes still lists %s. Remove it with:\n  kubectl delete node %s", "Kubernetes 中仍然列有 %s。可这样移除：\n  kubectl delete node %s", s.Name, shell.Quote(strings.ToLower(s.Identity.Hostname))))
		}
	}
	for _, h := range cl.c.Hosts {
		if via := cl.c.HostAt(resolve(h, cl.left[h].Node.Server.Host)); via != nil && cl.inLimit(via) && !cl.inLimit(h) {
			r.notes = append(r.notes, text.Of("%s reaches the API server through %s, and must be pointed at another control-plane host.", "%s 通过 %s 访问 API server，需要改为指向另一台控制平面主机。", h.Name, via.Name))
		}
	}
	if advice := cl.c.Profile.AfterCleanup; !advice.IsZero() {
		r.afterwards = append(r.afterwards, advice)
	}
}

// whereItLies is for a cleanup that is resumed, whose record has the paths but not their sizes.
func whereItLies(r *record.Record) []text.Text {
	var hosts []string
	places := map[string][]string{}
	for _, e := range r.Entries {
		a, _ := e.Decode() // a step that cannot be read has no place to tell of
		switch a := a.(type) {
		case action.RetireData:
			places[e.Host] = list.AppendNew(places[e.Host], path.Dir(a.To))
		case action.SetAside:
			for _, it := range a.Items {
				places[e.Host] = append(places[e.Host], it.To)
			}
		case action.TrimHosts:
			places[e.Host] = append(places[e.Host], a.Saved)
		default:
			continue
		}
		hosts = list.AppendNew(hosts, e.Host)
	}
	var told []text.Text
	for _, host := range hosts {
		told = append(told, text.Of("What was moved on %s lies beside its old place; du -sh tells its size. Once you need no undo, purge it there with:\n  rm -rf %s",
			"%s 上移走的内容在原位置旁边，可用 du -sh 查看大小。确认不再需要撤销后，可在该主机上这样清除：\n  rm -rf %s", host, shell.Join(places[host]...)))
	}
	return told
}
