package gate

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/gate/testbin"
)

// discover returns the benchmarks that both sides have, and reports the others. Sub-benchmarks
// exist only at run time, so it runs each once.
func (p *processes) discover(ctx context.Context, pattern string, report *compare.Report) ([]compare.ID, error) {
	var found [2][]compare.ID
	var broken []compare.ID
	for _, s := range []side{head, base} {
		for _, pkg := range slices.Sorted(maps.Keys(p.packages[s])) {
			ids, failed, err := p.discoverIn(ctx, s, pkg, pattern)
			if err != nil {
				return nil, err
			}
			found[s], broken = append(found[s], ids...), append(broken, failed...)
		}
	}
	for _, id := range broken {
		report.Warn("%s fails or hangs in the base, so it is not compared", id.Qualified())
	}
	var shared []compare.ID
	for _, id := range found[head] {
		if slices.Contains(found[base], id) {
			shared = append(shared, id)
		} else if !slices.Contains(broken, id) {
			report.Added = append(report.Added, id)
		}
	}
	for _, id := range found[base] {
		if !slices.Contains(shared, id) {
			report.Removed = append(report.Removed, id)
		}
	}
	switch {
	case len(found[head]) == 0:
		return nil, errors.New("nothing to compare: no benchmark matches in the working tree; " +
			"check the packages and --bench")
	case len(shared) == 0 && len(broken) > 0:
		return nil, errors.New("nothing to compare: " + report.Warnings[0] + "; give --base a revision where it works")
	case len(shared) == 0:
		return nil, errors.New("nothing to compare: the base has no benchmarks of these names yet; " +
			"merge them first, or give --base a revision that has them")
	}
	return shared, nil
}

// discoverIn skips a benchmark that is broken in the base, as the change may be what mends it.
func (p *processes) discoverIn(ctx context.Context, s side, pkg, pattern string) (ids, broken []compare.ID, err error) {
	built := p.binary(ctx, s, pkg, 0)
	if built.err != nil {
		return nil, nil, p.buildError(s, built.err)
	}
	var skipped []string
	for {
		file, err := p.onTheClock(ctx, built, testbin.Run{
			Pattern: pattern, Iterations: 1, Repeats: 1, Timeout: p.timeout,
			Flags: []string{"-test.v", "-test.skip=" + strings.Join(skipped, "|")},
		})
		if failure, failed := errors.AsType[*testbin.Failure](err); failed {
			culprit := built.Blame(ctx, failure, p.timeout)
			id := compare.ID{Package: pkg, Benchmark: cmp.Or(culprit, "test")}
			if s == head || culprit == "" || slices.Contains(broken, id) {
				return nil, nil, &benchmarkError{s, id, err}
			}
			broken, skipped = append(broken, id), append(skipped, testbin.Exactly(id.Benchmark))
			continue
		} else if err != nil {
			return nil, nil, err
		}
		for _, result := range file.Benchmarks {
			ids = append(ids, compare.ID{Package: pkg, Benchmark: testbin.Name(result)})
			p.config = result.Config
		}
		for key, unit := range file.Units {
			p.declared[key] = cmp.Or(p.declared[key], unit) // the head's come first
		}
		return ids, broken, nil
	}
}
