package gate

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/gotest"
	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/verdict"
)

// errLostItsInput says that a benchmark has become far quicker than it was after all those before it.
var errLostItsInput = errors.New("depends on an earlier benchmark")

// sampler takes the samples of one benchmark from one driven process of each side.
type sampler struct {
	*benchmark
	ctx      context.Context
	sessions [2]*gotest.Session
	budget   budget
	late     bool // past the budget, so that only what the exit status needs is taken
	last     [2]gotest.Measurement
	turn     int // alternates the side that goes first
}

// gatherDriven carries out the tasks of a batch with one driven process of each side.
func (r *run) gatherDriven(ctx context.Context, batch []task, binaries [2]gotest.Binary) error {
	var sessions [2]*gotest.Session
	for side, binary := range binaries {
		sessions[side] = &gotest.Session{Binary: binary, Settings: batch[0].group.drivenSettings(r.options)}
		defer sessions[side].Close()
	}
	for _, t := range batch {
		if !r.budget.allows(t, r.clock()) || t.top().mode == plain {
			continue
		}
		r.progress(t)
		s := sampler{benchmark: t.benchmark, ctx: ctx, sessions: sessions, budget: r.budget}
		s.late, s.turn = r.clock() > r.budget.soft, len(t.Screening)+len(t.Confirmation)
		err := s.take(t.Need)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			sessions[baseSide].Close()
			sessions[headSide].Close()
			if err := r.changeMode(t.benchmark, err); err != nil {
				return err
			}
		}
		r.rejudge(t.benchmark)
	}
	return nil
}

// changeMode moves the top-level benchmark that failed on to its next mode. That may be an earlier one than b's.
func (r *run) changeMode(b *benchmark, err error) error {
	failure, failed := errors.AsType[*gotest.Failure](err)
	if !failed && err != gotest.ErrNoResult && err != errLostItsInput {
		return err
	}
	top := b.top()
	if failed {
		if other := b.group.tops[gotest.TopLevel(failure.Benchmark)]; other != nil && other.mode != plain {
			top = other
		}
	}
	if top.mode++; failed && failure.Hung {
		top.mode = plain
	}
	for _, member := range b.group.members {
		if member.top() == top && top.mode == plain {
			member.Screening, member.Confirmation, member.Long, member.FullLength, member.IgnoresN = nil, nil, nil, false, false
			r.rejudge(member)
		}
	}
	return nil
}

// take gathers the evidence that one action asks for.
func (s *sampler) take(need verdict.Need) (err error) {
	if err := s.warmUp(); err != nil {
		return err
	}
	switch need.Action {
	case verdict.Screen:
		return s.screen()
	case verdict.Confirm:
		iterations := s.short.Iterations
		// Longer samples weigh less what is paid once, which must not pass for a loss.
		if need.Urgent && !s.IgnoresN && (s.short.Cost() < gotest.FullLength/verdict.LengthRatio || s.suspectsMemory()) {
			iterations *= verdict.LengthRatio
		}
		round, err := s.round(iterations, false)
		if err == nil {
			s.Confirmation = append(s.Confirmation, round)
		}
		return err
	case verdict.Lengthen:
		if s.long, err = s.long.Lengthen(gotest.FullLength, s.runSlower); err == nil {
			s.short, s.FullLength, s.Screening, s.Confirmation, s.Long = s.long, true, nil, nil, nil
		}
		return err
	}
	if verdict.IsHuge(s.timeRow().Delta) {
		return s.runLong(gotest.FullLength)
	}
	const longRatio = 10 // of the least long pair to a short one
	return s.runLong(min(max(s.long.Length(), longRatio*s.short.Length()), gotest.FullLength))
}

func (b *benchmark) suspectsMemory() bool {
	return slices.ContainsFunc(b.needs, func(need verdict.Need) bool { return need.Urgent && verdict.IsMemory(need.Unit) })
}

// warmUp brings both processes to the benchmark, and runs it once, untimed, as go test does.
func (s *sampler) warmUp() error {
	errs := onBothSides(func(side int) error {
		iterations := 1
		if s.short.Iterations > 0 && s.short.Cost() < quickBenchmark {
			iterations = s.short.Iterations
		} else if s.short.Iterations == 1 && s.FullLength && !s.IgnoresN {
			return s.sessions[side].Seek(s.ctx, s.name) // go test too takes so long a first run for the result
		}
		_, err := s.sessions[side].Run(s.ctx, s.name, iterations)
		return err
	})
	return cmp.Or(errs[headSide], errs[baseSide])
}

// screen adds a round of screening. The first one calibrates the iterations, and the second adds a
// long pair if the budget allows.
func (s *sampler) screen() (err error) {
	if s.short.Iterations == 0 {
		if s.short, err = gotest.Calibrate(s.budget.sample, s.runSlower); err != nil {
			return err
		}
		s.long, s.IgnoresN = s.short, s.short.IgnoresN
		s.FullLength = s.IgnoresN || s.short.Length() >= gotest.FullLength*3/4
	}
	round, err := s.round(s.short.Iterations, true)
	if err != nil {
		return err
	}
	s.Screening = append(s.Screening, round)
	// On a loaded machine the pair is shortened, so that it still fits its part of the budget.
	m := s.last[headSide]
	long := min(time.Duration(float64(s.budget.long)*float64(m.Elapsed-m.Waited)/float64(max(1, m.Elapsed))), gotest.FullLength)
	if len(s.Screening) != firstRounds || s.FullLength || s.late || long < 2*s.short.Length() {
		return nil
	}
	if s.rows, s.needs = s.Judge(); verdict.IsHuge(s.timeRow().Delta) { // which needs a longer one still
		return nil
	}
	return s.runLong(long)
}

