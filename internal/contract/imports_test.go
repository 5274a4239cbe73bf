package contract

import (
	"go/ast"
	"maps"
	"regexp"
	"strings"
	"testing"
)

func TestAStageImportsOnlyEarlierStages(t *testing.T) {
	m := readModule(t)
	stages := []string{"inventory", "probes/snapshot", "probes", "diagnose", "remediate", "cmd/doctor/internal/workflow", "cmd/doctor/internal/render"}
	for i, stage := range stages {
		reached := m.reach(t, stage)
		for _, later := range stages[i+1:] {
			if way := reached[later]; way != "" {
				t.Errorf("%s: move what both need to the earlier stage, or to a package below both", way)
			}
		}
	}
}

// These work on a saved snapshot or a log, so they must give the same answer anywhere. The planner can therefore run nothing.
func TestReadingEvidenceReachesNoHost(t *testing.T) {
	m := readModule(t)
	connects := regexp.MustCompile(`^(probes|internal/transport|os/exec|net/http|crypto/tls|golang\.org/x/crypto/ssh(/.*)?)$`)
	// Package net also parses addresses, so there the calls are what counts.
	dials := regexp.MustCompile(`^(net\.(Dial|Listen|Lookup|Resolve|DefaultResolver|Interface)|os\.StartProcess|syscall\.(Exec|ForkExec|Socket))`)
	for _, offline := range []string{"inventory", "probes/snapshot", "diagnose", "remediate/internal/plan", "cmd/doctor/internal/explain"} {
		for folder, way := range m.reach(t, offline) {
			if connects.MatchString(folder) {
				t.Errorf("%s: ask the hosts in a probe instead", way)
			}
			for name := range m.selectors(folder) {
				if dials.MatchString(name) {
					t.Errorf("%s uses %s: ask the hosts in a probe instead", way, name)
				}
			}
		}
	}
}

func TestRulesReadNoFileAndNoClock(t *testing.T) {
	m := readModule(t)
	outside := regexp.MustCompile(`^(os\.(Open|Read|Write|Create|Stat|Lstat|Getenv|LookupEnv|Hostname)|time\.(Now|Since|Until)$|rand\.)`)
	for folder, way := range m.reach(t, "diagnose") {
		// The inventory is read before any rule runs; rules use only its types.
		if strings.HasPrefix(folder, "inventory") {
			continue
		}
		for name := range m.selectors(folder) {
			if outside.MatchString(name) {
				t.Errorf("%s uses %s: take it from the snapshot instead", way, name)
			}
		}
	}
}

func TestOnlyTestsImportTheLab(t *testing.T) {
	m := readModule(t)
	forTests := regexp.MustCompile(`^(test/.*|internal/testkit/.*|internal/transport/sshtest|testing)$`)
	for folder := range m.packages {
		for _, imported := range m.imports(folder) {
			if forTests.MatchString(imported) && !forTests.MatchString(folder) {
				t.Errorf("%s imports %s outside its tests", folder, imported)
			}
		}
	}
}

// The planner passes over an intent that it has no handler for, so the compiler would not notice.
func TestEveryIntentIsProposedAndPlanned(t *testing.T) {
	m := readModule(t)
	proposed, planned, count := map[string]bool{}, m.selectors("remediate/internal/plan"), 0
	for folder := range m.reach(t, "diagnose") {
		maps.Copy(proposed, m.selectors(folder))
	}
	for _, file := range m.packages["internal/propose"] {
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.TypeSpec); ok && spec.Name.IsExported() && spec.Name.Name != "Repairs" {
				count++
				if name := "propose." + spec.Name.Name; !proposed[name] || !planned[name] {
					t.Errorf("%s: used by diagnose: %t; by remediate: %t", name, proposed[name], planned[name])
				}
			}
		}
	}
	if count == 0 {
		t.Error("no intent was found")
	}
}
