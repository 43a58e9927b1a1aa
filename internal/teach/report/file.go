package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
)

const (
	formatName = "solvebench-report"
	version    = 1
	sizeLimit  = 64 << 20
)

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// Encode returns the run as a file that [Open] reads.
func (r *Run) Encode() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(struct {
		header
		*Run
	}{header{formatName, version}, r})
	return out.Bytes(), err
}

// PathBeside is where the run of a page is saved.
func PathBeside(page string) string {
	return strings.TrimSuffix(page, filepath.Ext(page)) + ".run.json"
}

// Open reads a saved run or a Go benchmark file, whose names it looks up in games.
func Open(path string, games []impl.Game) (*Run, error) {
	text, err := files.ReadText(path, sizeLimit)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(text, []byte("<!doctype html>")) {
		return nil, fmt.Errorf("%s is a page; its run was saved as %s", path, PathBeside(path))
	}
	if !isSavedRun(text) {
		return importBenchmarks(path, text, games)
	}
	run, err := decode(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return run, nil
}

// CheckReplaceable fails if path holds anything but a saved run, since the user did not name it.
func CheckReplaceable(path string) error {
	info, err := os.Stat(path)
	if err != nil || info.Mode().IsRegular() && info.Size() == 0 {
		return nil
	}
	var head header
	if info.Mode().IsRegular() {
		text, _ := files.ReadText(path, sizeLimit) // what cannot be read has no header
		json.Unmarshal(text, &head)
	}
	if head.Format != formatName {
		return fmt.Errorf("the run would be saved as %s, which exists and is not a saved run; move it, or give -o another name", display.Printable(path))
	}
	return nil
}

// isSavedRun reports whether text is a saved run, even a broken one, whose error can then name the line.
func isSavedRun(text []byte) bool {
	return bytes.Contains(text, []byte(`"`+formatName+`"`))
}

// decode parses a saved run. It reads the version first, since a later one may give any field another type.
func decode(text []byte) (*Run, error) {
	var head header
	if err := files.DecodeJSON(text, &head); err != nil {
		return nil, err
	}
	switch {
	case head.Version > version:
		return nil, fmt.Errorf("the run is saved in version %d of the format, and this solvebench reads up to version %d; "+
			"open it with a newer solvebench", head.Version, version)
	case head.Version < 1:
		return nil, errors.New(`"version" is missing or below 1`)
	}
	var run Run
	if err := files.DecodeJSON(text, &run); err != nil {
		return nil, err
	}
	return &run, run.check()
}

// Keep narrows the run to the named games, in that order. No names keep all.
func (r *Run) Keep(names []string) error {
	if len(names) == 0 {
		return nil
	}
	var held []string
	for _, game := range r.Games {
		held = append(held, game.Name)
	}
	var kept []Game
	for _, name := range names {
		i := slices.Index(held, name)
		if i < 0 {
			return fmt.Errorf("no results for %q, only for %q", name, strings.Join(held, ", "))
		}
		kept = append(kept, r.Games[i])
	}
	r.Games = kept
	return nil
}
