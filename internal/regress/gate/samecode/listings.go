package samecode

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/solvebench/internal/regress/gate/samecode/object"
)

// listings holds one side's text of each edited file that the user declared to be embedded only
// for display, by name. A program that embeds its own source would otherwise change with each comment.
type listings map[string][]byte

func (f *Files) listingsIn(root string) listings {
	texts := listings{}
	for _, change := range f.changes {
		if change.Kind == Edited && f.isListing(change.Name) {
			if text, err := os.ReadFile(filepath.Join(root, change.Name)); err == nil && len(text) > 0 {
				texts[change.Name] = text
			}
		}
	}
	return texts
}

func (l listings) nameOf(symbol *object.Symbol) (string, bool) {
	for name, text := range l {
		if !symbol.Function && bytes.Equal(symbol.Data, text) {
			return name, true
		}
	}
	return "", false
}

// blank returns an embedding variable or table as if each listing in it held only its own name.
// After the pointer to a file's text come its length, and its capacity or its hash.
func (l listings) blank(symbol *object.Symbol) *object.Symbol {
	const hashSize, wordsInSlice = 16, 3
	blanked := symbol
	for i, reference := range symbol.References {
		name, isListing := l.nameOf(reference.Target)
		if !isListing || symbol.Function || len(symbol.Data) > wordsInSlice*reference.Size && !strings.HasSuffix(symbol.Name, ".files") {
			continue
		}
		if blanked == symbol {
			clone := *symbol
			clone.Data, clone.References = slices.Clone(symbol.Data), slices.Clone(symbol.References)
			blanked = &clone
		}
		after := blanked.Data[min(len(blanked.Data), reference.Offset+reference.Size):]
		clear(after[:min(len(after), reference.Size+hashSize)])
		blanked.References[i].Target = &object.Symbol{Name: "listing " + name}
	}
	return blanked
}
