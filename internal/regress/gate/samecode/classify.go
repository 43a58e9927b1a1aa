package samecode

import (
	"context"
	"path"
	"slices"
	"strings"
	"time"
)

// Options say how to run the benchmarks that the comparison of the code leaves open.
type Options struct {
	Flags    []string      // for the test binary
	Timeout  time.Duration // for each run
	Budget   time.Duration // after which the remaining benchmarks count as changed; 0 is no limit
	Progress func(done, total int, doing string)
}

// Finding is what is known about one benchmark without timing it.
type Finding struct {
	Same bool // so it needs no timing
	// OwnSource lists the benchmark's edited declarations in test files, as "BenchmarkX (m_test.go:12)".
	OwnSource []string
	// OwnData lists the files that differ and that it reads or embeds, from the repository's root.
	OwnData []string
	// CodeChanged tells whether it may run changed code that is not its own.
	CodeChanged bool
}

// Classify returns a finding for each of the named benchmarks, which must have no sub-benchmarks.
// Its only error is that of ctx.
func (d *Difference) Classify(ctx context.Context, names []string, options Options) (map[string]Finding, error) {
	// One iteration shows the files that a benchmark opens at its start. Data may be opened later.
	watch := len(d.files.changes) > 0 && (!d.observed || d.ReadsChangedFiles())
	p := newProbe(d, options, watch && d.files.seesReads)
	if p.watching {
		defer d.files.lendAdded()()
	}
	everything := d.Doubt != "" || d.changesStart() || d.files.blind()
	open := slices.ContainsFunc(names, func(name string) bool { return d.mayRunChange(topLevel(name)) })
	if open && !everything {
		trapped, err := d.trappedBinary()
		if p.trapped = err == nil; p.trapped {
			p.binary = trapped
		}
	}
	mayChange := func(name string) bool { return everything || d.mayRunChange(topLevel(name)) }
	for _, name := range names {
		if p.watching || p.trapped && mayChange(name) {
			p.waiting[name] = true
		}
	}
	if err := p.run(ctx); err != nil {
		return nil, err
	}
	findings := map[string]Finding{}
	for _, name := range names {
		seen, probed := p.outcomes[name]
		codeDiffers := mayChange(name) && !(p.trapped && seen.finished)
		dataUnknown := p.watching && !(probed && seen.finished)
		if !codeDiffers && !dataUnknown && len(seen.read) == 0 {
			findings[name] = Finding{Same: true}
		} else {
			findings[name] = d.describe(name, codeDiffers, seen.read)
		}
	}
	return findings, nil
}

// topLevel returns the name of a benchmark's function, less the number that marks a second of that name.
func topLevel(name string) string {
	function, _, _ := strings.Cut(name, "/")
	function, _, _ = strings.Cut(function, "#")
	return function
}

func (d *Difference) describe(name string, codeDiffers bool, read []string) Finding {
	finding := Finding{OwnData: read}
	if !codeDiffers {
		return finding
	}
	own := d.head.Source.Benchmark(d.pkg, topLevel(name))
	finding.OwnSource = own.EditsSince(d.base.Source)
	for _, change := range d.files.changes {
		if relative, inside := below(d.dir, change.Name); inside && own.Embeds(relative) && !slices.Contains(read, change.Name) {
			finding.OwnData = append(finding.OwnData, change.Name)
		}
	}
	// Inlining mixes a benchmark with the code under test, so only the files can tell them apart.
	finding.CodeChanged = len(finding.OwnSource)+len(finding.OwnData) == 0 ||
		slices.ContainsFunc(d.files.changes, func(change Change) bool {
			name := change.Name
			return !strings.HasSuffix(name, "_test.go") && path.Ext(name) != ".md" && !slices.Contains(finding.OwnData, name)
		})
	return finding
}

// below returns a name as seen from dir, and whether it lies there.
func below(dir, name string) (string, bool) {
	if dir == "." {
		return name, true
	}
	return strings.CutPrefix(name, dir+"/")
}
