package facts

import (
	"path"
	"slices"
	"strings"

	"doctor/internal/text"
)

// Mount is a line of /proc/mounts or /etc/fstab.
type Mount struct{ Device, Point, Type, Options string }

// Mounts returns what is mounted, less the kernel's own file systems and those of containers.
func (h *Host) Mounts() []Mount { return ParseMounts(h.Output(KindMounts, "")) }

// MissingMount is a disk that the host is set up to mount, and has not.
type MissingMount struct{ Point, Source, Text string }

// AtBoot reports whether fstab has the disk mounted at every boot.
func (m MissingMount) AtBoot() bool {
	return m.Source == FstabFile && !strings.Contains(m.Text, "noauto")
}

// MissingMounts returns those that would hold any of the paths, or lie below one.
func (h *Host) MissingMounts(paths ...string) []MissingMount {
	if !h.Knows(KindMounts) {
		return nil
	}
	var wanted []MissingMount
	for _, entry := range ParseMounts(h.File(FstabFile)) {
		wanted = append(wanted, MissingMount{entry.Point, FstabFile, entry.Device + " " + entry.Point + " " + entry.Type + " " + entry.Options})
	}
	for line := range text.Lines(h.Output(KindMountUnits, "")) {
		unit, point, _ := strings.Cut(line, ":Where=")
		wanted = append(wanted, MissingMount{path.Clean(point), unit, "Where=" + point})
	}
	mounts := h.Mounts()
	return slices.DeleteFunc(wanted, func(w MissingMount) bool {
		concerned := slices.ContainsFunc(paths, func(name string) bool { return name != "" && (Within(name, w.Point) || Within(w.Point, name)) })
		return w.Point == "/" || !concerned || slices.ContainsFunc(mounts, func(m Mount) bool { return m.Point == w.Point })
	})
}

// MountEscapes undoes the kernel's escapes in a path.
var MountEscapes = strings.NewReplacer(`\040`, " ", `\011`, "\t", `\134`, `\`)

// ParseMounts reads /proc/mounts or fstab.
func ParseMounts(table string) []Mount {
	var mounts []Mount
	for line := range text.Lines(table) {
		if fields := append(strings.Fields(line), ""); len(fields) >= 4 && !strings.HasPrefix(line, "#") {
			mounts = append(mounts, Mount{Device: fields[0], Point: path.Clean(MountEscapes.Replace(fields[1])), Type: fields[2], Options: fields[3]})
		}
	}
	return mounts
}
