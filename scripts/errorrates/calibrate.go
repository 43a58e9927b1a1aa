package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
)

const (
	wantedSlowdown = 15.0 // percent
	tolerance      = 2.5
	sampleRows     = 256
)

// sizeMemoryOrder finds how many rows must be read by column for the wanted slowdown. That depends
// on the caches: an order that is slow on one processor is free on the next. The gate has no part in it.
func sizeMemoryOrder(slowdownAt func(rows int) (float64, error)) (rows int, slowdown float64, err error) {
	miss := func(percent float64) float64 { return math.Abs(percent - wantedSlowdown) }
	for low, high := 1, sampleRows; low <= high; {
		middle := (low + high) / 2
		percent, err := slowdownAt(middle)
		if err != nil {
			return 0, 0, err
		}
		if rows == 0 || miss(percent) < miss(slowdown) {
			rows, slowdown = middle, percent
		}
		if percent < wantedSlowdown {
			low = middle + 1
		} else {
			high = middle - 1
		}
	}
	if miss(slowdown) > tolerance {
		err = fmt.Errorf("no memory order is about %g%% slower here: the nearest is %+.1f%%; try again on an idle machine",
			wantedSlowdown, slowdown)
	}
	return rows, slowdown, err
}

func (l *lab) calibrate(ctx context.Context) error {
	rows, slowdown, err := sizeMemoryOrder(func(rows int) (float64, error) { return l.timeMemoryOrder(ctx, rows) })
	if err == nil {
		l.rowsByColumn = rows
		fmt.Fprintf(os.Stderr, "%d rows read by column are %.1f%% slower here; -rows %d saves this search\n", rows, slowdown, rows)
	}
	return err
}

// timeMemoryOrder returns the median slowdown over pairs of processes, in percent.
func (l *lab) timeMemoryOrder(ctx context.Context, rows int) (float64, error) {
	const pairs = 31
	if err := l.buildBoth(ctx, memoryOrder(rows)); err != nil {
		return 0, err
	}
	var ratios []float64
	for range pairs {
		before, beforeErr := l.fastestSum(ctx, "old.exe")
		after, afterErr := l.fastestSum(ctx, "new.exe")
		if err := cmp.Or(beforeErr, afterErr); err != nil {
			return 0, err
		}
		ratios = append(ratios, after/before)
	}
	slices.Sort(ratios)
	return 100 * (ratios[pairs/2] - 1), nil
}

func (l *lab) fastestSum(ctx context.Context, binary string) (float64, error) {
	results, err := output(ctx, l.repository, filepath.Join(l.temp, binary), "-test.bench=Sum", "-test.count=8", "-test.benchtime=10x")
	if err != nil {
		return 0, err
	}
	file, err := benchfile.Parse(binary, results)
	if err != nil {
		return 0, err
	}
	return slices.Min(file.Benchmarks[0].Samples[benchfile.Time]), nil
}
