package remediate

import (
	"fmt"
	"path"
	"strconv"

	"doctor/internal/shell"
	"doctor/internal/text"
)

// awaitHealthy changes nothing: the plan goes on only once the member works.
type awaitHealthy struct {
	Via etcdctl `json:"via"`
}

var _ = named[awaitHealthy]("await-etcd")

func (a awaitHealthy) spec(string) spec {
	healthy := a.Via.healthy()
	return spec{risk: Low, command: healthy[0].Command, retry: true, verify: healthy, onBehalf: true}
}

// awaitReplay changes nothing: the plan goes on once a member that was killed has put its log into its database.
type awaitReplay struct{}

var _ = named[awaitReplay]("await-replay")

func (awaitReplay) spec(string) spec {
	return spec{risk: Low, command: onlyChecks, awaits: defaultPatience}
}

// noteRevision belongs to a repair that an undo would reverse by putting old data back.
// That undo is refused once anything has been written to the new.
type noteRevision struct {
	Via  etcdctl `json:"via"`
	File string  `json:"file"`
}

var _ = named[noteRevision]("note-revision")

func (a noteRevision) spec(host string) spec {
	return spec{
		risk: Low, command: a.Via.revision() + shell.Format(" >%s", a.File), retry: true,
		verify: checks(host, shell.Format("[ -s %s ]", a.File), text.Of("the revision is noted", "已记下版本号")),
		undo:   []action{expectRevision(a)},
	}
}

type expectRevision noteRevision

var _ = named[expectRevision]("check-unwritten")

func (a expectRevision) spec(host string) spec {
	same := shell.Format(`[ ! -s %s ] || [ "$(`, a.File) + a.Via.revision() + shell.Format(`)" = "$(cat %s)" ]`, a.File)
	return spec{risk: Low, command: same, guards: checks(host, same, text.Of("etcd answers, and nothing has been written to it since the repair", "etcd 有响应，且修复之后没有写入过任何内容"))}
}

// expectNoLearner, in records of earlier releases, comes before a forced new cluster on etcd 3.4.0 to 3.4.13, which panic at the WAL entry that added a learner.
type expectNoLearner struct {
	WALDir string `json:"walDir"`
	DB     string `json:"db"`
}

var _ = named[expectNoLearner]("check-no-learner")

func (a expectNoLearner) spec(host string) spec {
	return spec{risk: Low, command: onlyChecks, guards: checks(host, shell.Format(`! grep -qF '"isLearner":true' %s/*.wal`, a.WALDir),
		text.Of("its WAL tells of no learner (if it does, use --restore %s instead)", "它的 WAL 中没有 learner 的记录（如果有，请改用 --restore %s）", shell.Quote(host+":"+a.DB)))}
}

// expectVoter, in such records too, comes before a forced new cluster around a member that does not answer, and so cannot say that it is a learner.
type expectVoter struct {
	// ID is in hexadecimal.
	ID     string `json:"id"`
	WALDir string `json:"walDir"`
	DB     string `json:"db"`
}

var _ = named[expectVoter]("check-voter")

// A learner is added in a WAL entry, or came with the newest raft snapshot, and is promoted at most once, in a later entry.
// The database would not tell: its free pages keep what a member once was.
func (a expectVoter) spec(host string) spec {
	id, _ := strconv.ParseUint(a.ID, 16, 64) // the planner wrote it
	entry := fmt.Sprintf(`"id":%d,"peerURLs"[^}]*`, id)
	votes := shell.Script(
		shell.Format(`for newest in %s/*.snap; do :; done`, path.Dir(a.DB)),
		shell.Format(`grep -qs %s %s/*.wal || ! grep -qs -e %s -e %s %[2]s/*.wal "$newest"`,
			entry+`"isPromote":true`, a.WALDir, entry+`"isLearner":true`, "/members/"+a.ID+`/raftAttributes"[^}]*isLearner`))
	return spec{risk: Low, command: onlyChecks, guards: checks(host, votes,
		text.Of("the member is no learner (if it is, use --restore %s instead)", "该成员不是 learner（如果是，请改用 --restore %s）", shell.Quote(host+":"+a.DB)))}
}
