//go:build !linux

package listing

func zeros(n int) []int64 { return make([]int64, n) }
