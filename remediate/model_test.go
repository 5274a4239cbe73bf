package remediate

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

// A model of etcd hosts, from which snapshots are constructed and on which plans are played.

// lineage is one history of data. Two can share a cluster ID, as after a reinstall on the same addresses.
type lineage struct {
	name      string
	clusterID uint64
	objects   bool
	voters    []*modelHost
}

type modelHost struct {
	number                           int
	reachable, root, running         bool
	corrupt, unmounted, backup, node bool
	existing                         bool
	data                             *lineage // nil: no WAL
}

type world struct {
	hosts    []*modelHost
	lineages []*lineage
	version  string
}

func (h *modelHost) name() string    { return fmt.Sprintf("node%d", h.number) }
func (h *modelHost) address() string { return fmt.Sprintf("192.0.2.%d", 10+h.number) }
func (h *modelHost) peerURL() string { return "https://" + h.address() + ":2380" }

func (l *lineage) works() bool {
	return len(list.Where(l.voters, func(h *modelHost) bool { return h.running && h.data == l })) > len(l.voters)/2
}

func (w *world) host(name string) *modelHost {
	return w.hosts[slices.IndexFunc(w.hosts, func(h *modelHost) bool {
		return h.name() == name || h.peerURL() == name || facts.ID(h.number).String() == name
	})]
}

func (w *world) String() string {
	var parts []string
	for _, h := range w.hosts {
		data := "none"
		if h.data != nil {
			data = fmt.Sprintf("%s (id %d, objects %t, %d voters)", h.data.name, h.data.clusterID, h.data.objects, len(h.data.voters))
		}
		parts = append(parts, fmt.Sprintf("%+v data: %s", *h, data))
	}
	return strings.Join(parts, "\n")
}

func drawWorld(t *rapid.T) *world {
	oneIn := func(n int, label string) bool { return rapid.IntRange(1, n).Draw(t, label) == n }
	w := &world{version: rapid.SampledFrom([]string{"3.5.24", "3.3.12"}).Draw(t, "version")}
	for i := range rapid.IntRange(1, 5).Draw(t, "hosts") {
		w.hosts = append(w.hosts, &modelHost{number: i + 1})
	}
	first := &lineage{name: "first", clusterID: 100, objects: !oneIn(3, "first is empty"), voters: slices.Clone(w.hosts)}
	second := &lineage{name: "second", clusterID: rapid.SampledFrom([]uint64{100, 200}).Draw(t, "second ID"), objects: oneIn(2, "second has objects")}
	w.lineages = []*lineage{first, second}
	for _, h := range w.hosts {
		h.data = rapid.SampledFrom([]*lineage{first, first, first, second, nil}).Draw(t, "data")
		h.reachable, h.root, h.existing = !oneIn(12, "away"), !oneIn(20, "no sudo"), !oneIn(4, "state new")
		h.corrupt, h.unmounted = h.data != nil && oneIn(6, "corrupt"), h.data == nil && oneIn(8, "unmounted")
		h.running = h.data != nil && !h.corrupt && !oneIn(4, "stopped")
		h.backup, h.node = oneIn(10, "backup"), oneIn(10, "control plane")
		if h.data == second {
			second.voters = append(second.voters, h)
		}
	}
	if !first.objects && !second.objects {
		second.clusterID = 200 // or they would be the same in all that matters
	}
	// A cluster ID is a hash of the founding members, so only the same list gives the same one.
	if second.clusterID == first.clusterID || oneIn(2, "second lists all") {
		second.voters = slices.Clone(w.hosts)
	}
	if second.clusterID == first.clusterID && slices.ContainsFunc(w.hosts, func(h *modelHost) bool { return h.running && h.data == second }) {
		for _, h := range list.Where(w.hosts, func(h *modelHost) bool { return h.data == first }) {
			h.running = false // raft would not let the two run side by side
		}
	}
	return w
}

func (w *world) snapshot() *snapshot.Snapshot {
	s := &snapshot.Snapshot{Version: 1, Taken: time.Unix(1_800_000_000, 0), Cluster: inventory.Cluster{
		Name: "model", Installer: inventory.Kubespray,
		Etcd: inventory.Etcd{Deployment: inventory.EtcdSystemd, DataDir: "/var/lib/etcd", BinDir: "/usr/local/bin", ClientPort: 2379, PeerPort: 2380},
	}}
	for _, h := range w.hosts {
		s.Cluster.Hosts = append(s.Cluster.Hosts, inventory.Host{
			Name: h.name(), Address: h.address(), InternalAddress: h.address(), InternalAddressSet: true, Port: 22,
			Roles: []inventory.Role{inventory.RoleControlPlane, inventory.RoleEtcd},
		})
		found := snapshot.Host{Name: h.name(), Probes: map[string]snapshot.Probe{}}
		switch {
		case !h.reachable:
			found.LoginFailure = &snapshot.Failure{Kind: snapshot.Unreachable}
		case !h.root:
			found.SudoFailure = &snapshot.Failure{Kind: snapshot.SudoRefused}
		default:
			w.examine(h, found.Probes)
			addBasics(found.Probes, s.Taken, h.address())
		}
		s.Hosts = append(s.Hosts, found)
	}
	return s
}

