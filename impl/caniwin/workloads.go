package caniwin

import (
	"fmt"
	"iter"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/gamekit"
)

const (
	idFormat = "m%d-t%d"
	idForms  = "m<M>-t<total>"
)

func workloads() impl.Workloads {
	return impl.Workloads{
		Default: []string{"m10-t48", "m13-t58", "m17-t119", "m20-t11", "m20-t158", "m22-t190", "m28-t305", "m50-t160", "m60-t70"},
		Forms:   idForms,
		Input: func(id string) (impl.Input, error) {
			var m, total int64
			if _, err := fmt.Sscanf(id, idFormat, &m, &total); err != nil || id != fmt.Sprintf(idFormat, m, total) {
				return nil, gamekit.UnknownWorkload(id, idForms)
			}
			in := impl.Input{m, total}
			return in, validate(in)
		},
		OfSize:       totalsOf,
		Extra:        tableBenchmark,
		DefaultExtra: []string{"table-m16"},
	}
}

// totalsOf starts just past three quarters of 1+…+M, near which the searches work hardest.
func totalsOf(m int64) iter.Seq[string] {
	return func(yield func(string) bool) {
		sum := sumUpTo(m)
		hard := sum*3/4 + 1
		if !yield(fmt.Sprintf(idFormat, m, hard)) {
			return
		}
		for total := int64(1); total <= sum; total++ {
			if total != hard && !yield(fmt.Sprintf(idFormat, m, total)) {
				return
			}
		}
	}
}
