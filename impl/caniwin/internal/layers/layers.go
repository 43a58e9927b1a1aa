package layers

import (
	"sync"
	"sync/atomic"

	"example.com/solvebench/impl/caniwin/internal/sweep"
	"example.com/solvebench/impl/internal/simd"
	"example.com/solvebench/internal/gamekit/meter"
)

// solver is what the threads share. None of them changes it.
type solver struct {
	*plan
	vectors simd.Set
	groups  groups
	ranking ranking
	last    endgame
}

// Wins reports whether the first player wins. The total is from 1 to 1+…+M, and has passed [Cost].
func Wins(m, total int64, threads int, settings simd.Tuning, count *meter.Meter) bool {
	if total <= m {
		count.Tick()
		return true
	}
	numbers, room := reduced(m, total)
	if tooFewForLayers(numbers, settings.Small) {
		return sweep.WinsInOneBlock(numbers, room, sweep.SetsBelow(1, numbers, room)[room], count)
	}
	p := newPlan(numbers, room, settings.Small)
	s := &solver{plan: p, vectors: settings.Set, groups: newGroups(p), ranking: newRanking(p)}
	if p.endgame > 0 {
		var positions int
		s.last, positions = solveEndgame(p, &s.groups)
		count.Add(positions)
	}
	memory := make([]leaf, p.mostInMemory())
	sweep.AdviseHugePages(memory)
	batches := make([]batch, p.threadsFor(len(memory), threads))
	for i := range batches {
		batches[i] = batch{solver: s, set: make([]int, len(p.withSum)), rows: make([]leaf, p.blockLeaves(0)*wordBits)}
	}
	this, next := newLayer(p), newLayer(p)
	for size := len(p.withSum) - 1; size >= 0; size-- {
		this.layOut(size, memory)
		solveLayer(this, next, batches[:p.threadsFor(len(this.leaves), len(batches))], count)
		this, next = next, this
	}
	return next.leaves[0][0]&1 == 0
}

// solveLayer gives each batch a thread. It counts the states on the calling goroutine, which works
// too. A cancelled count unwinds through here, and the other threads then stop.
func solveLayer(this, next *layer, batches []batch, count *meter.Meter) {
	var shared struct {
		claimed, uncounted atomic.Int64
		helpers            sync.WaitGroup
	}
	solveNext := func(b *batch) (found bool) {
		first := int(shared.claimed.Add(int64(b.batchBlocks))) - b.batchBlocks
		if first < this.blocks() {
			shared.uncounted.Add(int64(b.solve(this, next, first)))
		}
		return first < this.blocks()
	}
	defer shared.helpers.Wait()
	defer shared.claimed.Store(int64(this.blocks()))
	for i := range batches[1:] {
		shared.helpers.Go(func() {
			for solveNext(&batches[i+1]) {
			}
		})
	}
	for solveNext(&batches[0]) {
		count.Add(int(shared.uncounted.Swap(0)))
	}
	shared.helpers.Wait()
	count.Add(int(shared.uncounted.Swap(0)))
}
