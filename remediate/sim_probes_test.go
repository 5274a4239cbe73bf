package remediate

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"doctor/internal/facts"
	"doctor/internal/facts/leftovers"
	"doctor/internal/list"
	"doctor/inventory"
	"doctor/probes/snapshot"
	"doctor/remediate/internal/action"
)

// What the simulation's hosts print when they are examined.

func (w *simWorld) Look(_ context.Context, hosts []string) *snapshot.Snapshot {
	return w.examine(hosts, true)
}

// examine leaves out, with onlyEtcd, what the look before a step does.
func (w *simWorld) examine(hosts []string, onlyEtcd bool) *snapshot.Snapshot {
	s := &snapshot.Snapshot{Version: 1, Taken: time.Unix(1_800_000_000+int64(w.next()), 0), Cluster: inventory.Cluster{
		Name: "model", Installer: inventory.Kubespray,
		Etcd: inventory.Etcd{Deployment: inventory.EtcdSystemd, DataDir: simDataDir, BinDir: "/usr/local/bin", ClientPort: 2379, PeerPort: 2380},
	}}
	for _, h := range w.hosts[:w.listed] {
		s.Cluster.Hosts = append(s.Cluster.Hosts, inventory.Host{
			Name: h.String(), Address: h.address(), InternalAddress: h.address(), InternalAddressSet: true, Port: 22,
			Roles: []inventory.Role{inventory.RoleControlPlane, inventory.RoleEtcd},
		})
		found := simFindings{snapshot.Host{Name: h.String(), Probes: map[string]snapshot.Probe{}}}
		switch {
		case hosts != nil && !slices.Contains(hosts, h.String()):
			found.Skipped = true
		case !w.visible(h):
			found.LoginFailure = &snapshot.Failure{Kind: snapshot.Unreachable}
		default:
			found.machine(h)
			found.unit(h, w.version)
			found.data(h)
			found.history(w, h)
			found.member(h, w.version)
			found.dials(w, h)
			addBasics(found.Probes, s.Taken, h.address())
			if !onlyEtcd {
				found.records(h)
				found.copies(h)
			}
		}
		s.Hosts = append(s.Hosts, found.Host)
	}
	return s
}

type simFindings struct{ snapshot.Host }

func (f *simFindings) say(kind snapshot.Kind, subject, format string, args ...any) {
	key := snapshot.Key(kind, subject)
	f.Probes[key] = snapshot.Probe{Status: snapshot.OK, Output: f.Probes[key].Output + fmt.Sprintf(format, args...)}
}

func (f *simFindings) machine(h *simHost) {
	for _, kind := range []snapshot.Kind{facts.KindProcesses, facts.KindMounts, leftovers.KindLeftovers, leftovers.KindPods} {
		f.say(kind, "", "")
	}
	f.say(facts.KindUnits, leftovers.CleanupSubject, "")
	f.say(facts.KindPaths, "install", "regular file|1|755|root|root|0|/usr/local/bin/etcdctl\n")
	for _, file := range []string{facts.EtcdManifest, facts.APIServerManifest, facts.AdminKubeconfig, facts.KubeletKubeconfig, facts.HostsFile, facts.EtcdEnvFile, simUnitFile} {
		if h.has(file) {
			f.say(facts.KindPaths, "install", "regular file|1|644|root|root|0|%s\n", file)
			f.say(leftovers.KindLeftovers, "", "file %s\n", file)
		} else {
			f.say(facts.KindPaths, "install", "absent||||||%s\n", file)
		}
	}
}

func (h *simHost) variables() []string {
	variables := []string{"ETCD_NAME=" + h.String(), "ETCD_DATA_DIR=" + simDataDir, "ETCD_INITIAL_ADVERTISE_PEER_URLS=" + h.peerURL(),
		"ETCD_LISTEN_PEER_URLS=" + h.peerURL(), "ETCD_LISTEN_CLIENT_URLS=https://" + h.address() + ":2379", "ETCD_ADVERTISE_CLIENT_URLS=https://" + h.address() + ":2379"}
	for _, name := range slices.Sorted(maps.Keys(h.env)) {
		variables = append(variables, "ETCD_"+strings.ToUpper(strings.ReplaceAll(name, "-", "_"))+"="+h.env[name])
	}
	return variables
}

func (f *simFindings) unit(h *simHost, version string) {
	if h.has(facts.EtcdEnvFile) {
		f.say(facts.KindFile, facts.EtcdEnvFile, "%s\n", strings.Join(h.variables(), "\n"))
	}
	if !h.has(simUnitFile) {
		f.say(facts.KindUnits, "", "Id=etcd.service\nLoadState=not-found\nActiveState=inactive")
		return
	}
	state := "inactive"
	const logged = "2027-01-15T07:00:00+0000 host "
	f.say(facts.KindJournal, facts.EtcdUnit, logged+"etcd[7]: etcd Version: %s\n", version)
	switch {
	case h.running:
		state = "active\nMainPID=7"
		f.say(facts.KindProcesses, "", "pid 7\nstat 7 (etcd) S%s\narg etcd\nenv %s\n", strings.Repeat(" 0", 20), strings.Join(h.variables(), "\nenv "))
	case h.wanted:
		state = "activating\nSubState=auto-restart\nResult=exit-code"
		f.say(facts.KindJournal, facts.EtcdUnit, logged+"etcd[7]: %s\n"+logged+"systemd[1]: Main process exited\n", h.lastWords)
	}
	f.say(facts.KindUnits, "", "Id=etcd.service\nLoadState=loaded\nUnitFileState=%s\nEnvironmentFiles=/etc/etcd.env (ignore_errors=no)\nActiveState=%s",
		map[bool]string{true: "enabled", false: "disabled"}[h.enabled], state)
}

