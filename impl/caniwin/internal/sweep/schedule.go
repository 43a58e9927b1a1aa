package sweep

import (
	"math/bits"
	"sync"

	"example.com/solvebench/internal/gamekit/meter"
)

// schedule hands out the blocks of one sweep by rising size of their high sets, so that blocks
// close in the order are independent, and by falling value within a size. That is Harper's order,
// which keeps neighbours in a hypercube as close as any can: a block is soon read for the last
// time, and its memory serves again.
type schedule struct {
	*Sweeper
	spare int

	mu       sync.Mutex
	progress sync.Cond
	entries  []entry // by high set
	next     int     // the next high set, or none
	finished int
}

const none = -1

type entry struct {
	lost    block // nil unless it is finished and still needed
	readers int
}

// sweepBlocks returns the last block, in which no high number is used.
func (s *Sweeper) sweepBlocks(spare int, count *meter.Meter) block {
	plan := &schedule{Sweeper: s, spare: spare, entries: make([]entry, 1<<s.high)}
	plan.progress.L = &plan.mu
	if plan.isDead(0) {
		plan.advance()
	}
	plan.run(count)
	return plan.entries[len(plan.entries)-1].lost
}

// run counts on the calling goroutine, which works too. A cancelled count unwinds through here.
func (s *schedule) run(count *meter.Meter) {
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer s.stop()
	for range s.workers - 1 {
		helpers.Go(func() { s.work(func(int) {}) })
	}
	counted := 0
	countUpTo := func(finished int) {
		count.Add((finished - counted) << s.low)
		counted = finished
	}
	s.work(countUpTo)
	helpers.Wait()
	countUpTo(s.finished)
}

func (s *schedule) stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.next = none
	s.progress.Broadcast()
}

func (s *schedule) work(report func(finished int)) {
	sources := make([]block, 0, s.high)
	for {
		job, ok := s.claim(sources)
		if !ok {
			return
		}
		s.kernel.SweepBlock(job.into, s.low, job.sources, s.spareIn(job.high))
		report(s.finish(job))
	}
}

type job struct {
	high    int
	sources []block
	into    block
}

// claim waits until the next block can be swept, and reports false if there is none.
func (s *schedule) claim(sources []block) (job, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.next != none {
		if sources, ready := s.sourcesOf(s.next, sources); ready {
			claimed := job{high: s.next, sources: sources, into: s.memoryFor(s.next)}
			s.advance()
			return claimed, true
		}
		s.progress.Wait()
	}
	return job{}, false
}

func (s *schedule) sourcesOf(high int, sources []block) (_ []block, ready bool) {
	for rest := high; rest != 0; rest &= rest - 1 {
		after := high &^ (rest & -rest)
		if lost := s.entries[after].lost; lost != nil {
			sources = append(sources, lost)
		} else if !s.isDead(after) {
			return nil, false
		}
	}
	return sources, true
}

// memoryFor prefers a source that nothing else will read, since it is in the cache anyway.
func (s *schedule) memoryFor(high int) block {
	for rest := high; rest != 0; rest &= rest - 1 {
		if source := &s.entries[high&^(rest&-rest)]; source.readers == 1 {
			b := source.lost
			source.lost = nil
			return b
		}
	}
	return s.freeBlock()
}

// finish returns the number of blocks that are finished.
func (s *schedule) finish(done job) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.entries[done.high] = entry{lost: done.into, readers: s.high - bits.OnesCount(uint(done.high))}
	for rest := done.high; rest != 0; rest &= rest - 1 {
		source := &s.entries[done.high&^(rest&-rest)]
		if source.readers--; source.readers == 0 && source.lost != nil {
			s.unused = append(s.unused, source.lost)
			source.lost = nil
		}
	}
	s.finished++
	s.progress.Broadcast()
	return s.finished
}

// advance moves on to the next block that needs a sweep.
func (s *schedule) advance() {
	for {
		if s.next = following(s.next, s.high); s.next == none || !s.isDead(s.next) {
			return
		}
	}
}

// following returns the set after set in the order of all sets of n numbers.
func following(set, n int) int {
	all := 1<<n - 1
	used := all &^ set
	if used == 0 {
		return none
	}
	// Gosper's step gives the next larger number with as many bits set.
	carried := used + used&-used
	if larger := carried | (used^carried)>>(bits.TrailingZeros(uint(used))+2); larger <= all {
		return all &^ larger
	}
	return all &^ (1<<(bits.OnesCount(uint(used))-1) - 1)
}

func (s *schedule) spareIn(high int) int { return s.spare - SumOf(high, s.low+1) }
func (s *schedule) isDead(high int) bool { return s.spareIn(high) >= SumUpTo(s.low) }
