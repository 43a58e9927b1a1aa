package compare

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Estimate is a value whose error follows Student's t distribution.
type Estimate struct {
	Value    float64
	Variance float64 // the square of the standard error
	Freedom  float64
}

// Trim is the part of a sample that a mean leaves out at each end. With trimming, a few disturbed runs
// neither fake a change nor hide one.
type Trim float64

const (
	Untrimmed Trim = 0 // the most precise, if no run was disturbed
	Trimmed   Trim = 0.2
)

// Mean returns the trimmed mean of one or more values, with Yuen's standard error.
func (t Trim) Mean(values []float64) Estimate {
	sorted := slices.Sorted(slices.Values(values))
	n, cut := len(sorted), int(float64(len(sorted))*float64(t))
	for i := range cut {
		sorted[i], sorted[n-1-i] = sorted[cut], sorted[n-1-cut]
	}
	kept := float64(n - 2*cut)
	if sorted[0] == sorted[n-1] { // exactly, where sums would round
		return Estimate{Value: sorted[0], Freedom: kept - 1}
	}
	return Estimate{
		Value:    stat.Mean(sorted[cut:n-cut], nil),
		Variance: stat.Variance(sorted, nil) * float64(n-1) / (kept * (kept - 1)),
		Freedom:  kept - 1,
	}
}

// difference estimates after minus before, for independent samples.
func (t Trim) difference(before, after []float64) Estimate {
	a, b := t.Mean(before), t.Mean(after)
	difference := Estimate{b.Value - a.Value, a.Variance + b.Variance, a.Freedom + b.Freedom}
	if difference.Variance > 0 {
		share := a.Variance / difference.Variance
		difference.Freedom = 1 / (share*share/a.Freedom + (1-share)*(1-share)/b.Freedom)
	}
	return difference
}

// Interval returns bounds that miss the true value with probability alpha.
func (e Estimate) Interval(alpha float64) (low, high float64) {
	margin := e.quantile(1-alpha/2) * math.Sqrt(e.Variance)
	return e.Value - margin, e.Value + margin
}

// pValue returns the two-sided probability of so large a value if the true one is zero.
func (e Estimate) pValue() float64 {
	if e.Value == 0 {
		return 1
	}
	return 2 * e.distribution().CDF(-math.Abs(e.Value)/math.Sqrt(e.Variance))
}

// quantiles caches the t quantiles for whole degrees of freedom. Each takes a search, and the gate asks
// for the same few after every round.
var quantiles sync.Map // from [freedom, p] to float64

func (e Estimate) quantile(p float64) float64 {
	key := [2]float64{e.Freedom, p}
	if known, ok := quantiles.Load(key); ok {
		return known.(float64)
	}
	q := e.distribution().Quantile(p)
	if e.Freedom == math.Trunc(e.Freedom) {
		quantiles.Store(key, q)
	}
	return q
}

func (e Estimate) distribution() distuv.StudentsT {
	return distuv.StudentsT{Sigma: 1, Nu: e.Freedom}
}
