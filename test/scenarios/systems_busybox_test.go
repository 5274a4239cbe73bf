//go:build lab

package scenarios

import (
	"testing"

	"doctor/internal/shell"
	"doctor/test/internal/lab"
)

func TestSystemsBusyboxGaps(t *testing.T) {
	t.Parallel()
	l := lab.New(t, 1, lab.System{Debian: 13})
	h := l.Node(1)
	etcd := l.InstallEtcd(lab.Etcd{User: "etcd"})
	etcd.Stop()

	// What stands in for GNU's options, in the cases that the matrix does not meet.
	const uses = `mkdir /srv/t; cd /srv/t; mkdir -p real/sub 'a b' gone/sub/disk; ln -s real link; ln -s real/none dangling
for path in / /absent/deep link/ link/sub/x/y 'a b/c' dangling; do readlink -m -- "$path"; done
echo old >real/file; ln -s real/file env; sed -i --follow-symlinks s/old/new/ env; cat real/file
mount -t tmpfs none gone/sub/disk; touch gone/file gone/sub/disk/kept
rm -rf --one-file-system gone 2>/dev/null || echo stopped; find gone | sort
umount gone/sub/disk; cd /; rm -rf --one-file-system /srv/t /absent; test ! -e /srv/t`
	want := h.Sh(uses)
	h.UseBusybox()
	h.WriteFile("/root/uses.sh", shell.Busybox+uses, 0o644)
	if got := h.Sh("sh -e /root/uses.sh"); got != want {
		t.Errorf("GNU's tools print:\n%s\nand busybox's:\n%s", want, got)
	}

	// A repair that busybox cannot carry out does not begin.
	h.Sh("chown -R root /var/lib/etcd/member")
	mentions(t, refuses(t, l, "fix"), "find is GNU's, not busybox's")
}
