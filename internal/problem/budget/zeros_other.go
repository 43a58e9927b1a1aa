//go:build !linux

package budget

func zeros(n int) []int64 { return make([]int64, n) }