// plans returns the numbers of the host's records.
func (h *simHost) plans() []int {
	var numbers []int
	for file := range h.files {
		if number, err := strconv.Atoi(path.Base(path.Dir(file))); err == nil && path.Base(file) == "plan.json" {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return numbers
}

func (h *simHost) progressChecksum() string {
	size := 0
	for _, number := range h.plans() {
		size += len(h.files[action.RecordPath(number, "progress")])
	}
	return fmt.Sprint("1 ", size) // progress only grows
}

func (f *simFindings) records(h *simHost) {
	f.say(facts.KindRecords, facts.RecordDir, "checksum %s\n", h.progressChecksum())
	numbers := h.plans()
	for _, number := range numbers[max(0, len(numbers)-5):] {
		f.say(facts.KindRecords, facts.RecordDir, "record %d\nplan %s%s\n", number,
			h.files[action.RecordPath(number, "plan.json")], strings.ReplaceAll(h.files[action.RecordPath(number, "progress")], "\n", "\nmark "))
	}
}

// copies returns the paths of the data outside the member's directory, less a cleanup's.
func (h *simHost) copies() []string {
	return list.Where(slices.Sorted(maps.Keys(h.data)), func(name string) bool { return name != simTree && !strings.Contains(name, ".doctor-cleanup-") })
}

func (f *simFindings) copies(h *simHost) {
	f.say(facts.KindCopies, "", "")
	for _, name := range h.copies() {
		d := h.data[name]
		if !strings.HasSuffix(name, ".db") {
			name += "/snap/db"
		}
		f.say(facts.KindCopies, "", "%s regular file|9000|600|root|root|0|%s\n", map[bool]string{true: "yes", false: "no"}[underRegistry(d.held())], name)
		f.say(facts.KindEtcdBackup, name, "%skubernetes %s\n", d.describeDatabase(), d.kubernetesID())
	}
}

func (f *simFindings) data(h *simHost) {
	f.say(facts.KindEtcdData, simDataDir, "real %s\n", simDataDir)
	d := h.member()
	if d == nil {
		f.say(facts.KindEtcdObjects, simDataDir, "none")
		return
	}
	ids := binary.AppendUvarint(append(binary.AppendUvarint([]byte{0x08}, d.self), 0x10), d.cluster)
	metadata := append([]byte{0x08, 1, 0x1a, byte(len(ids))}, ids...)
	f.say(facts.KindEtcdData, simDataDir, "directory|1|700|root|root|0|%[1]s\nregular file|9000|600|root|root|0|%[1]s/snap/db\nregular file|9|600|root|root|0|%[1]s/wal/0.wal\nheader %[2]x\n",
		simTree, append(binary.LittleEndian.AppendUint64(nil, uint64(len(metadata))), metadata...))
	switch {
	case d.kubernetesID() != "":
		f.say(facts.KindEtcdObjects, simDataDir, "found %s\n", d.kubernetesID())
	case underRegistry(d.held()) && h.leader == nil: // the WAL is searched too
		f.say(facts.KindEtcdObjects, simDataDir, "found \n")
	default:
		f.say(facts.KindEtcdObjects, simDataDir, "none")
		return
	}
	if h.leader == nil {
		for _, p := range d.peers() {
			f.say(facts.KindEtcdObjects, simDataDir, "%d\n", p.id)
		}
	}
}

func (f *simFindings) member(h *simHost, version string) {
	if !h.running {
		return
	}
	type listed struct {
		ID                   uint64
		Name                 string
		PeerURLs, ClientURLs []string
		IsLearner            bool
	}
	d := h.member()
	var list []listed
	for _, p := range d.peers() {
		entry := listed{ID: p.id, PeerURLs: []string{p.host.peerURL()}, IsLearner: p.learner}
		if p.named {
			entry.Name = p.host.String()
		}
		if p.published {
			entry.ClientURLs = []string{"https://" + p.host.address() + ":2379"}
		}
		list = append(list, entry)
	}
	encoded, _ := json.Marshal(list)
	f.say(facts.KindEtcdPeer, "members", "X-Etcd-Cluster-ID: %x\n%s", d.cluster, encoded)
	if !h.ready {
		return
	}
	var leader uint64
	if h.leader != nil {
		leader = h.leader.member().self
	}
	f.say(facts.KindEtcdctl, "status", `[{"Status":{"header":{"cluster_id":%d,"member_id":%d,"revision":%d},"version":%q,"leader":%d,"isLearner":%t,"raftIndex":%d,"raftTerm":%d}}]`,
		d.cluster, d.self, d.revision(), version, leader, d.isLearner(), d.commit, d.term)
}

func (f *simFindings) dials(w *simWorld, h *simHost) {
	for _, other := range w.hosts {
		known := other.number <= w.listed || h.leader == nil && slices.Contains(w.configured(h), other)
		if h.running && !known {
			_, known = h.member().peerOn(other)
		}
		dial := snapshot.Dial{Address: other.address() + ":2380", Result: snapshot.Refused}
		switch {
		case !known:
			continue
		case !h.reaches(other):
			dial.Result = snapshot.NoAnswer
		case other.running:
			dial.Result, dial.Handshake = snapshot.Open, snapshot.Answered
		}
		f.Dials = append(f.Dials, dial)
	}
	if h.running {
		handshake := map[bool]snapshot.Handshake{true: snapshot.Answered, false: snapshot.Hung}[h.ready]
		f.Dials = append(f.Dials, snapshot.Dial{Address: h.address() + ":2379", Result: snapshot.Open, Handshake: handshake})
	}
}
