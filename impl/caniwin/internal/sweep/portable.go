package sweep

import "example.com/solvebench/internal/gamekit/meter"

// portable is the kernel for any processor, and the twin of the vector kernels. A set is its own
// bit number.
type portable struct{}

func (portable) BlockWords(low int) int { return 1 << (max(low, leafNumbers) - wordNumbers) }

func (portable) Bit(set int) int { return set }

func leafAt(b block, first int) *leaf { return (*leaf)(b[first : first+leafWords]) }

func (portable) SweepBlock(b block, _ int, sources []block, spare int) {
	for first := 0; first < len(b); first += leafWords {
		if left := spare - SumOf(first, wordNumbers+1); left >= SumUpTo(leafNumbers) {
			*leafAt(b, first) = leaf{}
		} else {
			gather(b, first, sources)
			leafAt(b, first).settle(left)
		}
	}
}

// gather marks the sets of a leaf that are won by a move out of it.
func gather(b block, first int, sources []block) {
	var w0, w1, w2, w3, w4, w5, w6, w7 uint64
	for _, source := range sources {
		l := leafAt(source, first)
		w0, w1, w2, w3, w4, w5, w6, w7 = w0|l[0], w1|l[1], w2|l[2], w3|l[3], w4|l[4], w5|l[5], w6|l[6], w7|l[7]
	}
	for rest := first; rest != 0; rest &= rest - 1 {
		l := leafAt(b, first-rest&-rest)
		w0, w1, w2, w3, w4, w5, w6, w7 = w0|l[0], w1|l[1], w2|l[2], w3|l[3], w4|l[4], w5|l[5], w6|l[6], w7|l[7]
	}
	w := leafAt(b, first)
	w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7] = w0, w1, w2, w3, w4, w5, w6, w7
}

// WinsInOneBlock reports whether the first player wins with the numbers from 1 up to a few, whose
// sum must stay below the room. It uses the portable kernel. It counts the states while the block is
// in use, since that is when a probe measures memory.
func WinsInOneBlock(numbers, room, states int, count *meter.Meter) bool {
	b := make(block, portable{}.BlockWords(numbers))
	portable{}.SweepBlock(b, numbers, nil, SumUpTo(numbers)-room)
	count.Add(states)
	return !isSet(b, 1<<numbers-1)
}
