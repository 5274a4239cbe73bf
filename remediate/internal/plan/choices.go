package plan

import (
	"cmp"
	"slices"
	"strings"

	"doctor/diagnose"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/remediate/internal/record"
)

// Choices are remediate.Choices.
type Choices struct {
	Only, Limit                     []string
	KeepData, Restore, DestroyToken string
	RemoveMembers                   []string
	Replan                          bool
}

func (c Choices) Survivor() string { return cmp.Or(c.KeepData, c.Restore) }

func (c Choices) check(cluster *facts.Cluster) error {
	restoreHost, file, _ := strings.Cut(c.Restore, ":")
	members := facts.Names(facts.HostsOf(cluster.Members()))
	switch survivor := cmp.Or(c.KeepData, restoreHost); {
	case c.KeepData != "" && c.Restore != "":
		return text.Errorf("--keep-data and --restore each name the data that survives; give one", "--keep-data 和 --restore 都用于指定保留的数据，只能给出一个")
	case c.Restore != "" && (restoreHost == "" || !strings.HasPrefix(file, "/")):
		return text.Errorf("--restore takes HOST:/path/to/snapshot.db, not %q", "--restore 的格式是 主机:/快照的/绝对路径.db，而不是 %q", c.Restore)
	case survivor != "" && !slices.Contains(members, survivor):
		return text.Errorf("%q is not an etcd host", "%q 不是 etcd 主机", survivor).WithHint(msgEtcdHosts.With(text.List(members)))
	}
	for _, id := range c.Only {
		if !slices.ContainsFunc(diagnose.Causes(), func(d diagnose.Description) bool { return d.ID == id }) {
			return text.Errorf("--only: there is no cause %q", "--only：没有名为 %q 的原因", id).WithHint(msgListCauses)
		}
	}
	return nil
}

// checkMembers is only for a new plan: in the rest of one, a member may have been removed already.
func (c Choices) checkMembers(cluster *facts.Cluster) error {
	var outside []facts.ListedMember
	if listing := cluster.Listing(); listing != nil {
		outside = list.Where(listing.Members, func(entry facts.ListedMember) bool { return cluster.HostOf(entry) == nil })
	}
	for _, name := range c.RemoveMembers {
		switch i := slices.IndexFunc(outside, func(entry facts.ListedMember) bool { return record.IsMember(name, entry) }); {
		case i < 0:
			return text.Errorf("--remove-member: etcd lists no member at %q that is not in the file", "--remove-member：etcd 的名单中没有位于 %q 且不在文件中的成员", name).
				WithHint(msgWhichMembers)
		case cluster.PeerAnswers(outside[i].PeerURL().Address()) == facts.Yes:
			return text.Errorf("--remove-member: the member at %q answers, so it is not gone", "--remove-member：位于 %q 的成员有响应，并非已不存在", name).
				WithHint(msgAddItsHost)
		}
	}
	return nil
}

func (c Choices) allows(step Step) bool {
	return c.Limit == nil || step.Spec.OnBehalf || slices.Contains(c.Limit, step.Host)
}
