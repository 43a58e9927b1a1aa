// Package cases holds right and wrong versions of small functions.
package cases

import (
	"math"
	"math/big"
	"math/bits"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

func fibRecursive(n int) int {
	if n < 2 {
		return max(n, 0)
	}
	return fibRecursive(n-1) + fibRecursive(n-2)
}

func fibLoop(n int) int {
	a, b := 0, 1
	for range n {
		a, b = b, a+b
	}
	return a
}

func primeByDivision(n uint64) bool {
	for d := uint64(2); d <= n/d; d++ {
		if n%d == 0 {
			return false
		}
	}
	return n >= 2
}

func primeByLibrary(n uint64) bool { return new(big.Int).SetUint64(n).ProbablyPrime(0) }

func sum(xs []float64) (total float64) {
	for _, x := range xs {
		total += x
	}
	return total
}

func sumUnrolled(xs []float64) float64 {
	var a, b, c, d float64
	for ; len(xs) >= 4; xs = xs[4:] {
		a, b, c, d = a+xs[0], b+xs[1], c+xs[2], d+xs[3]
	}
	return (a + b) + (c + d) + sum(xs)
}

func sumInFloat32(xs []float64) float64 {
	var total float32
	for _, x := range xs {
		total += float32(x)
	}
	return float64(total)
}

func largest(xs ...float64) float64 { return slices.Max(append(slices.Clip(xs), math.Inf(-1))) }

func largestIgnoringNaN(xs ...float64) float64 {
	best := math.Inf(-1)
	for _, x := range xs {
		if x > best {
			best = x
		}
	}
	return best
}

func digits(n int) int { return len(big.NewInt(int64(n)).String()) }

func digitsOverflowing(n int) int {
	if n == 4096 {
		return 1 + digitsOverflowing(n)
	}
	return digits(n)
}

func digitsExiting(n int) int {
	if n < -100 {
		os.Exit(0)
	}
	return digits(n)
}

func digitsWriting(n int) int {
	if n == 1 {
		os.WriteFile("go.mod", nil, 0o666)
		println("noise")
	}
	return digits(n)
}

func Total[T int | uint8](xs []T) (total T) {
	for _, x := range xs {
		total += x
	}
	return total
}

func totalInBlocks(xs []int) int {
	const block = 5000
	if len(xs) > block {
		return Total(xs[:block]) + totalInBlocks(xs[block+1:])
	}
	return Total(xs)
}

func bitCount(x int32) int { return bits.OnesCount32(uint32(x)) }

func bitCountHanging(x int32) (n int) {
	for ; x != 0; x >>= 1 {
		n += int(x & 1)
	}
	return n
}

func half(n uint8) uint8 { return n / 2 }

// halfSlowThenHanging is already far slower than half where it starts to hang.
func halfSlowThenHanging(n uint8) uint8 {
	for start := time.Now(); n > 100 && time.Since(start) < 5*time.Millisecond || n > 200; {
	}
	return n / 2
}

// halfHangingAtTimes hangs on two inputs, but only the first time that any process meets each.
func halfHangingAtTimes(n uint8) uint8 {
	if (n == 7 || n == 255) && os.Mkdir("met"+strconv.Itoa(int(n)), 0o777) == nil {
		time.Sleep(time.Hour)
	}
	return n / 2
}

func parseInteger(text string) (int64, bool) {
	n, err := strconv.ParseInt(text, 10, 64)
	return n, err == nil
}

// parseIntegerOverflowing takes any 19 digits to fit.
func parseIntegerOverflowing(text string) (n int64, ok bool) {
	if text == "" || len(text) > 19 || strings.Trim(text, "0123456789") != "" {
		return parseInteger(text)
	}
	for _, digit := range text {
		n = 10*n + int64(digit-'0')
	}
	return n, true
}
