package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/solvebench/internal/base/files"
	"example.com/solvebench/internal/ladder/suite"
	"example.com/solvebench/internal/regress/gate"
)

const benchmarks = "example.com/solvebench/bench"

// store is the folder of a baseline: its results, and the binary that a comment in them names by digest.
type store struct{ dir string }

func (s store) path(name string) string { return filepath.Join(s.dir, name) }
func (s store) results() string         { return s.path("baseline.txt") }
func (s store) binary() string          { return s.path("baseline.test") }

func digestLine(binary string) ([]byte, error) {
	program, err := os.ReadFile(binary)
	return fmt.Appendf(nil, "# binary sha256 %x\n", sha256.Sum256(program)), err
}

// hasBinary is false for results that were saved without a binary, or with another.
func (s store) hasBinary() (bool, error) {
	results, err := os.ReadFile(s.results())
	if errors.Is(err, fs.ErrNotExist) {
		return false, errors.New("there is no baseline yet: run make baseline first")
	}
	line, missing := digestLine(s.binary())
	return missing == nil && bytes.Contains(results, bytes.TrimSpace(line)), err
}

// save replaces the old baseline only when the new one is whole.
func (j *job) save(ctx context.Context) error {
	if err := files.CheckOutputs(nil, j.results()); err != nil {
		return err
	}
	next := j.path("next-baseline.test")
	defer os.Remove(next)
	if _, err := gate.BuildBinary(ctx, ".", benchmarks, next); err != nil {
		return err
	}
	line, err := digestLine(next)
	if err != nil {
		return err
	}
	results, err := j.time(ctx)
	if err != nil {
		return err
	}
	if err := files.Save(ctx, j.results(), append(results.GoFormat(), line...)); err != nil {
		return err
	}
	if err := os.Rename(next, j.binary()); err != nil {
		return err
	}
	fmt.Printf("%sSaved %s and its binary. Edit a solver, and then run make compare.\n", suite.LaddersText(results), j.results())
	return nil
}
