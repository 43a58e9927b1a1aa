package work

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/pprof/profile"
)

// Shares are the parts of a benchmark's time that its functions take, from 0 to 1. A function's
// part includes the library code that it calls, which the counters do not see.
type Shares map[string]float64

// ReadShares reads the CPU profile of a run whose timed part took so long. It returns nil if the
// profile is too thin to tell.
func (s *Source) ReadShares(filename string, timed time.Duration, rates Rates) (Shares, error) {
	const leastCPU = 100 * time.Millisecond
	data, err := os.ReadFile(filename)
	if err != nil {
		return nil, err
	}
	cpu, err := profile.ParseData(data)
	if err != nil {
		return nil, err
	}
	shares, total := Shares{}, 0.0
	for _, sample := range cpu.Sample {
		name, inBenchmark := s.owner(sample)
		spent := float64(sample.Value[len(sample.Value)-1])
		if _, perOperation := rates[name]; perOperation {
			shares[name] += spent
			total += spent
		} else if name == "" && inBenchmark {
			total += spent
		}
	}
	if total < float64(leastCPU) {
		return nil, nil
	}
	for name := range shares {
		shares[name] = min(1, shares[name]/min(total, float64(timed))) // total may include setup
	}
	return shares, nil
}

// owner returns the innermost counted function on the stack of a sample.
func (s *Source) owner(sample *profile.Sample) (name string, inBenchmark bool) {
	for _, location := range sample.Location {
		for _, line := range location.Line {
			dir, file := path.Split(line.Function.Filename)
			pkg := s.packageIn(path.Clean(dir))
			if strings.HasSuffix(file, "_test.go") || pkg == "testing" {
				inBenchmark = true
			} else if pkg != "" {
				if f, found := s.at(pkg+"/"+file, int(line.Line)); found {
					return f.name, true
				}
			}
		}
	}
	return "", inBenchmark
}

// packageIn also takes the import path that -trimpath leaves in place of a folder.
func (s *Source) packageIn(dir string) string {
	for pkg, pkgDir := range s.dirs {
		if dir == pkg || dir == filepath.ToSlash(pkgDir) {
			return pkg
		}
	}
	return ""
}
