package lab

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// hashLimit is the size above which a file is compared by its size and time instead of its content.
const hashLimit = 4 << 20

// loginTraces are written by any login, whatever it goes on to do.
var loginTraces = []string{"/var/log/journal", "/var/log/wtmp", "/var/log/btmp", "/var/log/lastlog", "/var/lib/sudo"}

// Files describes, by path, everything on a host that differs from the image.
type Files map[string]string

// Files records the content, mode and owner of all that has been written on the host, outside /run and /dev.
func (h *Host) Files() Files {
	h.lab.t.Helper()
	files := Files{}
	for _, root := range []string{filepath.Join(h.dir, "upper"), filepath.Join(h.dir, "disk")} {
		h.lab.check(filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil {
				files[strings.TrimPrefix(path, root)], err = describe(path, entry)
			}
			if errors.Is(err, fs.ErrNotExist) {
				return nil // a running service has just removed it
			}
			return err
		}))
	}
	return files
}

// ChangedFiles returns the paths that were made, changed or removed since before was recorded,
// less the traces of logging in and whatever is at or below an ignored path.
func (h *Host) ChangedFiles(before Files, ignored ...string) []string {
	h.lab.t.Helper()
	ignored = slices.Concat(ignored, loginTraces)
	after := h.Files()
	var changed []string
	for _, files := range []Files{before, after} {
		for path := range files {
			if before[path] == after[path] || filepath.Base(path) == ".sudo_as_admin_successful" ||
				slices.ContainsFunc(ignored, func(dir string) bool { return strings.HasPrefix(path+"/", dir+"/") }) {
				continue
			}
			// A write copies its parent directories up from the image, unchanged.
			if before[path] == "" && after[path] == h.lab.describeInImage(path) {
				continue
			}
			changed = append(changed, path)
		}
	}
	slices.Sort(changed)
	return slices.Compact(changed)
}

func (l *Lab) describeInImage(path string) string {
	path = filepath.Join(l.image[l.system.root()], path)
	info, err := os.Lstat(path)
	if err != nil {
		return ""
	}
	description, _ := describe(path, fs.FileInfoToDirEntry(info))
	return description
}

func describe(path string, entry fs.DirEntry) (string, error) {
	info, err := entry.Info()
	if err != nil {
		return "", err
	}
	description := info.Mode().String()
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		description += fmt.Sprintf(" %d:%d", stat.Uid, stat.Gid)
	}
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := os.Readlink(path)
		return description + " " + target, err
	case !info.Mode().IsRegular():
		return description, nil
	case info.Size() > hashLimit:
		return fmt.Sprintf("%s %d %s", description, info.Size(), info.ModTime()), nil
	default:
		content, err := os.ReadFile(path)
		return fmt.Sprintf("%s %x", description, sha256.Sum256(content)), err
	}
}
