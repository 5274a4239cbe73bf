package lab

import (
	"cmp"
	_ "embed"
	"os"
	"strings"
	"sync"
)

//go:embed image/build.sh
var buildScript string

func cacheDir() string { return cmp.Or(os.Getenv("DOCTOR_LAB_CACHE"), "/var/cache/doctor-lab") }

// builtParts asks the build script, which alone knows how a part's directory is named.
var builtParts = sync.OnceValues(func() (map[string]string, error) {
	list, err := run("", "bash", "-c", buildScript, "build.sh", "--list")
	if err != nil {
		return nil, err
	}
	parts := map[string]string{}
	for line := range strings.SplitSeq(list, "\n") {
		part, dir, _ := strings.Cut(line, " ")
		if _, err := os.Stat(dir); err == nil {
			parts[part] = dir
		}
	}
	return parts, nil
})

// need fails the test unless these parts of the image are built.
func (l *Lab) need(parts ...string) {
	l.t.Helper()
	for _, part := range parts {
		if l.image[part] == "" {
			l.t.Fatalf("the lab image in %s has no %s: run `make lab-image`", cacheDir(), part)
		}
	}
}
