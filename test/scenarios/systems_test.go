//go:build lab

package scenarios

import (
	"cmp"
	"slices"
	"testing"

	"doctor/test/internal/lab"
)

// system is a kind of host.
type system struct {
	lab.System
	// become turns a host that has etcd installed into that kind.
	become func(h *lab.Host)
	// proof is run through a login on the host, and must print each of shows.
	proof string
	shows []string
}

const twoMembers = "~ inventory.etcd-even-members"

const release = ". /etc/os-release; echo $PRETTY_NAME; systemctl --version; awk -W version"

var systems = map[string]system{
	"Debian 11": {System: lab.System{Debian: 11}, proof: release, shows: []string{"Linux 11", "systemd 247", "mawk"}},
	"Debian 12": {proof: release, shows: []string{"Linux 12", "systemd 252", "mawk"}},
	"Debian 13 on cgroup v2": {
		System: lab.System{Debian: 13, CgroupV2: true},
		proof:  release + "; stat -f -c %T /sys/fs/cgroup", shows: []string{"Linux 13", "systemd 257", "mawk", "cgroup2fs"},
	},
	"gawk": {
		System: lab.System{Debian: 13},
		become: func(h *lab.Host) { h.Sh("ln -sf gawk /usr/bin/awk") },
		proof:  "awk --version", shows: []string{"GNU Awk"},
	},
	"busybox": {
		System: lab.System{Debian: 13}, become: (*lab.Host).UseBusybox,
		proof: "for name in sh awk od find grep sed diff stat mv; do $name --help 2>&1 | grep -m 1 ^BusyBox; done | wc -l", shows: []string{"9"},
	},
	"uutils and sudo-rs": {
		System: lab.System{Debian: 13},
		become: func(h *lab.Host) {
			h.AddUser("ops", "Maple-41", lab.SudoWithPassword)
			h.UseRustTools()
		},
		proof: "sudo --version; env --version; od --version; sudo -n true || echo sudo asks", shows: []string{"sudo-rs", "env 0.0.30", "od 0.0.30", "sudo asks"},
	},
	"old bash, curl and coreutils": {
		become: (*lab.Host).UseOldTools,
		proof:  "/bin/sh --version; curl --version; od --version", shows: []string{"bash, version 4.4", "curl 7.52", "coreutils) 8.31"},
	},
	"Chinese": {become: speakChinese, proof: "ls /absent || echo $LANGUAGE", shows: []string{"没有那个文件或目录", "zh_CN:zh"}},
	"hardened": {
		become: harden,
		proof:  "(TMOUT=0) || sudo sh -c 'echo $(umask) $TMOUT; findmnt /tmp; sshd -T'", shows: []string{"TMOUT: readonly", "0077 1", "noexec", "allowtcpforwarding no", "maxsessions 1"},
	},
}

// speakChinese sets the locale as Ubuntu's installer does, and puts ufw's catalogue where a language pack has it.
func speakChinese(h *lab.Host) {
	h.Sh(`printf 'LANG=zh_CN.UTF-8\nLANGUAGE=zh_CN:zh\n' >/etc/default/locale
cp /usr/share/ufw/messages/zh_CN.mo /usr/share/locale/zh_CN/LC_MESSAGES/ufw.mo`)
}

// harden applies those rules of the usual security baselines that bear on a login.
func harden(h *lab.Host) {
	h.AddUser("ops", "", lab.SudoWithoutPassword)
	h.Sh(`sed -i '1i umask 077; readonly TMOUT=1; export TMOUT' /etc/bash.bashrc
printf 'Defaults umask=0077, env_keep+=TMOUT\n' >/etc/sudoers.d/hardened
ln -sf bash /bin/sh # only bash heeds TMOUT
for dir in /tmp /var/tmp /dev/shm; do mount -t tmpfs -o noexec,nosuid,nodev tmpfs $dir; done
printf 'AllowTcpForwarding no\nMaxSessions 1\n' >/etc/ssh/sshd_config.d/hardened.conf
systemctl restart ssh`)
}

