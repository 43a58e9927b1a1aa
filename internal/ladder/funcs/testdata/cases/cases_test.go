package cases

import (
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"sort"
	"strings"
	"testing"
)

var ready bool

func TestMain(m *testing.M) {
	ready = true
	os.Exit(m.Run())
}

func heightByLevels(t *Tree) (height int) {
	if !ready {
		panic("TestMain did not run")
	}
	for level := []*Tree{t}; ; height++ {
		var next []*Tree
		for _, node := range level {
			if node != nil {
				next = append(next, node.left, node.right)
			}
		}
		if level = next; next == nil {
			return height
		}
	}
}

func transposeTwiceMore(m [][]int) [][]int { return transpose(transpose(transpose(m))) }

func invertSorted(m map[string]int) map[int]int {
	counts := map[int]int{}
	for _, v := range slices.Sorted(maps.Values(m)) {
		counts[v]++
	}
	return counts
}

func someLines(r *rand.Rand, n int) io.Reader {
	text := make([]byte, n)
	for i := range text {
		text[i] = "a\n"[r.IntN(2)]
	}
	return strings.NewReader(string(text))
}

func sortedRow(r *rand.Rand, n int) ([]int, int) {
	row := make([]int, n)
	for i := range row {
		row[i] = r.IntN(n)
	}
	slices.Sort(row)
	return row, row[r.IntN(n)]
}

func first(row []int, x int) int { return slices.Index(row, x) }

func binary(row []int, x int) int { return sort.SearchInts(row, x) }

func anyOfThem(row []int, x int) int {
	for low, high := 0, len(row); ; {
		switch middle := (low + high) / 2; {
		case row[middle] == x:
			return middle
		case row[middle] < x:
			low = middle + 1
		default:
			high = middle
		}
	}
}
