// Package fuzz holds the native fuzz targets, in its tests, and their corpus.
package fuzz

import (
	"embed"
	"io/fs"
)

//go:embed testdata/fuzz/FuzzRowSolvers testdata/fuzz/FuzzNumberSolvers
var corpus embed.FS

// Corpus returns the solvers' part of testdata, so that an installed binary can replay it.
func Corpus() fs.FS { return corpus }
