package input

import (
	"slices"
	"strings"
	"unicode"

	"example.com/solvebench/impl"
)

// paramNamed finds an argument by LeetCode's name, a part of it such as "total", or the size's name.
func paramNamed(game impl.Game, name string) (int, bool) {
	name = strings.ToLower(strings.NewReplacer("_", "", " ", "").Replace(name))
	if !game.Row && name == strings.ToLower(game.SizeName) {
		return 0, true
	}
	i := slices.IndexFunc(game.Params, func(param string) bool {
		param = strings.ToLower(param)
		return name == param || len(name) >= 3 && strings.Contains(param, name)
	})
	return i, i >= 0
}

// paramInCell finds the one argument that a header's cell names, as a whole or in a word: "M (max)".
func paramInCell(game impl.Game, cell string) (int, bool) {
	if param, known := paramNamed(game, strings.TrimFunc(cell, isPadding)); known {
		return param, true
	}
	var params []int
	for word := range strings.FieldsFuncSeq(cell, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if param, known := paramNamed(game, word); known && !slices.Contains(params, param) {
			params = append(params, param)
		}
	}
	if len(params) != 1 {
		return -1, false
	}
	return params[0], true
}

// nameColumns lets a header such as "total,M" give the order of the arguments. One cell may have
// an unknown name, since only one argument is then left for it.
func (s *scanner) nameColumns(cells []string) {
	separated := len(cells) > 1 // or else the line may be a title of a few words
	if !separated {
		cells = strings.Fields(cells[0])
	}
	s.unknownColumns = nil
	if s.game.Row || len(cells) != len(s.game.Params) || len(cells) == 1 {
		return
	}
	params := make([]int, len(cells))
	var unknown []string
	for place, cell := range cells {
		param, known := paramInCell(s.game, cell)
		if !known {
			unknown = append(unknown, cell)
		} else if slices.Contains(params[:place], param) {
			s.unknownColumns = []string{cell}
			return
		}
		params[place] = param
	}
	// "Total results" could be a title or a header, but in "target M" the M can only name a column.
	exact := slices.ContainsFunc(cells, func(cell string) bool { return cell == s.game.SizeName || slices.Contains(s.game.Params, cell) })
	switch {
	case len(unknown) > 1 && !separated:
		return
	case len(unknown) > 1, len(unknown) == 1 && !separated && !exact:
		s.unknownColumns = unknown
		return
	}
	for param, name := range s.game.Params {
		if !slices.Contains(params, param) {
			params[slices.Index(params, -1)] = param
			s.notef("read the column %s as %s", quote(unknown[0]), name)
		}
		s.named[slices.Index(params, param)] = param
	}
}

// splitsArguments reports whether a heading names an argument that follows the row. Such a line
// cannot be skipped, because it says that the numbers under it are not all the row's.
func (s *scanner) splitsArguments(cells []string) bool {
	return s.game.Row && slices.ContainsFunc(cells, func(cell string) bool {
		param, _ := paramInCell(s.game, cell)
		return param > 0
	})
}
