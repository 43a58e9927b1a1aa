package benchfile

import (
	"fmt"
	"strings"
	"testing"
)

func TestSizesAreReadHoweverPeopleWriteThem(t *testing.T) {
	for names, want := range map[string]string{
		"X/n=100 X/n=10 X/n=1000":                           "X/n={n} 10 100 1000",
		"X/items=16 X/items=64":                             "X/items={n} 16 64",
		"X/1000 X/10 X/0":                                   "X/{n} 10 1000",
		"X/size-100 X/size-1k X/size-10K X/size-1M":         "X/size-{n} 100 1000 10000 1000000",
		"X/size-256 X/size-1k X/size-4k":                    "X/size-{n} 256 1024 4096",
		"X/16B X/1KB X/1.5KiB X/1_MB":                       "X/{n} 16 1024 1536 1048576",
		"X/1e3 X/1e+06 X/10^4 X/1<<4 X/100_000 X/2,000,000": "X/{n} 16 1000 10000 100000 1000000 2000000",
		"X/10keys X/100keys":                                "X/{n}keys 10 100",
		"X/10_items X/100_items":                            "X/{n}_items 10 100",
		"X/10_bytes X/100_bytes":                            "X/{n}_bytes 10 100",
		"Get100 Get1K Get10Safe Get100Safe":                 "Get{n} 100 1000; Get{n}Safe 10 100",
		"SHA256/8 SHA256/64 SHA1/8 SHA1/64":                 "SHA256/{n} 8 64; SHA1/{n} 8 64",
		"X/10x10 X/20x20 X/40x40":                           "X/{n}x* 10 20 40",
		"X/n=10/bytes=80 X/n=20/bytes=160":                  "X/n={n}/bytes=* 10 20",
		"X/n=8/map X/n=8/tree X/n=64/map X/n=64/tree":       "X/n={n}/map 8 64; X/n={n}/tree 8 64",
		"X/k=1/n=5 X/k=1/n=9 X/k=100/n=5 X/k=100/n=9":       "X/k=1/n={n} 5 9; X/k=100/n={n} 5 9",
		"X/workers=1/50 X/workers=64/50":                    "X/workers=1/{n} 50; X/workers=64/{n} 50",
		"X/int32/10 X/int64/10 X/int32/99 X/int64/99":       "X/int32/{n} 10 99; X/int64/{n} 10 99",
		"X/n=100":                             "X/n={n} 100",
		"X/n=1/m=1 X/n=1/m=8 X/n=1/m=64 in m": "X/n=1/m={m} 1 8 64",
		"X/n=1/m=1 X/n=1/m=8 X/n=1/m=64 in n": "X/n=1/m={n} 1 8 64",
		"X/n=1 X/n=8 X/n=64 in linear":        "unsized 3",
		"X/n=1 X/n=8 X/n=64 in n m":           "unsized 3",
		"X/W=2/n=1 X/W=2/n=3 X/W=2/n=9 X/W=6/n=3 X/W=18/n=3 X/W=18/n=9 in n w": "X/W=2/n={n} 1 3 9; X/W={w}/n=3 2 6 18; X/W={w}/n={n} 1 3 9",
		"X/1x1 X/4x1 X/16x1 X/1x4 X/1x16 in n m":                               "X/{n}x1 1 4 16; X/1x{m} 1 4 16; X/{n}x{m} 1",
		"Base64 X/small X/p=0.5 X/p=0.25 X/#00 X/#01":                          "unsized 6",
	} {
		names, sizes, _ := strings.Cut(names, " in ")
		found, unsized := FindSeries(strings.Fields(names), strings.Fields(sizes)...)
		var got []string
		for _, s := range found {
			text := s.Name
			for _, sample := range s.Points {
				text += fmt.Sprint(" ", sample.Size)
			}
			got = append(got, text)
		}
		if len(unsized) > 0 {
			got = append(got, fmt.Sprint("unsized ", len(unsized)))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: got %q, want %q", names, got, want)
		}
	}
}
