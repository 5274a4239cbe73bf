package text_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

// TestEveryTextIsTranslated checks each call of Of and Errorf in the module.
func TestEveryTextIsTranslated(t *testing.T) {
	files := token.NewFileSet()
	checked := 0
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.Name() == "testdata" || entry.Name() == ".git" {
			return fs.SkipDir
		}
		if !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		messages := messagesBeside(t, path)
		ast.Inspect(file, func(node ast.Node) bool {
			if name, ok := node.(*ast.Ident); ok && messages[name.Name] != nil && !strings.HasPrefix(filepath.Base(path), "messages") {
				if en, _ := constant(messages[name.Name].Args[0]); len(verbsOf(en)) > 0 {
					t.Errorf("%s: %s is not filled in", files.Position(name.Pos()), name)
				}
			}
			if with, ok := node.(*ast.SelectorExpr); ok && with.Sel.Name == "With" && messages[types.ExprString(with.X)] != nil {
				return false
			}
			if call, ok := node.(*ast.CallExpr); ok {
				if isWording(call) {
					checked++
				}
				filled := *call
				if name, isWith := strings.CutSuffix(types.ExprString(call.Fun), ".With"); isWith && messages[name] != nil {
					filled.Fun = &ast.SelectorExpr{X: messages[name], Sel: ast.NewIdent("With")}
				}
				if err := checkCall(&filled); err != nil {
					t.Errorf("%s: %v", files.Position(call.Pos()), err)
				}
			}
			return true
		})
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d texts: %v", checked, err)
	}
}

// messagesBeside returns the sentences in the messages*.go of a file's package, by name.
func messagesBeside(t *testing.T, path string) map[string]*ast.CallExpr {
	messages := map[string]*ast.CallExpr{}
	names, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "messages*.go"))
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == 1 {
				if call, ok := spec.Values[0].(*ast.CallExpr); ok && calls(call, "Of") {
					messages[spec.Names[0].Name] = call
				}
			}
		}
	}
	return messages
}

func TestTheCheckTellsGoodWordingFromBad(t *testing.T) {
	for source, good := range map[string]bool{
		`text.Of("%s has %d", "%[2]d 个属于 %[1]s", a, b)`: true,
		`text.Of("100%% of "+"%s", "%s 的全部", a)`:        true,
		`text.Of("%s: %s", "%s：%s", a, b)`:              true,
		`text.Of("on %s", "在 %s")`:                      true, // filled in later
		`text.Of("on %s", "在 %s", args...)`:             true,
		`text.Of("on %s", "在 %s").With(a)`:              true,
		`text.Of("on %s", "在 %s").With(a, b)`:           false,
		`text.Of(en, zh, args...)`:                      true,
		`pos.Errorf("on %s", "on %s", a)`:               false,
		`text.Of(english, "中文")`:                        false,
		`text.Of("down", "down")`:                       false,
		`text.Of("it is down", "down。")`:                false,
		`text.Of("停止", "停止")`:                           false,
		`text.Of("%s has %d", "%d 个属于 %s", a, b)`:       false,
		`text.Of("on %s", "在某处", a)`:                    false,
		`text.Of("on %s", "在 %s", a, b)`:                false,
		`text.Errorf("on %s", "在 %s")`:                  false,
		`text.Errorf("on %w", "在 %w", err)`:             false,
	} {
		expr, err := parser.ParseExpr(source)
		if err != nil {
			t.Fatal(err)
		}
		if err := checkCall(expr.(*ast.CallExpr)); (err == nil) != good {
			t.Errorf("%s: got %v", source, err)
		}
	}
}

// isWording also follows a method Errorf(en, zh, args...) that hands its
// formats on: its callers are checked in place of its body.
func isWording(call *ast.CallExpr) bool {
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || len(call.Args) < 2 {
		return false
	}
	if calls(call, "Of") || calls(call, "Errorf") {
		return !call.Ellipsis.IsValid() || types.ExprString(call.Args[0]) != "en" || types.ExprString(call.Args[1]) != "zh"
	}
	_, secondIsFormat := constant(call.Args[1])
	return selector.Sel.Name == "Errorf" && secondIsFormat && types.ExprString(selector.X) != "fmt"
}

func calls(call *ast.CallExpr, name string) bool {
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	pkg, ok := selector.X.(*ast.Ident)
	return ok && pkg.Name == "text" && selector.Sel.Name == name
}

func checkCall(call *ast.CallExpr) error {
	if with, ok := call.Fun.(*ast.SelectorExpr); ok && with.Sel.Name == "With" {
		if format, ok := with.X.(*ast.CallExpr); ok && calls(format, "Of") && len(format.Args) == 2 {
			call = &ast.CallExpr{Fun: format.Fun, Args: slices.Concat(format.Args, call.Args), Ellipsis: call.Ellipsis}
		}
	}
	if !isWording(call) {
		return nil
	}
	en, enOK := constant(call.Args[0])
	zh, zhOK := constant(call.Args[1])
	if !enOK || !zhOK {
		return errors.New("both formats must be string literals")
	}
	// A format without English words only joins others, and needs no Chinese ones.
	if englishWord.MatchString(verb.ReplaceAllString(en, "")) && !strings.ContainsFunc(zh, isHan) {
		return fmt.Errorf("%q holds no Chinese; use text.Raw for what is never translated", zh)
	}
	if strings.ContainsFunc(en, isHan) {
		return fmt.Errorf("%q is not English", en)
	}
	verbs := verbsOf(en)
	if !maps.Equal(verbs, verbsOf(zh)) {
		return fmt.Errorf("%q and %q use their arguments differently", en, zh)
	}
	if slices.Contains(slices.Collect(maps.Values(verbs)), "w") {
		return errors.New("the verb w does not work here; set Error.Cause")
	}
	given := len(call.Args) - 2
	if call.Ellipsis.IsValid() || given == 0 && calls(call, "Of") {
		return nil
	}
	for i := 1; i <= max(given, len(verbs)); i++ {
		if i > given || verbs[i] == "" {
			return fmt.Errorf("%q does not fit %d arguments", en, given)
		}
	}
	return nil
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }

// constant evaluates string literals and sums of them.
func constant(expr ast.Expr) (string, bool) {
	switch e := ast.Unparen(expr).(type) {
	case *ast.BasicLit:
		value, err := strconv.Unquote(e.Value)
		return value, err == nil
	case *ast.BinaryExpr:
		left, leftOK := constant(e.X)
		right, rightOK := constant(e.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}

var (
	verb        = regexp.MustCompile(`%[-+#0-9.]*(?:\[(\d+)\])?([a-zA-Z%])`)
	englishWord = regexp.MustCompile(`[A-Za-z]{2}`)
)

// verbsOf maps each argument's number to the verb that prints it. Quoting is
// a matter of language, so q counts as s.
func verbsOf(format string) map[int]string {
	verbs := map[int]string{}
	argument := 1
	for _, match := range verb.FindAllStringSubmatch(format, -1) {
		if match[2] == "%" {
			continue
		}
		if index, err := strconv.Atoi(match[1]); err == nil {
			argument = index
		}
		verbs[argument] = strings.Replace(match[2], "q", "s", 1)
		argument++
	}
	return verbs
}
