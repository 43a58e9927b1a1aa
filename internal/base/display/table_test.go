package display

import "testing"

func TestFormats(t *testing.T) {
	sample := NewTable("name", "delta", "note").AlignRight(1)
	sample.Add("=1+1", "-2.5%", "a|b *c*")
	sample.Add("日本\x1b", "7", "@team")
	sample.Add("-3", "left out for a reason")
	for name, pair := range map[string][2]string{
		"text": {sample.Text(" "), ` name      delta  note
 =1+1      -2.5%  a|b *c*
 日本\x1b      7  @team
 -3        left out for a reason
`},
		"markdown": {sample.Markdown(), `| name | delta | note |
| --- | --: | --- |
| =1+1 | -2.5% | a\|b \*c\* |
| 日本\\x1b | 7 | @<!-- -->team |
| -3 | left out for a reason |  |
`},
		"csv": {sample.CSV(), `name,delta,note
'=1+1,-2.5%,a|b *c*
日本\x1b,7,'@team
'-3,left out for a reason,
`},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s: got\n%s\nwant\n%s", name, pair[0], pair[1])
		}
	}
}
