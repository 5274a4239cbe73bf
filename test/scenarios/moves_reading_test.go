//go:build lab

package scenarios

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"doctor/test/internal/lab"
)

// doctor reads a stopped member's files by itself. etcd's own word is the measure, on a log of
// two files that ends in values of zeros, which look like the unwritten rest of a file.
func TestMovesStoppedDataIsReadAsEtcdReadsIt(t *testing.T) {
	t.Parallel()
	for _, version := range []string{"3.3", "3.6"} {
		t.Run(version, func(t *testing.T) {
			l, etcd := installed(t, 2, lab.Etcd{Version: version})
			h := l.Node(1)
			h.Sh("head -c 1400000 /dev/zero >/root/zeros")
			for n := range 50 {
				h.Sh(etcd.CtlCommand(h, "put", fmt.Sprint("/big/", n)) + " </root/zeros")
			}
			h.Sh("test $(ls /var/lib/etcd/member/wal/*.wal | wc -l) = 2")
			// etcd writes its database a moment after it has answered. A kill before that is the next scenario's.
			h.WaitFor("the last key to be in the database", "cp /var/lib/etcd/member/snap/db /root/db; ETCDCTL_API=3 $(command -v etcdutl || echo etcdctl) snapshot status /root/db -w fields | grep -q 'Revision\" : 51'")
			status := regexp.MustCompile(`(?s)"Revision" : (\d+).*"RaftIndex" : (\d+)`).FindStringSubmatch(etcd.Ctl(h, "endpoint", "status", "-w", "fields"))
			etcd.Kill()
			l.Node(2).Sh("rm -r /var/lib/etcd/member")

			mentions(t, offer(t, planOf(t, l, "fix"), "--keep-data node1"), fmt.Sprintf("revision %s, raft index %s,", status[1], status[2]))
			fix(t, l, "--keep-data", "node1")
			mentions(t, etcd.Ctl(l.Node(2), "get", "/big/", "--prefix", "--keys-only", "--limit=1", "-w", "fields"), `"Count" : 50`)
		})
	}
}

// A member that is killed just after its answer has the write in its log, but no note that it was committed.
func TestMovesKeepDataOwnsUpToTheLastWrite(t *testing.T) {
	l, etcd := installed(t, 2, lab.Etcd{Version: "3.3"})
	h := l.Node(1)
	h.Sh("pid=$(pgrep -x etcd); " + etcd.CtlCommand(h, "put", "/first", "1") + "; sleep 1; " + etcd.CtlCommand(h, "put", "/last", "1") + "; kill -STOP $pid")
	etcd.Kill()
	l.Node(2).Sh("rm -r /var/lib/etcd/member")

	told := unconfirmed.MatchString(said(fix(t, l, "--keep-data", "node1")))
	keys := etcd.Ctl(l.Node(2), "get", "/", "--prefix", "--keys-only")
	t.Logf("the plan told of an unconfirmed write: %t; the keys are %q", told, keys)
	if !strings.Contains(keys, "/first") || !strings.Contains(keys, "/last") && !told {
		t.Error("a write is gone of which the plan said nothing")
	}
}
