package workflow

import (
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// CheckSave tells, before any host is probed, whether Save would refuse path.
func CheckSave(path string) error {
	draft, _, err := newDraft(path)
	if err != nil {
		return err
	}
	return cannotSave(path, errors.Join(draft.Close(), os.Remove(draft.Name())))
}

// Save writes a snapshot that only its owner can read, compressed if path ends
// in .gz. The file appears whole or not at all, and replaces nothing but an
// earlier snapshot or an empty file: a slip must not cost the inventory or a key.
func Save(path string, s *snapshot.Snapshot) error {
	draft, target, err := newDraft(path)
	if err != nil {
		return err
	}
	err = errors.Join(encode(draft, redacted(s), strings.HasSuffix(path, ".gz")), draft.Sync(), draft.Close())
	if err == nil {
		err = os.Rename(draft.Name(), target)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return cannotSave(path, err)
}

func encode(w io.Writer, s *snapshot.Snapshot, compress bool) error {
	if !compress {
		return s.Write(w)
	}
	zipped := gzip.NewWriter(w)
	return errors.Join(s.Write(zipped), zipped.Close())
}

// newDraft creates a file of mode 0600 beside the target, which is path with its links followed.
func newDraft(path string) (draft *os.File, target string, err error) {
	target = path
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, "", cannotSave(path, err)
	case !info.Mode().IsRegular() || info.Size() > 0 && !isSnapshot(path):
		return nil, "", cannotSave(path, text.Errorf("it exists and is not a snapshot, so it will not be overwritten", "该路径已存在且不是快照，因此不会覆盖"))
	default:
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return nil, "", cannotSave(path, err)
		}
	}
	draft, err = os.CreateTemp(filepath.Dir(target), ".doctor-*")
	return draft, target, cannotSave(path, err)
}

func isSnapshot(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	_, err = snapshot.Read(file)
	return err == nil
}

func cannotSave(path string, err error) error {
	if err == nil {
		return nil
	}
	return text.Errorf("cannot save to %s: %s", "无法保存到 %s：%s", path, FileProblem(err)).
		WithHint(text.Of("Give --save a new file name, in a directory that you can write to.", "请为 --save 指定一个新文件名，且所在目录可写。"))
}
