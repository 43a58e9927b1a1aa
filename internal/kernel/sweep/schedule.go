package sweep

import (
	"math/bits"
	"sync"

	"example.com/solvebench/internal/kernel/meter"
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
	allOver  block   // stands for every block in which the game is over throughout
	next     int     // the next high set, or none
	finished int
}

const none = -1

type entry struct {
	lost    block // nil unless it is finished and still needed
	readers int
}

const (
	blocksPerWorker = 32 // fewer would not repay starting a thread
	maxWorkers      = 16 // memory cannot feed more
)

func (s shape) mostWorkers() int { return min(1<<s.high/blocksPerWorker, maxWorkers) }

// mostBlocks bounds the swept blocks in memory: the greatest distance between neighbours in the
// order, and the blocks that threads hold on to if they fall behind.
func (s shape) mostBlocks() int {
	distance, middleBinomial := 0, 1
	for n := range s.high {
		distance += middleBinomial
		middleBinomial = middleBinomial * (n + 1) / (n/2 + 1)
	}
	return max(distance, 1) + s.mostWorkers()*(s.high+1)
}

// sweepBlocks returns the last block, in which no high number is used.
func (s *Sweeper) sweepBlocks(spare int, count *meter.Meter) block {
	plan := &schedule{Sweeper: s, spare: spare, entries: make([]entry, 1<<s.high)}
	plan.progress.L = &plan.mu
	if plan.isOver(0) {
		plan.allOver = s.newBlock()
		fillOnes(plan.allOver)
		plan.advance()
	}
	plan.run(count)
	if plan.allOver != nil {
		s.unused = append(s.unused, plan.allOver)
	}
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
		if job.into == nil {
			job.into = make(block, s.kernel.words(s.low))
		}
		s.kernel.sweep(job.into, s.low, job.sources, s.spareIn(job.high))
		report(s.finish(job))
	}
}

type job struct {
	high    int
	sources []block
	into    block // nil if there is no memory to reuse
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
		switch lost := s.entries[after].lost; {
		case lost != nil:
			sources = append(sources, lost)
		case s.isOver(after): // as after any larger number; this move wins, whatever the others do
			return append(sources[:0], s.allOver), true
		default:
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
	return s.reuseBlock()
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
		if s.next = following(s.next, s.high); s.next == none || !s.isOver(s.next) {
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

func (s *schedule) spareIn(high int) int { return s.spare - sumOf(high, s.low+1) }
func (s *schedule) isOver(high int) bool { return s.spareIn(high) >= sumUpTo(s.low) }
