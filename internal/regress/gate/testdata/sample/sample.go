// Package sample is the module on which scripts/errorrates measures the gate. That program edits
// these files by replacing text, so change both together.
package sample

import (
	"encoding/json"
	"slices"
	"strings"
)

const hashRounds = 1000

// Hash is a chain of arithmetic that touches no memory.
func Hash(x uint64) uint64 {
	for i := range uint64(hashRounds) {
		x = (x ^ x>>29 ^ i) * 0x9E3779B97F4A7C15
	}
	return x
}

// CountWords is bound by a map, whose layout differs in every process.
func CountWords(text string) map[string]int {
	counts := map[string]int{}
	for word := range strings.FieldsSeq(text) {
		counts[word]++
	}
	return counts
}

// Rank spends its time in the standard library, and allocates.
func Rank(values []int, value int) int {
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	return slices.Index(sorted, value)
}

// Record is what Encode writes.
type Record struct {
	Name string
	Tags []string
	Size int
}

// Encode uses reflection and a sync.Pool, so its first calls allocate more than later ones.
func Encode(record *Record) ([]byte, error) {
	return json.Marshal(record)
}

// Sum is bound by memory, so its speed depends on the order in which it reads.
func Sum(cells []int64, order []int32) (sum int64) {
	for _, i := range order {
		sum += cells[i]
	}
	return sum
}

const (
	// Side is the width and height of the grid that Order walks.
	Side = 256

	rowsReadByColumn = 0
)

// Order visits each cell of a grid once: the top rows column by column, the others row by row.
func Order() []int32 {
	order := make([]int32, 0, Side*Side)
	for column := range int32(Side) {
		for row := range int32(rowsReadByColumn) {
			order = append(order, row*Side+column)
		}
	}
	for cell := len(order); cell < Side*Side; cell++ {
		order = append(order, int32(cell))
	}
	return order
}
