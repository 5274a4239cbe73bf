package remediate

import (
	"path"
	"strconv"

	"doctor/internal/facts"
	"doctor/internal/shell"
	"doctor/internal/text"
)

// unpackBackup turns a backup into the data of a cluster of one, beside the member's own.
// It comes before anything is stopped, so that a bad backup costs nothing.
type unpackBackup struct {
	// Tool is the command that has `snapshot restore`.
	Tool    []string `json:"tool"`
	File    string   `json:"file"`
	Into    string   `json:"into"`
	Name    string   `json:"name"`
	PeerURL string   `json:"peerURL"`
	Token   string   `json:"token"`
	Owner   string   `json:"owner,omitempty"`
}

var _ = named[unpackBackup]("unpack-backup")

func (a unpackBackup) spec(host string) spec {
	tool := "ETCDCTL_API=3 " + shell.Join(a.Tool...) + " snapshot restore"
	restore := tool + sh(" %s --data-dir=%s.partial --name=%s --initial-cluster=%s --initial-advertise-peer-urls=%s --initial-cluster-token=%s $newer",
		a.File, a.Into, a.Name, a.Name+"="+a.PeerURL, a.PeerURL, a.Token)
	if path.Base(a.File) == "db" {
		restore += " --skip-hash-check" // only a saved snapshot ends in a hash
	}
	own := ""
	if a.Owner != "" {
		own = sh("chown -R -- %s %s.partial", a.Owner, a.Into)
	}
	unpacked := checks(host, sh("[ -s %s/member/snap/db ]", a.Into), text.Of("the backup is unpacked in %s", "备份已解包到 %s", a.Into))
	return spec{
		risk: Low, settled: unpacked, verify: unpacked,
		guards: append(checks(host, sh("[ -s %s ]", a.File), text.Of("the backup %s is there", "备份 %s 存在", a.File)), roomFor(host, a.File, path.Dir(a.Into))...),
		command: script(
			sh("rm -rf %s.partial", a.Into),
			// A revision that goes back would leave every watch in Kubernetes stale.
			"newer=; if "+tool+" --help 2>&1 | grep -q bump-revision; then newer='--bump-revision=1000000000 --mark-compacted'; fi",
			restore, own,
			sh("mv -T %[1]s.partial %[1]s", a.Into)),
	}
}

type saveSnapshot struct {
	Via  etcdctl `json:"via"`
	File string  `json:"file"`
	DB   string  `json:"db"`
}

var _ = named[saveSnapshot]("snapshot")

func (a saveSnapshot) spec(host string) spec {
	saved := checks(host, sh("[ -s %s ]", a.File), text.Of("the snapshot %s is there", "快照 %s 已存在", a.File))
	return spec{
		risk: Low, onBehalf: true, settled: saved, verify: saved,
		command: script("umask 077", sh("mkdir -p %s", path.Dir(a.File)), a.Via.run(sh("snapshot save %s --command-timeout=10m", a.File))),
		guards:  roomFor(host, a.DB, path.Dir(facts.RecordDir)),
	}
}

// rescueDatabase copies a deleted database out of the etcd that still has it open, which a snapshot cannot do.
type rescueDatabase struct {
	PID  int    `json:"pid"`
	File string `json:"file"`
}

var _ = named[rescueDatabase]("rescue-database")

func (a rescueDatabase) spec(host string) spec {
	pid := strconv.Itoa(a.PID)
	open := sh("db=$(find /proc/%s/fd -lname '*/member/snap/db (deleted)' | head -n 1)", pid)
	saved := checks(host, sh("[ -s %s ]", a.File), text.Of("the copy %s is there", "副本 %s 已存在", a.File))
	return spec{
		risk: Medium, settled: saved, verify: saved,
		guards: checks(host, script(open, `[ -n "$db" ]`), text.Of("etcd still has its deleted database open", "etcd 仍然打开着已删除的数据库")),
		// Paused, so that the copy is of one moment.
		command: script("umask 077", open, sh("trap 'kill -CONT %[1]s' EXIT; kill -STOP %[1]s", pid),
			sh(`cp "$db" %s.partial`, a.File), sh("sync %s.partial", a.File), sh("mv %[1]s.partial %[1]s", a.File)),
	}
}
