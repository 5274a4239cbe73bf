package diagnose

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"doctor/probes/snapshot"
)

func TestCatalogueIsWellFormed(t *testing.T) {
	ids := map[effect]bool{}
	for _, c := range catalogue {
		if ids[effect(c.id)] || familyRank(c.id) < 0 {
			t.Errorf("%s: its ID is taken, or its family unknown", c.id)
		}
		ids[effect(c.id)] = true
		if c.title.IsZero() || c.explanation.IsZero() || c.advice.IsZero() || c.check == nil {
			t.Errorf("%s lacks a title, an explanation, advice or a rule", c.id)
		}
	}
	for _, c := range catalogue {
		for _, l := range c.follows {
			if isID := !slices.Contains([]rune(l.effect), ' '); isID && !ids[l.effect] {
				t.Errorf("%s follows %s, which is no cause", c.id, l.effect)
			}
		}
	}
}

// A snapshot from an older release, or from a host that fell silent, lacks probes. That must never make an error.
func TestAMissingProbeMakesNoErrorOnASoundCluster(t *testing.T) {
	for name, want := range recordings(t) {
		if len(want) > 0 {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := recording(t, name)
			for _, host := range s.Hosts[:1] {
				for key, probe := range host.Probes {
					host.Probes[key] = snapshot.Probe{Status: snapshot.TimedOut}
					report := Diagnose(s)
					hadAnotherWay := key == "etcd_peer members" && host.Probes["etcdctl members"].Status == snapshot.OK
					if slices.ContainsFunc(report.Findings, Finding.IsRoot) || len(report.Unknown) == 0 && !hadAnotherWay {
						t.Errorf("without %q: %d unknown, first finding %+v", key, len(report.Unknown), append(report.Findings, Finding{})[0].Key)
					}
					host.Probes[key] = probe
				}
			}
		})
	}
}

// A misspelt ID would compile, and only leave a symptom without its cause.
func TestRulesNameOnlyCausesThatExist(t *testing.T) {
	files, err := filepath.Glob("*.go")
	if err != nil {
		t.Fatal(err)
	}
	count := 0
	for _, name := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok || !takesEffects.MatchString(types.ExprString(call.Fun)) {
				continue
			}
			for _, argument := range call.Args {
				if id, err := strconv.Unquote(types.ExprString(argument)); err == nil {
					count++
					if !slices.ContainsFunc(catalogue, func(c *cause) bool { return c.id == id }) {
						t.Errorf("%s names %s, which is no cause", name, id)
					}
				}
			}
		}
	}
	if count == 0 {
		t.Error("no rule names a cause")
	}
}

var takesEffects = regexp.MustCompile(`^(onSameHost|anywhere)$|\.(after|found|has|breaking)$`)
