package probes

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"doctor/internal/installer"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

// installerState lists what the installer has saved on the bastion about this cluster, and would use again.
func installerState(cluster *inventory.Cluster) snapshot.Probe {
	source, err := filepath.Abs(cluster.Source)
	if err != nil {
		return snapshot.Probe{Status: snapshot.Failed, Output: err.Error()}
	}
	var state []string
	switch installer.Of(cluster).Saves {
	case installer.WorkFolder:
		state = kubeKeyState(cluster, filepath.Join(filepath.Dir(source), "kubekey", "pki"))
	case installer.Clusterfile:
		state = sealosState(cluster)
	}
	output := []string{"inventory " + followed(source)}
	for _, name := range state {
		name = filepath.Join(followed(filepath.Dir(name)), filepath.Base(name))
		output = append(output, "state "+name)
		for _, sibling := range namesIn(filepath.Dir(name)) {
			if strings.HasPrefix(sibling, filepath.Base(name)+".doctor-") {
				output = append(output, "kept "+filepath.Join(filepath.Dir(name), sibling))
			}
		}
	}
	return snapshot.Probe{Status: snapshot.OK, Output: strings.Join(output, "\n")}
}

// kubeKeyState spares the certificates of a registry, which outlives the cluster, and those of other hosts' etcd.
func kubeKeyState(cluster *inventory.Cluster, pki string) []string {
	members := slices.DeleteFunc(namesIn(filepath.Join(pki, "etcd")), func(name string) bool { return !strings.HasPrefix(name, "member-") })
	ours := slices.ContainsFunc(cluster.Hosts, func(h inventory.Host) bool { return slices.Contains(members, "member-"+h.Name+".pem") })
	names := namesIn(pki)
	if len(names) == 0 || len(members) > 0 && !ours {
		return nil
	}
	if !slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, "registry") }) {
		return []string{pki}
	}
	var state []string
	for _, name := range names {
		if strings.HasPrefix(name, "etcd") && !strings.Contains(name, ".doctor-") {
			state = append(state, filepath.Join(pki, name))
		}
	}
	return state
}

// sealosState spares a saved cluster that has this one's name and none of its hosts: most are called "default".
func sealosState(cluster *inventory.Cluster) []string {
	dir := filepath.Join(cmp.Or(os.Getenv("SEALOS_RUNTIME_ROOT"), filepath.Join(os.Getenv("HOME"), ".sealos")), cluster.Name)
	if !filepath.IsAbs(dir) || filepath.Base(dir) != cluster.Name || len(namesIn(dir)) == 0 {
		return nil
	}
	saved, err := os.ReadFile(filepath.Join(dir, "Clusterfile"))
	named := func(h inventory.Host) bool {
		return regexp.MustCompile(`\b` + regexp.QuoteMeta(h.Address) + `\b`).Match(saved)
	}
	if !os.IsNotExist(err) && !slices.ContainsFunc(cluster.Hosts, named) {
		return nil
	}
	return []string{dir}
}

func namesIn(dir string) []string {
	entries, _ := os.ReadDir(dir) // what cannot be listed is left alone
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}

func followed(name string) string {
	resolved, _ := filepath.EvalSymlinks(name)
	return cmp.Or(resolved, name)
}
