package layers

import (
	"math"
	"sync"
	"sync/atomic"

	"example.com/solvebench/impl/caniwin/internal/sweep"
	"example.com/solvebench/internal/gamekit/meter"
)

type solver struct {
	*ranking
	threads   int
	count     *meter.Meter
	positions []int          // by room
	table     [][]sweep.Leaf // the endgame, by room and by the unused high numbers that fit in it
}

// Wins tells whether the first player wins. The total is from 1 to 1+…+M, and has passed [Cost].
// Small makes the leaves, the jobs and the endgame small, for the checks.
func Wins(m, total int64, threads int, small bool, count *meter.Meter) bool {
	if total <= m {
		count.Tick()
		return true
	}
	p := newPlan(m, total, small)
	sizes := p.layerSizes()
	s := &solver{ranking: newRanking(p, len(sizes)), threads: threads, count: count, positions: p.positionsByRoom()}
	s.fillEndgame()

	// The layers take turns at the two ends of one piece of memory.
	memory := make([]sweep.Leaf, mostInMemory(sizes))
	var next []sweep.Leaf
	for size := len(sizes) - 2; size >= 0; size-- {
		layer := memory[:sizes[size]]
		if size%2 == 1 {
			layer = memory[len(memory)-sizes[size]:]
		}
		s.share(len(layer), func(from, to int) int { return s.fillLeaves(layer[from:to], from, size, next) })
		next = layer
	}
	return !next[0].Has(1<<s.low - 1)
}

// fillLeaves settles some leaves of a layer, from a rank on, and returns their states.
func (s *solver) fillLeaves(leaves []sweep.Leaf, rank, size int, next []sweep.Leaf) (states int) {
	var (
		numbers, rankBuffer [MaxRoom]int
		sourceBuffer        [MaxRoom]*sweep.Leaf
	)
	set := numbers[:size]
	s.setAt(rank, set)
	for i := range leaves {
		room, unused := s.room, mask(math.MaxUint32)
		for _, x := range set {
			room -= x
			unused &^= 1 << uint(x-s.low-1)
		}
		// Finding all the leaves before reading any lets the processor wait for many at once.
		sources := sourceBuffer[:0]
		for _, rank := range s.appendSupersets(rankBuffer[:0], set, room-s.endgame) {
			sources = append(sources, &next[rank])
		}
		sources = s.appendLastMoves(sources, set, room, unused)
		s.settle(&leaves[i], room, sources)
		states += s.positions[room]
		s.advance(set, s.room-room)
	}
	return states
}

// appendLastMoves appends the leaves that the moves from a layer into the endgame lead to.
func (s *solver) appendLastMoves(sources []*sweep.Leaf, set []int, room int, unused mask) []*sweep.Leaf {
	first := max(room-s.endgame, s.low+1)
	for len(set) > 0 && set[0] < first {
		set = set[1:]
	}
	for x := first; x <= min(room-1, s.numbers); x++ {
		if len(set) > 0 && set[0] == x {
			set = set[1:]
		} else {
			sources = append(sources, s.endgameLeaf(room-x, unused&^(1<<uint(x-s.low-1))))
		}
	}
	return sources
}

// settle marks the lost sets of a leaf, given the leaves that its high moves lead to.
func (s *solver) settle(leaf *sweep.Leaf, room int, sources []*sweep.Leaf) {
	var w0, w1, w2, w3, w4, w5, w6, w7 uint64
	for _, l := range sources {
		w0, w1, w2, w3, w4, w5, w6, w7 = w0|l[0], w1|l[1], w2|l[2], w3|l[3], w4|l[4], w5|l[5], w6|l[6], w7|l[7]
	}
	leaf[0], leaf[1], leaf[2], leaf[3], leaf[4], leaf[5], leaf[6], leaf[7] = w0, w1, w2, w3, w4, w5, w6, w7
	leaf.Settle(sweep.SumUpTo(s.low) - room)
}

// share splits leaves into jobs for the threads, and counts the states that fill returns. It
// counts on the calling goroutine, which works too. A cancelled count unwinds through here.
func (s *solver) share(leaves int, fill func(from, to int) (states int)) {
	if leaves <= s.jobLeaves {
		s.count.Add(fill(0, leaves))
		return
	}
	var (
		claimed, uncounted atomic.Int64
		helpers            sync.WaitGroup
	)
	work := func(afterJob func()) {
		for {
			from := int(claimed.Add(int64(s.jobLeaves))) - s.jobLeaves
			if from >= leaves {
				return
			}
			uncounted.Add(int64(fill(from, min(from+s.jobLeaves, leaves))))
			afterJob()
		}
	}
	defer helpers.Wait()
	defer claimed.Store(int64(leaves))
	for range min(s.threads, leaves/s.jobLeaves) - 1 {
		helpers.Go(func() { work(func() {}) })
	}
	countStates := func() { s.count.Add(int(uncounted.Swap(0))) }
	work(countStates)
	helpers.Wait()
	countStates()
}