// addBasics answers the probes that a model does not vary, but without which a host counts as not examined.
func addBasics(probes map[string]snapshot.Probe, now time.Time, address string) {
	for kind, output := range map[snapshot.Kind]string{
		facts.KindClock: fmt.Sprint(now.Unix()), facts.KindIdentity: "", facts.KindListeners: "", facts.KindAddresses: "2: eth0 inet " + address + "/24",
	} {
		if _, answered := probes[string(kind)]; !answered {
			probes[string(kind)] = snapshot.Probe{Status: snapshot.OK, Output: output}
		}
	}
}

func (w *world) examine(h *modelHost, probes map[string]snapshot.Probe) {
	say := func(kind snapshot.Kind, subject, format string, args ...any) {
		key := snapshot.Key(kind, subject)
		probes[key] = snapshot.Probe{Status: snapshot.OK, Output: probes[key].Output + fmt.Sprintf(format, args...)}
	}
	var listed []string
	members := w.hosts
	if h.data != nil {
		members = h.data.voters
	}
	for _, m := range members {
		listed = append(listed, m.name()+"="+m.peerURL())
	}
	env := fmt.Sprintf("ETCD_NAME=%s\nETCD_DATA_DIR=/var/lib/etcd\nETCD_INITIAL_ADVERTISE_PEER_URLS=%s\nETCD_INITIAL_CLUSTER=%s\nETCD_INITIAL_CLUSTER_STATE=%s\n",
		h.name(), h.peerURL(), strings.Join(listed, ","), map[bool]string{true: "existing", false: "new"}[h.existing])
	say(facts.KindFile, facts.EtcdEnvFile, "%s", env)
	say(facts.KindUnits, "", "Id=etcd.service\nLoadState=loaded\nUnitFileState=enabled\nEnvironmentFiles=/etc/etcd.env (ignore_errors=no)\nActiveState=%s\nMainPID=7",
		map[bool]string{true: "active", false: "inactive"}[h.running || h.corrupt])
	for _, kind := range []snapshot.Kind{facts.KindProcesses, facts.KindMounts, facts.KindCopies} {
		say(kind, "", "")
	}
	probes[snapshot.Key(facts.KindRecords, facts.RecordDir)] = snapshot.Probe{Status: snapshot.Absent}
	for _, file := range []string{facts.EtcdManifest, facts.APIServerManifest, facts.AdminKubeconfig} {
		say(facts.KindPaths, "install", "absent||||||%s\n", file)
	}
	say(facts.KindPaths, "install", "regular file|1|755|root|root|0|/usr/local/bin/etcdctl\n%s|%s\n",
		map[bool]string{true: "regular file|1|600|root|root|0", false: "absent|||||"}[h.node], facts.KubeletKubeconfig)
	if h.unmounted {
		say(facts.KindFile, facts.FstabFile, "/dev/sdb /var/lib/etcd ext4 defaults 0 0")
	}
	if h.backup {
		say(facts.KindCopies, "", "yes regular file|9000|600|root|root|0|/var/backups/snapshot.db")
	}
	say(facts.KindJournal, facts.EtcdUnit, "2027-01-15T07:00:00+0000 host etcd[7]: etcd Version: %s\n", w.version)
	if h.corrupt {
		say(facts.KindJournal, facts.EtcdUnit, "2027-01-15T07:00:00+0000 host etcd[7]: walpb: crc mismatch\n2027-01-15T07:00:00+0000 host systemd[1]: Main process exited\n")
	}
	say(facts.KindEtcdData, "/var/lib/etcd", "real /var/lib/etcd\n")
	switch {
	case h.data == nil || !h.data.objects:
		say(facts.KindEtcdObjects, "/var/lib/etcd", "none")
	default:
		say(facts.KindEtcdObjects, "/var/lib/etcd", "found uid-of-%s", h.data.name)
	}
	if h.data == nil {
		return
	}
	say(facts.KindEtcdData, "/var/lib/etcd", "directory|1|700|root|root|0|/var/lib/etcd/member\nregular file|9|600|root|root|0|/var/lib/etcd/member/snap/db\nregular file|9|600|root|root|0|/var/lib/etcd/member/wal/0.wal\nheader %x\n", walHeader(h))
	if !h.running {
		return
	}
	say(facts.KindProcesses, "", "pid 7\nstat 7 (etcd) S%s\narg etcd\n%s", strings.Repeat(" 0", 20), "env "+strings.ReplaceAll(env, "\n", "\nenv "))
	say(facts.KindEtcdctl, "status", `[{"Status":{"header":{"cluster_id":%d,"member_id":%d,"revision":%d},"version":%q,"leader":%d}}]`,
		h.data.clusterID, h.number, map[bool]int{true: 500, false: 1}[h.data.objects], w.version, map[bool]int{true: 1}[h.data.works()])
	type entry struct {
		ID                   int
		Name                 string
		PeerURLs, ClientURLs []string
	}
	var entries []entry
	for _, m := range members {
		entries = append(entries, entry{m.number, m.name(), []string{m.peerURL()}, []string{"https://" + m.address() + ":2379"}})
	}
	encoded, _ := json.Marshal(entries)
	say(facts.KindEtcdPeer, "members", "%s", encoded)
}

func walHeader(h *modelHost) []byte {
	ids := binary.AppendUvarint([]byte{0x08, byte(h.number), 0x10}, h.data.clusterID)
	record := append([]byte{0x08, 1, 0x1a, byte(len(ids))}, ids...)
	return append(binary.LittleEndian.AppendUint64(nil, uint64(len(record))), record...)
}
