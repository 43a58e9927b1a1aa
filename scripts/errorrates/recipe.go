package main

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
)

// worseRow matches a significant rise in benchstat's text; "?" is one from zero.
var worseRow = regexp.MustCompile(`(?m)^(\w+)\S* .* (?:\+[\d.]+%|\?) \(p=`)

// recipeAlarms tell who raised the alarm on the files of the usual recipe.
type recipeAlarms struct {
	Benchstat bool `json:"benchstat"`
	Compare   bool `json:"compare"`
}

// buildBoth writes the plain test binaries old.exe and new.exe, and leaves the change in place.
func (l *lab) buildBoth(ctx context.Context, c change) error {
	for i, name := range []string{"old.exe", "new.exe"} {
		if err := l.edit([]change{{}, c}[i]); err != nil {
			return err
		}
		if _, err := output(ctx, l.repository, "go", "test", "-c", "-vet=off", "-o", filepath.Join(l.temp, name)); err != nil {
			return err
		}
	}
	return nil
}

// followRecipe runs `-count 10` on each side in turn, and has benchstat and compare judge the files.
func (l *lab) followRecipe(ctx context.Context, c change) (*recipeAlarms, error) {
	if err := l.buildBoth(ctx, c); err != nil {
		return nil, err
	}
	var paths []string
	var files []*benchfile.File
	for _, name := range []string{"old", "new"} {
		path := filepath.Join(l.temp, name)
		results, err := output(ctx, l.repository, path+".exe", "-test.bench=.", "-test.benchmem", "-test.count=10",
			"-test.benchtime="+l.recipeBenchtime.String())
		file, parseErr := benchfile.Parse(name, results)
		if err := cmp.Or(err, parseErr, os.WriteFile(path+".txt", results, 0o666)); err != nil {
			return nil, err
		}
		paths, files = append(paths, path+".txt"), append(files, file)
	}
	tables, err := output(ctx, ".", "go", "tool", "benchstat", "-filter", ".unit:(sec/op OR B/op OR allocs/op)", paths[0], paths[1])
	if err != nil {
		return nil, err
	}
	report, err := compare.Files(&config.Settings{Threshold: config.DefaultThreshold}, files[0], files[1])
	if err != nil {
		return nil, err
	}
	return &recipeAlarms{
		Benchstat: slices.ContainsFunc(worseRow.FindAllStringSubmatch(string(tables), -1), func(row []string) bool {
			return c.slows == "" || row[1] == c.slows
		}),
		Compare: c.isFlaggedIn(report.Rows),
	}, nil
}
