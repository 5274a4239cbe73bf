// Package stored helps the tests that hold a file format still.
package stored

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"doctor/probes/snapshot"
)

// Read returns a file's content, unpacked if its name ends in .gz.
func Read(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err == nil && strings.HasSuffix(path, ".gz") {
		var unzipped io.Reader
		if unzipped, err = gzip.NewReader(bytes.NewReader(content)); err == nil {
			content, err = io.ReadAll(unzipped)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// Lost returns where a JSON document has a value that its rewritten form lacks or has changed. Additions are allowed.
func Lost(t testing.TB, original, rewritten []byte) []string {
	t.Helper()
	var lost []string
	after := leaves(t, rewritten)
	for path, value := range leaves(t, original) {
		if kept, has := after[path]; !has || kept != value {
			lost = append(lost, path)
		}
	}
	slices.Sort(lost)
	return lost
}

func leaves(t testing.TB, document []byte) map[string]any {
	t.Helper()
	var root any
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	if err := decoder.Decode(&root); err != nil {
		t.Fatal(err)
	}
	all := map[string]any{}
	var walk func(path string, node any)
	walk = func(path string, node any) {
		switch node := node.(type) {
		case map[string]any:
			for key, child := range node {
				walk(path+"."+key, child)
			}
		case []any:
			for i, child := range node {
				walk(fmt.Sprintf("%s[%d]", path, i), child)
			}
		default:
			all[path] = node
		}
	}
	walk("", root)
	return all
}

// Unset returns the stored fields that are zero wherever they occur in the value, as "Type.name".
// A file that leaves a field unset cannot notice its loss.
func Unset(value any) []string {
	set := map[string]bool{}
	eachField(reflect.ValueOf(value), func(owner reflect.Type, name string, field reflect.Value) {
		key := owner.Name() + "." + name
		set[key] = set[key] || !isEmpty(field)
	})
	maps.DeleteFunc(set, func(_ string, isSet bool) bool { return isSet })
	return slices.Sorted(maps.Keys(set))
}

// Undocumented returns the stored fields of the value that the Markdown does not name in backquotes.
func Undocumented(value any, markdown string) []string {
	missing := map[string]bool{}
	eachField(reflect.ValueOf(value), func(_ reflect.Type, name string, _ reflect.Value) {
		if !strings.Contains(markdown, "`"+name+"`") && !strings.Contains(markdown, "`"+name+"[]`") {
			missing[name] = true
		}
	})
	return slices.Sorted(maps.Keys(missing))
}

// Untagged returns the stored fields that take their Go names, as "Type.name". Renaming one would change the format.
func Untagged(value any) []string {
	untagged := map[string]bool{}
	eachField(reflect.ValueOf(value), func(owner reflect.Type, name string, _ reflect.Value) {
		if field, ok := owner.FieldByName(name); ok && strings.Split(field.Tag.Get("json"), ",")[0] == "" {
			untagged[owner.Name()+"."+name] = true
		}
	})
	return slices.Sorted(maps.Keys(untagged))
}

func isEmpty(v reflect.Value) bool {
	return v.IsZero() || (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0
}

// eachField visits, at any depth, the fields that encoding/json stores.
func eachField(v reflect.Value, visit func(owner reflect.Type, name string, field reflect.Value)) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		eachField(v.Elem(), visit)
	case reflect.Slice, reflect.Map:
		for _, element := range v.Seq2() {
			eachField(element, visit)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
			case field.Anonymous && name == "":
				eachField(value, visit)
			case field.IsExported() && name != "-":
				visit(v.Type(), cmp.Or(name, field.Name), value)
				eachField(value, visit)
			}
		}
	}
}

// Snapshots lists the recordings, and the snapshots that also hold the probes of a plan. root is the way to the module.
func Snapshots(t testing.TB, root string) (files []string) {
	t.Helper()
	for _, dir := range []string{"diagnose/testdata/recorded", "examples/snapshots", "cmd/doctor/testdata", "remediate/testdata"} {
		found, _ := filepath.Glob(filepath.Join(root, dir, "*.json.gz"))
		if files = append(files, found...); len(found) == 0 {
			t.Fatalf("no snapshot in %s", dir)
		}
	}
	return files
}

// Snapshot opens a saved snapshot as the program does, unpacking included.
func Snapshot(t testing.TB, path string) *snapshot.Snapshot {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	s, err := snapshot.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return s
}
