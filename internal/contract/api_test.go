package contract

import (
	"errors"
	"flag"
	"fmt"
	"go/build"
	"go/importer"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"
)

var updateAPI = flag.Bool("update", false, "add newly exported names to "+apiFile)

// apiFile has a line for each promise.
const apiFile = "testdata/api.txt"

func TestExportedAPIIsKept(t *testing.T) {
	stored, err := os.ReadFile(apiFile)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(stored), func(r rune) bool { return r == '\n' })
	exported := exportedAPI(t)
	if gone := without(promised, exported); len(gone) > 0 {
		t.Errorf("removed or changed:\n  %s\nOther programs may use these. Keep them, and add what you need beside them.\n"+
			"Only if no release has had them, delete their lines from internal/contract/%s by hand.", strings.Join(gone, "\n  "), apiFile)
	}
	switch added := without(exported, promised); {
	case len(added) == 0:
	case *updateAPI:
		all := slices.Sorted(slices.Values(slices.Concat(promised, added)))
		if err := os.WriteFile(apiFile, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("newly exported:\n  %s\nUnexport them, or move them under internal/. To promise them for good, run: go test ./internal/contract -update", strings.Join(added, "\n  "))
	}
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

// exportedAPI describes every package that another module can import.
func exportedAPI(t *testing.T) []string {
	m := readModule(t)
	c := newChecker(m)
	load := func(folder string) *types.Scope { return c.check(folder).Scope() }
	// Text cannot be named from outside, but all wording is read through it.
	objects := []types.Object{load("internal/text").Lookup("Text")}
	for folder, files := range m.packages {
		if files[0].Name.Name != "main" && !slices.Contains(strings.Split(folder, "/"), "internal") {
			scope := load(folder)
			for _, name := range slices.DeleteFunc(scope.Names(), func(name string) bool { return !token.IsExported(name) }) {
				objects = append(objects, scope.Lookup(name))
			}
		}
	}
	var lines []string
	for _, object := range objects {
		for _, line := range describe(object) {
			if strings.Contains(line, "invalid type") {
				t.Errorf("%s does not compile, or exposes a type of another module", object.Name())
			}
			lines = append(lines, strings.TrimPrefix(object.Pkg().Path(), m.path+"/")+"."+object.Name()+line)
		}
	}
	slices.Sort(lines)
	return lines
}

// checker finds the types of the module's declarations. It leaves other modules out,
// since finding them takes a run of the go command for every import.
type checker struct {
	module
	standard types.Importer
	checked  map[string]*types.Package
}

func newChecker(m module) checker {
	build.Default.CgoEnabled = false // or checking package net would take a C compiler
	return checker{m, importer.ForCompiler(m.files, "source", nil), map[string]*types.Package{}}
}

func (c checker) Import(name string) (*types.Package, error) {
	if folder, own := strings.CutPrefix(name, c.path+"/"); own {
		return c.check(folder), nil
	}
	if first, _, _ := strings.Cut(name, "/"); strings.Contains(first, ".") {
		return nil, errors.ErrUnsupported
	}
	return c.standard.Import(name)
}

func (c checker) check(folder string) *types.Package {
	if c.checked[folder] == nil {
		// An error that matters shows as an invalid type in the description.
		config := types.Config{Importer: c, IgnoreFuncBodies: true, Error: func(error) {}}
		c.checked[folder], _ = config.Check(c.path+"/"+folder, c.files, c.packages[folder], nil)
	}
	return c.checked[folder]
}

// describe gives each thing that a caller can rely on a line of its own, so that an addition changes no other line.
func describe(object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		// An enumeration's values are promised. A default's or a version's are not.
		if named, ok := object.Type().(*types.Named); ok && named.Obj().Pkg() == object.Pkg() {
			return []string{fmt.Sprintf(" const %s = %s", spell(named), object.Val().ExactString())}
		}
		return []string{" const " + spell(object.Type())}
	case *types.Var:
		return []string{" var " + spell(object.Type())}
	case *types.TypeName:
		return describeType(object.Type())
	}
	return []string{" " + spell(object.Type())}
}

func describeType(typ types.Type) []string {
	lines := []string{" type " + spell(typ.Underlying())}
	if fields, ok := typ.Underlying().(*types.Struct); ok {
		lines = []string{" type struct"}
		if types.Comparable(typ) {
			lines = append(lines, " is comparable")
		}
		for i := range fields.NumFields() {
			if field := fields.Field(i); field.Exported() {
				lines = append(lines, strings.TrimSpace(fmt.Sprintf(".%s field %s %s", field.Name(), spell(field.Type()), fields.Tag(i))))
			}
		}
	}
	onValue := types.NewMethodSet(typ)
	for selection := range types.NewMethodSet(types.NewPointer(typ)).Methods() {
		if method := selection.Obj(); method.Exported() {
			kind := "method"
			if onValue.Lookup(method.Pkg(), method.Name()) == nil {
				kind = "pointer method"
			}
			lines = append(lines, fmt.Sprintf(".%s %s %s", method.Name(), kind, spell(method.Type())))
		}
	}
	return lines
}

func spell(typ types.Type) string { return types.TypeString(unnamed(typ), (*types.Package).Name) }

// unnamed drops the names of a function's parameters, which a caller does not depend on.
func unnamed(typ types.Type) types.Type {
	signature, ok := typ.(*types.Signature)
	if !ok || signature.TypeParams().Len() > 0 {
		return typ
	}
	bare := func(tuple *types.Tuple) *types.Tuple {
		var variables []*types.Var
		for variable := range tuple.Variables() {
			variables = append(variables, types.NewParam(token.NoPos, nil, "", unnamed(variable.Type())))
		}
		return types.NewTuple(variables...)
	}
	return types.NewSignatureType(nil, nil, nil, bare(signature.Params()), bare(signature.Results()), signature.Variadic())
}
