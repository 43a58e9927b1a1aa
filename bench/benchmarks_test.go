package bench

import (
	"testing"

	"example.com/solvebench/impl/catalog"
)

func BenchmarkSolve(b *testing.B) { runSubBenchmarks(b, "Solve", catalog.Games()) }
func BenchmarkTable(b *testing.B) { runSubBenchmarks(b, "Table", catalog.Games()) }
func BenchmarkSum(b *testing.B)   { runSubBenchmarks(b, "Sum", catalog.Games()) }
