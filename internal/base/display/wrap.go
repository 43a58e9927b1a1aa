package display

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Width is the number of columns that output is laid out for.
const Width = 100

// SomeOf lists the first few names, and counts the rest.
func SomeOf(names []string) string {
	const most = 3
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:most], ", ") + " and " + Count(len(names)-most) + " more"
}

// Wrap breaks a paragraph into lines of at most [Width] columns, each starting with indent.
func Wrap(indent, paragraph string) string {
	return Hang(indent, indent, paragraph)
}

// Hang is [Wrap] with a first line that starts with lead.
func Hang(lead, indent, paragraph string) string {
	var out strings.Builder
	line, empty := lead, true
	for word := range strings.FieldsSeq(paragraph) {
		word = Printable(word)
		if !empty && uniseg.StringWidth(line+" "+word) > Width {
			out.WriteString(line + "\n")
			line, empty = indent, true
		}
		if !empty {
			line += " "
		}
		line, empty = line+word, false
	}
	return out.String() + line + "\n"
}
