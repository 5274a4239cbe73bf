package stored

import (
	"slices"
	"testing"
)

func TestLostNoticesWhatIsGoneOrChanged(t *testing.T) {
	got := Lost(t, []byte(`{"kept": 1, "gone": null, "list": [{"big": 9007199254740993}]}`), []byte(`{"new": 2, "kept": 1, "list": [{"big": 9007199254740992}]}`))
	if want := []string{".gone", ".list[0].big"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFieldsAreFoundAtAnyDepth(t *testing.T) {
	type inner struct {
		Port int   `json:"port,omitempty"`
		Tags []int `json:"tags"`
	}
	type embedded struct{ Plain string }
	type outer struct {
		embedded
		ByName  map[string][]*inner `json:"byName"`
		Skipped string              `json:"-"`
	}
	value := outer{ByName: map[string][]*inner{"a": {{Tags: []int{}}, nil, {Port: 1}}}}
	if got, want := Unset(value), []string{"embedded.Plain", "inner.tags"}; !slices.Equal(got, want) {
		t.Errorf("unset: got %q, want %q", got, want)
	}
	if got, want := Undocumented(value, "`byName`, `tags[]` and port"), []string{"Plain", "port"}; !slices.Equal(got, want) {
		t.Errorf("undocumented: got %q, want %q", got, want)
	}
}
