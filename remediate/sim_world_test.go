package remediate

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"doctor/internal/facts"
	"doctor/internal/facts/leftovers"
	"doctor/internal/list"
)

const (
	simDataDir  = "/var/lib/etcd"
	simTree     = simDataDir + "/member"
	simBackup   = "/var/backups/etcd-1/snapshot.db"
	simUnitFile = leftovers.UnitDir + "/" + facts.EtcdUnit
)

type simHost struct {
	number int
	// side is its part of a partition. hidden is set if the bastion cannot reach it.
	side        int
	off, hidden bool
	boots       int

	files map[string]string
	data  map[string]*simData // by the path of a member directory or of a backup
	env   map[string]string   // by flag

	// wanted is set while systemd keeps starting etcd, and ready once this process has seen a quorum.
	enabled, wanted, running, ready bool
	lastWords                       string
	leader                          *simHost
}

func (h *simHost) String() string   { return fmt.Sprintf("node%d", h.number) }
func (h *simHost) address() string  { return fmt.Sprintf("192.0.2.%d", 10+h.number) }
func (h *simHost) peerURL() string  { return "https://" + h.address() + ":2380" }
func (h *simHost) member() *simData { return h.data[simTree] }

func (h *simHost) reaches(other *simHost) bool { return !h.off && !other.off && h.side == other.side }

func (h *simHost) installed() bool { return h.has(facts.EtcdEnvFile) && h.has(simUnitFile) }

func (h *simHost) exit(lastWords string) {
	h.running, h.ready, h.leader, h.lastWords = false, false, nil, lastWords
}

func (h *simHost) halt() {
	h.wanted = false
	h.exit("")
}

func (h *simHost) has(name string) bool {
	for file := range h.files {
		if facts.Within(file, name) {
			return true
		}
	}
	return len(h.dataIn(name)) > 0 || h.database(name) != nil
}

func (h *simHost) dataIn(dir string) []*simData {
	var found []*simData
	for name, d := range h.data {
		if facts.Within(name, dir) {
			found = append(found, d)
		}
	}
	return found
}

// database returns the data whose database is the file.
func (h *simHost) database(file string) *simData { return h.data[strings.TrimSuffix(file, "/snap/db")] }

func (h *simHost) rename(from, to string) {
	renameKeys(h.files, from, to)
	renameKeys(h.data, from, to)
}

func renameKeys[T any](byPath map[string]T, from, to string) {
	for _, name := range slices.Collect(maps.Keys(byPath)) {
		if facts.Within(name, from) {
			byPath[path.Join(to, strings.TrimPrefix(name, from))] = byPath[name]
			delete(byPath, name)
		}
	}
}

// simWorld is the hosts, and what the laws need to know of their past.
type simWorld struct {
	// mu is for the shells, which doctor uses side by side.
	mu      sync.Mutex
	hosts   []*simHost
	listed  int // the file has that many of the hosts
	version string
	serial  int

	// acknowledged holds the writes that a client was told are stored.
	acknowledged map[int]bool
	// recorded is how things stood when each plan was first applied, by its seal.
	recorded map[string]simMoment
	run      *simRun
	last     simCommand

	story      []string
	violations []simViolation
	seen       map[string]int
}

// newSimWorld returns a cluster that serves, and holds nothing yet.
func newSimWorld(size int, version string, registry bool) *simWorld {
	w := &simWorld{listed: size, version: version, acknowledged: map[int]bool{}, recorded: map[string]simMoment{}, seen: map[string]int{}}
	for i := range size {
		w.hosts = append(w.hosts, &simHost{
			number: i + 1, enabled: true, wanted: true,
			files: map[string]string{facts.EtcdEnvFile: "", simUnitFile: ""}, data: map[string]*simData{},
		})
	}
	for _, h := range w.hosts {
		h.env = map[string]string{"initial-cluster": initialClusterOf(w.hosts), "initial-cluster-state": "existing", "initial-cluster-token": "k8s"}
		h.data[simTree] = foundedData(h, w.hosts, "k8s")
		h.member().registry = registry
	}
	w.tell("%d members of etcd %s, keys under /registry: %t", size, version, registry)
	w.settle()
	return w
}

func initialClusterOf(hosts []*simHost) string {
	var parts []string
	for _, h := range hosts {
		parts = append(parts, h.String()+"="+h.peerURL())
	}
	return strings.Join(parts, ",")
}

func (w *simWorld) configured(h *simHost) []*simHost {
	return list.Where(w.hosts, func(other *simHost) bool { return strings.Contains(h.env["initial-cluster"], other.peerURL()) })
}

func (w *simWorld) host(name string) *simHost {
	return w.hosts[slices.IndexFunc(w.hosts, func(h *simHost) bool { return h.String() == name || h.peerURL() == name || h.address() == name })]
}

// visible reports whether doctor can examine the host.
func (w *simWorld) visible(h *simHost) bool { return h.number <= w.listed && !h.off && !h.hidden }

func (w *simWorld) hasLearners() bool { return w.version >= "3.4" }

func (w *simWorld) next() int {
	w.serial++
	return w.serial
}

func (w *simWorld) tell(format string, args ...any) {
	w.story = append(w.story, fmt.Sprintf(format, args...))
}

func (w *simWorld) String() string {
	var parts []string
	for _, h := range w.hosts {
		state := "stopped"
		switch {
		case h.off:
			state = "off"
		case h.leader != nil:
			state = "led by " + h.leader.String()
		case h.running:
			state = "leaderless"
		case h.wanted:
			state = "failing"
		}
		if d := h.member(); d != nil {
			var ids []int
			for _, write := range d.held() {
				ids = append(ids, write.id)
			}
			state += fmt.Sprintf(" %.4s/%.4s of %d, log %d/%d/%d, %v", facts.ID(d.cluster), facts.ID(d.self), len(d.voters()), d.applied, d.commit, len(d.log), ids)
		}
		parts = append(parts, fmt.Sprintf("%s %s", h, state))
	}
	return strings.Join(parts, "; ")
}
