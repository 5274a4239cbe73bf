package signature

import (
	"fmt"
	"slices"
	"testing"
)

func TestPhrasesFitTheMatcher(t *testing.T) {
	if lengths := whole().lengths[1:]; slices.Max(lengths) > maxPhrase || slices.Min(lengths) < 3 {
		t.Errorf("the phrases have %d to %d symbols", slices.Min(lengths), slices.Max(lengths))
	}
}

func TestATableHasNoCeiling(t *testing.T) {
	signatures := make([]Signature, 70_000)
	for i := range signatures {
		signatures[i] = Signature{Says: Phrases(fmt.Sprintf("fault %d:", i)), And: Phrases(fmt.Sprintf("fault %d:", i))}
	}
	table := NewTable(signatures)
	table.Seal()
	hits := table.Scanner().Scan([]byte("it ends in fault 69999: sorry"))
	var said Set
	for _, h := range hits {
		said.Add(h.Phrase)
	}
	if entry, _ := table.First(hits, func(e *Entry, _ Hit) bool { return e.Fits(said, nil, nil) }); entry == nil || entry.Index != 69999 {
		t.Errorf("got %+v", entry)
	}
}
