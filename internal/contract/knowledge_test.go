package contract

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A question about the installer belongs in its profile, and one about how etcd is run in its kind.
func TestOnlyOnePackageAsksWhichItIs(t *testing.T) {
	m := readModule(t)
	for home, names := range map[string]*regexp.Regexp{
		"internal/installer": regexp.MustCompile(`\.Installer\b|^inventory\.(Kube[Ksa]|Kuboard|Sealos|NoInstaller)`),
		"internal/component": regexp.MustCompile(`\.Deployment\b|^inventory\.Etcd(Systemd|Docker|StaticPod|External)|^component\.(Service|DockerService|StaticPod|External)$`),
	} {
		for folder, files := range m.packages {
			if folder == home || strings.HasPrefix(folder, "inventory") || strings.HasPrefix(folder, "test/") {
				continue
			}
			for _, file := range files {
				for node := range ast.Preorder(file) {
					if i := slices.IndexFunc(compared(node), func(e ast.Expr) bool { return names.MatchString(types.ExprString(e)) }); i >= 0 {
						t.Errorf("%s asks about %s: give %s a field for what follows from it", m.files.Position(node.Pos()), types.ExprString(compared(node)[i]), home)
					}
				}
			}
		}
	}
}

// compared returns what a node compares, or picks by.
func compared(node ast.Node) []ast.Expr {
	switch node := node.(type) {
	case *ast.BinaryExpr:
		if node.Op == token.EQL || node.Op == token.NEQ {
			return []ast.Expr{node.X, node.Y}
		}
	case *ast.SwitchStmt:
		return slices.DeleteFunc([]ast.Expr{node.Tag}, func(e ast.Expr) bool { return e == nil })
	case *ast.IndexExpr:
		return []ast.Expr{node.Index}
	case *ast.CallExpr:
		if name := types.ExprString(node.Fun); strings.HasPrefix(name, "slices.") || strings.HasPrefix(name, "strings.") {
			return node.Args
		}
	}
	return nil
}

func TestRulesOfOneSubjectImportNoOthers(t *testing.T) {
	m := readModule(t)
	for folder := range m.packages {
		for _, imported := range m.imports(folder) {
			if strings.HasPrefix(imported, "diagnose/internal/rules/") && folder != "diagnose" {
				t.Errorf("%s imports %s: move what both need to facts, rule or reach", folder, imported)
			}
		}
	}
}

// The planner refuses by returning a text. Go lets a caller drop it, and the repair would go ahead.
func TestNoRefusalIsDropped(t *testing.T) {
	const folder = "remediate/internal/plan"
	m, info := readModule(t), &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	config := types.Config{Importer: newChecker(m)}
	if _, err := config.Check(m.path+"/"+folder, m.files, m.packages[folder], info); err != nil {
		t.Fatal(err)
	}
	for _, file := range m.packages[folder] {
		for node := range ast.Preorder(file) {
			var dropped []types.Type
			switch node := node.(type) {
			case *ast.ExprStmt:
				dropped = append(dropped, info.TypeOf(node.X))
			case *ast.AssignStmt:
				for i, left := range node.Lhs {
					if results, several := info.TypeOf(node.Rhs[0]).(*types.Tuple); types.ExprString(left) == "_" && several {
						dropped = append(dropped, results.At(i).Type())
					} else if types.ExprString(left) == "_" {
						dropped = append(dropped, info.TypeOf(node.Rhs[i]))
					}
				}
			}
			if slices.ContainsFunc(dropped, func(typ types.Type) bool { return strings.Contains(typ.String(), "internal/text.Text") }) {
				t.Errorf("%s drops a refusal", m.files.Position(node.Pos()))
			}
		}
	}
}
