package workflow

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"reflect"
	"syscall"

	"doctor/examples"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// Replay diagnoses a saved snapshot.
func Replay(path string) (Diagnosis, error) {
	file, err := os.Open(path)
	if err != nil {
		return Diagnosis{}, text.Errorf("cannot read %s: %s", "无法读取 %s：%s", path, FileProblem(err)).
			WithHint(text.Of("--from takes a file that --save wrote.", "--from 需要由 --save 生成的文件。"))
	}
	defer file.Close()
	return replay(path, file)
}

// Demo diagnoses one of the recorded failures.
func Demo(name string) (Diagnosis, error) {
	file, err := examples.Open(name)
	if err != nil {
		return Diagnosis{}, text.Errorf("no recorded failure is called %q", "没有名为 %q 的故障记录", name).
			WithHint(text.Of("Choose one of: %s", "可选：%s", text.List(examples.Names())))
	}
	defer file.Close()
	return replay(name, file)
}

func replay(name string, r io.Reader) (Diagnosis, error) {
	s, err := snapshot.Read(r)
	if err != nil {
		named := text.Errorf("%s: %s", "%s：%s", name, err)
		if worded, ok := errors.AsType[*text.Error](err); ok {
			named.Hint = worded.Hint
		}
		return Diagnosis{}, named
	}
	return maskedDiagnosisOf(s), nil
}

// maskedDiagnosisOf is the diagnosis of redacted(s). That is nearly always s itself, so the rules need not wait to find out.
func maskedDiagnosisOf(s *snapshot.Snapshot) Diagnosis {
	early := make(chan Diagnosis, 1)
	go func() { early <- diagnosisOf(s) }()
	if masked := redacted(s); !reflect.DeepEqual(masked, s) {
		return diagnosisOf(masked)
	}
	return <-early
}

// FileProblem words a file system's error, without the path.
func FileProblem(err error) text.Text {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return text.Of("no such file or directory", "文件或目录不存在")
	case errors.Is(err, fs.ErrPermission):
		return text.Of("permission denied", "没有权限")
	case errors.Is(err, syscall.ENOSPC):
		return text.Of("the disk is full", "磁盘已满")
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return text.FromError(err)
}
