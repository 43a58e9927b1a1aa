//go:build go1.21

package harness

import "strings"

// Alphabets are the sets from which one input's text is drawn.
var Alphabets = []string{
	"abcdefghijklmnopqrstuvwxyz     ", "0123456789", "0123456789abcdef", "ACGT", "ab", "abcABC", "a \t\n\r,",
	"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "0011223456789.-+eE_x",
	"ab01 !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\x00\x1f\x7f", "ab./", "aé世😀 ",
}

// edgeText holds spaces outside ASCII, letters whose case changes their length, the ends of each
// length in UTF-8, and invalid UTF-8.
var edgeText = strings.Split("\x00|\t|\n|\v|\f|\r\n| |\x7f|\u0080|\u0085|\u00a0|\u1680|\u2003|\u2028|\u3000|"+
	"\u200b|\ufeff|é|É|ß|İ|ı|ſ|\u212a|ǅ|Σ|ς|e\u0301|٣|世|\u07ff|\u0800|\ufffd|\uffff|\U00010000|😀|\U0010ffff|"+
	"\x80|\xff|\xc3|\xc0\x80|\xe2\x82|\xed\xa0\x80|\xf4\x90\x80\x80", "|")

// commonWords are words of common formats, which a parser often spells out letter by letter.
var commonWords = strings.Fields(`true false null nil NaN Inf 0x1F 1e5 -0.5 "a" \u00e9 \n [1,2] {"a":1} <a> &amp; %20 ` +
	`../ v1.2.3 10.0.0.1 ::1 a@b.c http://a.b/c?d=e 2024-02-29 23:59:59 1h30m`)

// edgeNumerals lie on both sides of the ends of the integer types, and of the integers that a float64 holds.
var edgeNumerals = strings.Fields(`127 128 -129 255 256 32768 -32769 65535 65536 2147483647 2147483648 -2147483648 -2147483649
	4294967295 4294967296 9007199254740993 9223372036854775807 9223372036854775808 -9223372036854775808
	-9223372036854775809 18446744073709551615 18446744073709551616`)

// drawAlphabet returns the pieces from which the text of a Random input is made.
func (d *drawer) drawAlphabet() (letters []string) {
	switch d.pick(5) {
	case 0: // all of ASCII, or all bytes
		for b, end := 0, 128<<d.pick(2); b < end; b++ {
			letters = append(letters, string([]byte{byte(b)}))
		}
	case 1: // a few pieces, so that they meet in every order
		for n := 1 + d.pick(6); n > 0; n-- {
			letters = append(letters, d.edgePiece())
		}
		letters = append(letters, []string{"a", "1"}[d.pick(2)])
	default:
		letters = strings.Split(Alphabets[d.pick(len(Alphabets))], "")
	}
	return letters
}

// text returns about n bytes, or as many as the tape of a Fuzzed input says.
func (d *drawer) text(n int, inList bool) string {
	var text string
	switch known := d.constants.Strings; {
	case d.Mode == Fuzzed:
		return d.readText()
	case len(d.texts) > 0 && (d.chance(3) || inList && d.Mode == Typical && d.pick(4) == 0):
		text = d.vary(d.texts[d.pick(len(d.texts))])
	case len(known) > 0 && d.Size <= 16 && d.Size > 2 && d.chance(4):
		text = d.vary(known[d.pick(len(known))])
	case d.Size <= 16 && d.Size > 2 && d.chance(16):
		text = d.vary(commonWords[d.pick(len(commonWords))])
	case d.Size <= 16 && d.Size > 2 && d.chance(12):
		text = d.vary(edgeNumerals[d.pick(len(edgeNumerals))])
	default:
		var b strings.Builder
		for b.Len() < n {
			piece := d.alphabet[d.pick(len(d.alphabet))]
			if d.chance(d.edgeOdds) {
				piece = d.edgePiece()
			}
			if b.Len()+len(piece) > n && n > 4 {
				piece = "a"
			}
			b.WriteString(piece)
		}
		text = b.String()
	}
	d.texts = append(d.texts, text)
	return text
}

// edgePiece returns a hard piece of text, or one that the source names, or any letter.
func (d *drawer) edgePiece() string {
	switch kind, c := d.pick(8), d.constants; {
	case kind < 2 && len(c.Strings) > 0:
		if text := c.Strings[d.pick(len(c.Strings))]; text != "" && len(text) <= 12 {
			return text
		}
	case kind < 5 && len(c.Ints) > 0:
		code := c.Ints[d.pick(len(c.Ints))] + int64(d.pick(4)%3-1)
		if uint64(code) < 128<<d.pick(2) {
			return string([]byte{byte(code)})
		}
		return string(rune(code))
	case kind == 6:
		return commonWords[d.pick(len(commonWords))]
	case kind == 5:
		return string(rune(d.pick(1 << (7 + d.pick(11)))))
	}
	return edgeText[d.pick(len(edgeText))]
}

// vary returns text, a part of it, or text with a few small edits.
func (d *drawer) vary(text string) string {
	for d.Mode == Random && d.pick(3) > 0 {
		from := d.pick(len(text) + 1)
		next, letter := min(from+1, len(text)), d.alphabet[d.pick(len(d.alphabet))]
		if d.pick(4) == 0 {
			letter = d.edgePiece()
		}
		switch d.pick(7) {
		case 0:
			text = text[:from]
		case 1:
			text = text[from:]
		case 2:
			text = text[:from] + strings.ToUpper(text[from:])
		case 3:
			text = text[:from] + letter + text[from:]
		case 4:
			text = text[:from] + text[next:]
		default:
			text = text[:from] + letter + text[next:]
		}
	}
	return text
}
