package lab

import "fmt"

// System is what a lab's hosts run. The zero value is Debian 12, with the machine's kind of cgroups.
type System struct {
	// Debian is 11 or 13. Those have only what sshd and etcd need: no firewall but iptables, and no container runtime.
	Debian int
	// CgroupV2 gives the hosts the unified hierarchy. On a machine with v1 it has no controllers, so no kubelet runs there.
	CgroupV2 bool
}

// root names the part of the image that is the hosts' root file system.
func (s System) root() string {
	if s.Debian == 0 {
		return "root"
	}
	return fmt.Sprintf("root-%d", s.Debian)
}

// linkOver defines `over PROGRAM NAME...`, which makes the names links to the program. The image's own
// busybox does that, since the ln of the moment may be the one that is being replaced.
const linkOver = `over() { program=$1; shift; for name; do busybox ln -sf "$program" "/usr/bin/$name"; done; }
`

// UseBusybox makes busybox the sh, and every one of the core tools, find, grep, sed, diff and awk that it can be. It needs Debian 13.
func (h *Host) UseBusybox() {
	h.lab.t.Helper()
	h.Sh(linkOver + `names=$(dpkg -L coreutils findutils grep sed diffutils | sed -n 's|^/usr/bin/||p' | grep -xFf <(busybox --list))
over busybox sh awk $names
over /usr/bin/busybox ../sbin/chroot`)
}

// UseRustTools puts uutils and sudo-rs in the place of GNU's core tools and sudo, as Ubuntu does from 25.10. It needs Debian 13.
func (h *Host) UseRustTools() {
	h.lab.t.Helper()
	h.Sh(linkOver + `for tool in /usr/lib/cargo/bin/{sudo,coreutils/*}; do over "$tool" "${tool##*/}"; done
over /usr/bin/chroot ../sbin/chroot`)
}

// UseOldTools puts bash 4.4, curl 7.52 and coreutils 8.31 in the place of Debian's. That bash is also the sh, as on RHEL.
func (h *Host) UseOldTools() {
	h.lab.t.Helper()
	h.lab.need("old-tools")
	h.Sh(linkOver + `cd /opt/lab/old-tools/bin
for name in bash curl $(dpkg -L coreutils | sed -En 's,^(/usr)?/bin/,,p'); do [ ! -e "$name" ] || over "$PWD/$name" "$name"; done
over "$PWD/chroot" ../sbin/chroot
over bash sh`)
}