func TestSystems(t *testing.T) {
	for name, s := range systems {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := lab.New(t, 2, s.System)
			h := l.Node(1)
			etcd := l.InstallEtcd(lab.Etcd{User: "etcd"})
			etcd.Put(h, "/registry/namespaces/kube-system", "0f0e0d0c-1111-2222-3333-444455556666")
			etcd.Put(h, object, precious)
			etcd.Backup(h)
			etcd.Kill()

			// A search that fails finds nothing too, so there must be something to find.
			pid := startOwn(h, "sleep", "exec sleep infinity <"+lab.CertDir+"/ca.pem")
			l.Node(2).Sh("chown root /var/lib/etcd/member/snap/db")
			read := readings(t, l)
			mentions(t, read["node1 users"], "PID "+pid+" sleep own.service "+lab.CertDir+"/ca.pem")
			mentions(t, read["node2 etcd_access"], "data /var/lib/etcd/member/snap/db")
			mentions(t, read["node1 etcd_objects"], "found 0f0e0d0c")
			if s.become != nil {
				l.All().Each(s.become)
				readsTheSame(t, read, readings(t, l))
			}
			h.Sh("systemctl stop own")
			mentions(t, l.Bastion.SSH(cmp.Or(h.Login.User, "root"), h, s.proof), s.shows...)

			rebuildsAndUndoes(t, l, etcd)
			cleansAndUndoes(t, l)
		})
	}
}

// ufw is written in Python, which heeds LANGUAGE even when LC_ALL is C.
func TestSystemsChineseUfw(t *testing.T) {
	l, etcd := prepared(t, 2)
	h := l.Node(2)
	h.Ufw()
	speakChinese(h)
	mentions(t, l.Bastion.SSH("root", h, "LC_ALL=C ufw status"), "状态")
	etcd.Start()
	etcd.WaitListening()
	opensAndCloses(t, l, etcd, h)
	expect(t, l, "net.firewall-etcd@node2", twoMembers).shows(nothingUnknown)
}

// A script stands in for awk: first one that is slow, as on a busy host, and then one that cannot run the search.
func TestSystemsSearchForUsersIsNeverCutShort(t *testing.T) {
	l, h := leftNode(t)
	harden(h)
	awkFirstDoes := func(command string) {
		h.WriteFile("/usr/local/bin/awk", "#!/bin/sh\ncase $* in *hosted*) "+command+" ;; esac\nexec mawk \"$@\"\n", 0o755)
	}
	awkFirstDoes("sleep 1.5") // bash gives up a read after TMOUT seconds, as if the input had ended
	pid := startOwn(h, "sleep", "exec sleep infinity >>/etc/kubernetes/file")
	mustSay(t, refuses(t, l, "cleanup"), "sleep (PID "+pid+", unit own.service) uses")
	awkFirstDoes("exit 2")
	mustSay(t, refuses(t, l, "cleanup"), "could not be told which programs")
}

// rebuildsAndUndoes takes a stopped cluster. Its repair reads the WAL and the database, copies and moves data, and edits settings.
func rebuildsAndUndoes(t *testing.T, l *lab.Lab, etcd *lab.EtcdCluster) {
	t.Helper()
	const state = "cd /var/lib/etcd; stat -c '%a %U %n' . /etc/etcd.env; cat /etc/etcd.env; find . -type f -exec cksum {} + | sort"
	l.Node(2).Sh("rm -r /var/lib/etcd/member")
	broken := l.All().Sh(state)
	noProbeFailed(t, expect(t, l, "etcd.stopped@node1", "etcd.member-data-lost@node2", twoMembers).shows(nothingUnknown).Snapshot)

	applied(t, l, 0, "fix", "--keep-data", "node1")
	hasItsData(t, l, etcd)
	noProbeFailed(t, expect(t, l, twoMembers).shows(nothingUnknown).Snapshot)

	undo(t, l)
	if now := l.All().Sh(state); !slices.Equal(now, broken) {
		t.Fatalf("before the repair:\n%s\nafter its undo:\n%s", broken, now)
	}
}

func cleansAndUndoes(t *testing.T, l *lab.Lab) {
	t.Helper()
	const state = "cksum /etc/hosts /etc/etcd.env /etc/ssl/etcd/ssl/* /etc/systemd/system/etcd.service; find /var/lib/etcd/ -type f -exec cksum {} + | sort"
	before := l.All().Sh(state)
	mustSay(t, said(cleanup(t, l, cleanupToken(t, l, "holds Kubernetes objects")...)), "MiB")
	l.All().Sh(allClear)
	undo(t, l)
	if now := l.All().Sh(state); !slices.Equal(now, before) {
		t.Fatalf("before the cleanup:\n%s\nafter its undo:\n%s", before, now)
	}
}
