package remediate

import (
	"path"
	"strconv"

	"doctor/internal/shell"
	"doctor/internal/text"
)

// compact drops the old versions of keys. The present ones stay.
type compact struct {
	Via etcdctl `json:"via"`
}

var _ = named[compact]("compact")

func (a compact) spec(string) spec {
	return spec{
		risk: High, final: true, guards: a.Via.healthy(), verify: a.Via.healthy(),
		command: shell.Script("revision=$("+a.Via.revision()+")",
			"answer=$("+a.Via.run(`compact "$revision" --physical --command-timeout=10m`)+` 2>&1) || printf '%s' "$answer" | grep 'has been compacted' || { echo "$answer"; false; }`),
	}
}

type defragment struct {
	Via    etcdctl   `json:"via"`
	DB     string    `json:"db"`
	Others []etcdctl `json:"others,omitempty"`
}

var _ = named[defragment]("defragment")

func (a defragment) spec(string) spec {
	s := spec{risk: Medium, command: a.Via.run("defrag --command-timeout=10m"), copies: []copying{{a.DB, path.Dir(a.DB)}}, verify: a.Via.healthy()}
	for _, other := range a.Others {
		s.guards = append(s.guards, other.healthy()...)
	}
	return s
}

type disarm struct {
	Via   etcdctl `json:"via"`
	DB    string  `json:"db"`
	Quota int64   `json:"quota"`
}

var _ = named[disarm]("disarm-alarm")

func (a disarm) spec(host string) spec {
	return spec{
		risk: Medium, command: a.Via.run("alarm disarm"),
		guards: append(
			checks(host, shell.Format(`[ "$(stat -c %%s %s)" -lt %s ]`, a.DB, strconv.FormatInt(a.Quota, 10)),
				text.Of("the database is now below its quota (if not, raise ETCD_QUOTA_BACKEND_BYTES)", "数据库已小于配额（否则请调大 ETCD_QUOTA_BACKEND_BYTES）")),
			checks(host, shell.Script("alarms=$("+a.Via.run("alarm list")+")", `! printf '%s' "$alarms" | grep CORRUPT`),
				text.Of("no other kind of alarm would be disarmed with it", "不会连带解除其他类型的告警"))...),
		verify: checks(host, shell.Script("alarms=$("+a.Via.run("alarm list")+")", `! printf '%s' "$alarms" | grep alarm:`), text.Of("no alarm is set", "没有告警")),
	}
}
