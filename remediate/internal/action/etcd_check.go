package action

import (
	"fmt"
	"path"
	"strconv"

	"doctor/internal/shell"
	"doctor/internal/text"
)

// AwaitHealthy changes nothing: the plan goes on only once the member works.
type AwaitHealthy struct {
	Via Etcdctl `json:"via"`
}

var _ = named[AwaitHealthy]("await-etcd")

func (a AwaitHealthy) Spec(string) Spec {
	healthy := a.Via.healthy()
	return Spec{Risk: Low, Command: healthy[0].Command, Retry: true, Verify: healthy, OnBehalf: true}
}

// AwaitReplay changes nothing: the plan goes on once a member that was killed has put its log into its database.
type AwaitReplay struct{}

var _ = named[AwaitReplay]("await-replay")

func (AwaitReplay) Spec(string) Spec {
	return Spec{Risk: Low, Command: OnlyChecks, Awaits: DefaultPatience}
}

// NoteRevision belongs to a repair that an undo would reverse by putting old data back.
// That undo is refused once anything has been written to the new.
type NoteRevision struct {
	Via  Etcdctl `json:"via"`
	File string  `json:"file"`
}

var _ = named[NoteRevision]("note-revision")

func (a NoteRevision) Spec(host string) Spec {
	return Spec{
		Risk: Low, Command: a.Via.revision() + shell.Format(" >%s", a.File), Retry: true,
		Verify: Checks(host, shell.Format("[ -s %s ]", a.File), text.Of("the revision is noted", "已记下版本号")),
		Undo:   []Action{expectRevision(a)},
	}
}

type expectRevision NoteRevision

var _ = named[expectRevision]("check-unwritten")

func (a expectRevision) Spec(host string) Spec {
	same := shell.Format(`[ ! -s %s ] || [ "$(`, a.File) + a.Via.revision() + shell.Format(`)" = "$(cat %s)" ]`, a.File)
	return Spec{Risk: Low, Command: same, Guards: Checks(host, same, text.Of("etcd answers, and nothing has been written to it since the repair", "etcd 有响应，且修复之后没有写入过任何内容"))}
}

// ExpectNoLearner is in records of earlier releases. It comes before a forced new cluster on etcd 3.4.0 to 3.4.13, which panic at the WAL entry that added a learner.
type ExpectNoLearner struct {
	WALDir string `json:"walDir"`
	DB     string `json:"db"`
}

var _ = named[ExpectNoLearner]("check-no-learner")

func (a ExpectNoLearner) Spec(host string) Spec {
	return Spec{Risk: Low, Command: OnlyChecks, Guards: Checks(host, shell.Format(`! grep -qF '"isLearner":true' %s/*.wal`, a.WALDir),
		text.Of("its WAL tells of no learner (if it does, use --restore %s instead)", "它的 WAL 中没有 learner 的记录（如果有，请改用 --restore %s）", shell.Quote(host+":"+a.DB)))}
}

// ExpectVoter is in such records too. It comes before a forced new cluster around a member that does not answer, and so cannot say that it is a learner.
type ExpectVoter struct {
	// ID is in hexadecimal.
	ID     string `json:"id"`
	WALDir string `json:"walDir"`
	DB     string `json:"db"`
}

var _ = named[ExpectVoter]("check-voter")

// Spec reads the WAL. A learner is added in an entry there, or came with the newest raft snapshot, and is promoted at most once, in a later entry.
// The database would not tell: its free pages keep what a member once was.
func (a ExpectVoter) Spec(host string) Spec {
	id, _ := strconv.ParseUint(a.ID, 16, 64) // the planner wrote it
	entry := fmt.Sprintf(`"id":%d,"peerURLs"[^}]*`, id)
	votes := shell.Script(
		shell.Format(`for newest in %s/*.snap; do :; done`, path.Dir(a.DB)),
		shell.Format(`grep -qs %s %s/*.wal || ! grep -qs -e %s -e %s %[2]s/*.wal "$newest"`,
			entry+`"isPromote":true`, a.WALDir, entry+`"isLearner":true`, "/members/"+a.ID+`/raftAttributes"[^}]*isLearner`))
	return Spec{Risk: Low, Command: OnlyChecks, Guards: Checks(host, votes,
		text.Of("the member is no learner (if it is, use --restore %s instead)", "该成员不是 learner（如果是，请改用 --restore %s）", shell.Quote(host+":"+a.DB)))}
}
