package gamekit

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
)

// maxWorkloadLength keeps a mistyped name from taking all memory: such a row fills 1.5 GiB.
const maxWorkloadLength = 200_000_000

// RowWorkloads names rows by shape and length. Random rows draw from low to high.
func RowWorkloads(low, high int64, defaults ...string) impl.Workloads {
	const forms = "<shape>-n<length>, with shape random, ascending, equal, valley or zigzag"
	return impl.Workloads{
		Default: defaults,
		Forms:   forms,
		Input: func(id string) (impl.Input, error) {
			parts := rowID.FindStringSubmatch(id)
			if parts == nil {
				return nil, UnknownWorkload(id, forms)
			}
			n, err := strconv.ParseInt(parts[2], 10, 64)
			if err != nil || n > maxWorkloadLength {
				return nil, fmt.Errorf("input %s: longer than the limit of %s numbers", id, display.Count(maxWorkloadLength))
			}
			return shapedRow(parts[1], n, low, high), nil
		},
		OfSize: func(n int64) iter.Seq[string] { return slices.Values([]string{fmt.Sprintf("random-n%d", n)}) },
		Size: func(id string) (int64, bool) {
			shape, _, _ := strings.Cut(id, "-")
			n, ok := SizeIn(id, shape+"-n%d")
			return n, ok && n <= maxWorkloadLength && rowID.MatchString(id)
		},
	}
}

var rowID = regexp.MustCompile(`^(random|ascending|equal|valley|zigzag)-n([1-9]\d*)$`)

func shapedRow(shape string, n, low, high int64) impl.Input {
	// PCG's own output is fixed for ever, unlike the methods of rand.Rand.
	source := rand.NewPCG(1, uint64(n))
	at := map[string]func(i int64) int64{
		"random":    func(int64) int64 { return low + int64(source.Uint64()%uint64(high-low+1)) },
		"ascending": func(i int64) int64 { return i + 1 },
		"equal":     func(int64) int64 { return 7 },
		"valley":    func(i int64) int64 { return 1 + max(2*i-n, n-2*i-1) },
		"zigzag":    func(i int64) int64 { return 1 + i%2*(high-1) },
	}[shape]
	row := make(impl.Input, n)
	for i := range row {
		row[i] = at(int64(i))
	}
	return row
}

// UnknownWorkload is the error for a name that has none of a game's forms.
func UnknownWorkload(id, forms string) error {
	return fmt.Errorf("unknown input %q: the form is %s", id, forms)
}

// SizeIn reads the size from the name of an input, given a format such as "n%d".
func SizeIn(id, format string) (size int64, ok bool) {
	_, err := fmt.Sscanf(id, format, &size)
	return size, err == nil && size >= 1 && id == fmt.Sprintf(format, size)
}
