package probes

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"doctor/internal/installer"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

// installerVerbs are the subcommands that change hosts.
var installerVerbs = map[string][]string{
	"kk":     {"create", "add", "delete", "upgrade", "init", "run", "apply", "certs"},
	"sealos": {"run", "apply", "add", "delete", "reset"},
}

// runningInstallers lists, as probe_installers does, those on the bastion that work on this cluster. macOS has no /proc, and shows none.
func runningInstallers(proc string, cluster *inventory.Cluster) snapshot.Probe {
	var found []string
	for _, pid := range namesIn(proc) {
		dir := filepath.Join(proc, pid)
		if strings.Trim(pid, "0123456789") != "" {
			continue
		}
		if command := installerCommand(dir, cluster); command != "" && namespaceDepth(dir) == namespaceDepth(filepath.Join(proc, "self")) {
			found = append(found, pid+" "+command)
		}
	}
	return snapshot.Probe{Status: snapshot.OK, Output: strings.Join(found, "\n")}
}

func installerCommand(dir string, cluster *inventory.Cluster) string {
	program := strings.TrimSpace(procFile(dir, "comm"))
	verbs, hasVerbs := installerVerbs[program]
	if !hasVerbs && program != "ansible-playboo" && !strings.Contains(program, "python") {
		return ""
	}
	args := strings.Split(procFile(dir, "cmdline"), "\x00")
	ours := slices.ContainsFunc(args, func(arg string) bool { return namesInventory(dir, arg, cluster.Source, !hasVerbs) })
	if program == "sealos" {
		ours = installer.Of(cluster).Saves == installer.Clusterfile
	}
	for i, arg := range args {
		if ours && slices.Contains(verbs, arg) {
			return program + " " + arg
		} else if ours && i < 3 && filepath.Base(arg) == "ansible-playbook" {
			return "ansible-playbook"
		}
	}
	return ""
}

// namesInventory reports whether a process's argument is the file. Ansible takes the file's folder as well.
func namesInventory(dir, arg, source string, orFolder bool) bool {
	if _, value, joined := strings.Cut(arg, "="); joined && strings.HasPrefix(arg, "-") {
		arg = value
	} else if strings.HasPrefix(arg, "-i") || strings.HasPrefix(arg, "-f") {
		arg = arg[2:]
	}
	if arg == "" || source == "" {
		return false
	}
	if !filepath.IsAbs(arg) {
		cwd, err := os.Readlink(filepath.Join(dir, "cwd"))
		if err != nil { // as under sudo: the name is all there is to go by
			return filepath.Base(arg) == filepath.Base(source)
		}
		arg = filepath.Join(cwd, arg)
	}
	return sameFile(arg, source) || orFolder && (sameFile(arg, filepath.Dir(source)) || sameFile(filepath.Dir(arg), source))
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// namespaceDepth tells a container's process from the machine's own. Unlike ns/pid, any user may read it.
func namespaceDepth(dir string) int {
	_, rest, _ := strings.Cut(procFile(dir, "status"), "\nNSpid:")
	pids, _, _ := strings.Cut(rest, "\n")
	return len(strings.Fields(pids))
}

func procFile(dir, name string) string {
	content, _ := os.ReadFile(filepath.Join(dir, name)) // the process may have ended
	return string(content)
}
