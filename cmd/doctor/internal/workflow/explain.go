package workflow

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"doctor/cmd/doctor/internal/explain"
	"doctor/diagnose"
	"doctor/internal/redact"
	"doctor/internal/text"
)

// ReadLog reads the log at path, or stdin if the path is "-".
func ReadLog(path string, stdin io.Reader) (*explain.Log, error) {
	name, in := "stdin", stdin
	unreadable := func(err error) error {
		named := text.Errorf("cannot read the log %s: %s", "无法读取日志 %s：%s", name, FileProblem(err))
		if worded, ok := errors.AsType[*text.Error](err); ok {
			named.Hint = worded.Hint
		}
		return named
	}
	if path != "-" {
		name = path
		file, err := os.Open(path)
		if err != nil {
			return nil, unreadable(err)
		}
		defer file.Close()
		in = file
	}
	log, err := explain.Read(filepath.Base(name), in)
	if err != nil {
		return nil, unreadable(err)
	}
	return log, nil
}

// Explain ranks the causes that can be behind a log. The result has no snapshot.
func Explain(log *explain.Log) Diagnosis { return Diagnosis{Report: log.Report(redact.New())} }

// Explain also masks the passwords of the session's hosts.
func (s *Session) Explain(log *explain.Log) Diagnosis {
	var passwords, names []string
	for _, host := range s.cluster.Hosts {
		passwords = append(passwords, string(host.Login.Password), string(host.Login.SudoPassword))
		names = append(names, host.Name, host.User)
	}
	return Diagnosis{Report: log.Report(redact.New(passwords...).Sparing(names...))}
}

// Confirming says which causes of a log's report the diagnosis bears out.
func (d Diagnosis) Confirming(logged *diagnose.Report) Diagnosis {
	return Diagnosis{d.Snapshot, explain.Confirm(logged, d.Report)}
}