// runLong adds a long pair of at least length. It drops any earlier ones that were shorter.
func (s *sampler) runLong(length time.Duration) (err error) {
	s.last = [2]gotest.Measurement{}
	if s.long, err = s.long.Lengthen(length, s.runSlower); err != nil {
		return err
	}
	if s.last[headSide].Iterations > 0 {
		s.Long = nil
	} else if _, err := s.runSlower(s.long.Iterations); err != nil {
		return err
	}
	s.Long, s.LongIsFullLength = append(s.Long, pairOf(s.last)), s.LongIsFullLength || length == gotest.FullLength
	return nil
}

// round takes pairs, and duets if the pairs are noisy. Where a process is slow to get to the
// benchmark, it takes more of them.
func (s *sampler) round(iterations int, screening bool) (round verdict.Round, err error) {
	const fewest, usual, most = 2, 3, 8
	count := fewest
	if cost := s.short.Cost(); screening && cost > longestSample/10 && cost < gotest.FullLength/10 {
		count = min(max(usual, int((s.setup+s.first.Elapsed)/(2*cost))), most)
	} else if len(s.Screening) > 0 && cost > gotest.FullLength/2 {
		count = 1
	}
	if screening && len(s.Screening) == 0 && s.last[headSide].Iterations == iterations && iterations == 1 {
		round.Pairs = append(round.Pairs, pairOf(s.last)) // too slow to waste the run that calibrated it
	}
	for len(round.Pairs) < count {
		slower, err := s.runSlower(iterations)
		if err != nil {
			return round, err
		}
		if s.top().mode == driven && slower.Operation() < s.short.Last.Operation()/10 && !s.IgnoresN && len(s.Screening) > 0 {
			return round, errLostItsInput
		}
		round.Pairs = append(round.Pairs, pairOf(s.last))
	}
	if s.takesDuets = s.takesDuets || s.isNoisy(round.Pairs); s.takesDuets && s.canUseDuets(round.Pairs) {
		round.Duets = s.duets(iterations, max(count, usual))
	}
	return round, nil
}

// runSlower runs a pair, and returns the sample that took longer.
func (s *sampler) runSlower(iterations int) (_ gotest.Measurement, err error) {
	s.turn++
	for _, side := range []int{s.turn % 2, 1 - s.turn%2} {
		if s.last[side], err = s.sessions[side].Run(s.ctx, s.name, iterations); err != nil {
			return gotest.Measurement{}, err
		}
	}
	return slices.MaxFunc(s.last[:], func(a, b gotest.Measurement) int { return cmp.Compare(a.Timed, b.Timed) }), nil
}

// isNoisy reports whether more pairs alone would be slow to settle the time.
func (s *sampler) isNoisy(pairs []verdict.Pair) bool {
	if len(s.Units) == 0 || s.Units[0].Name != benchfile.Time {
		return false
	}
	var changes []compare.Percent
	for _, pair := range pairs {
		changes = append(changes, compare.Change(pair[baseSide].Values[benchfile.Time], pair[headSide].Values[benchfile.Time]))
	}
	if len(s.Screening) >= firstRounds {
		return s.timeRow().Verdict == compare.Inconclusive
	}
	return !s.late && s.budget.sample >= longestSample/2 && slices.Max(changes)-slices.Min(changes) > s.Units[0].Threshold/2
}

// canUseDuets reports whether processor time can stand for the benchmark's time, and is worth taking.
func (s *sampler) canUseDuets(pairs []verdict.Pair) bool {
	const clockCost, plainChange = time.Microsecond, 50 // a duet reads the clock at each stop of the timer
	m := s.last[headSide]
	return !s.noDuets && !s.IgnoresN && time.Duration(m.Stops)*clockCost < m.Timed/50 && s.short.Cost() < gotest.FullLength/2 &&
		s.timeRow().Delta.Size() < plainChange && verdict.IsBusy(append(slices.Clone(s.Screening), verdict.Round{Pairs: pairs}))
}

// duets takes count duets, each long enough for the kernel to switch between the sides many times.
func (s *sampler) duets(iterations, count int) (duets []verdict.Duet) {
	cores := max(1, math.Round(s.last[headSide].BusyCoresLessCollector()))
	iterations = max(1, int(float64(max(iterations, s.short.IterationsFor(longestSample*3/4)))/cores))
	for range count {
		s.turn++
		first := s.turn % 2
		measured, err := gotest.Duet(s.ctx, s.name, iterations, s.sessions[first], s.sessions[1-first])
		if s.noDuets = err != nil; s.noDuets { // its next pair says whether something is wrong with it
			return nil
		}
		duets = append(duets, verdict.Duet{measured[first].Operation(), measured[1-first].Operation()})
	}
	return duets
}

// pairOf converts two measurements into evidence.
func pairOf(measured [2]gotest.Measurement) (pair verdict.Pair) {
	for side, m := range measured {
		pair[side] = verdict.Sample{Iterations: m.Iterations, Values: m.Values()}
		if _, ownClock := m.Metrics[benchfile.Time]; !ownClock { // the cores say nothing about such a time
			pair[side].Cores, pair[side].OwnCores = m.BusyCores(), m.BusyCoresLessCollector()
			pair[side].Waited = float64(m.Waited) / float64(max(1, m.Elapsed))
		}
	}
	return pair
}
