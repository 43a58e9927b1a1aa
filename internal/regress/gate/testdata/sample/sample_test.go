package sample

import (
	"math/rand/v2"
	"os"
	"testing"
)

var sink uint64

func BenchmarkHash(b *testing.B) {
	for i := 0; i < b.N; i++ {
		sink = Hash(sink)
	}
}

func BenchmarkCountWords(b *testing.B) {
	text, err := os.ReadFile("testdata/words.txt")
	if err != nil {
		b.Fatal(err)
	}
	words := string(text)
	b.SetBytes(int64(len(words)))
	for b.Loop() {
		CountWords(words)
	}
}

func BenchmarkRank(b *testing.B) {
	values := rand.New(rand.NewPCG(1, 2)).Perm(500)
	for b.Loop() {
		Rank(values, 100)
	}
}

func BenchmarkEncode(b *testing.B) {
	record := &Record{Name: "gate", Tags: []string{"exact", "paired", "confirmed"}, Size: 42}
	for b.Loop() {
		if _, err := Encode(record); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkSum(b *testing.B) {
	cells, order := make([]int64, Side*Side), Order()
	for i := range cells {
		cells[i] = int64(i)
	}
	for b.Loop() {
		Sum(cells, order)
	}
}
