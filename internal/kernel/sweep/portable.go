package sweep

// portable is the kernel for any processor. A set is its own bit number.
type portable struct{}

// A leaf is the eight words of the numbers 1 to 9, which are settled without a loop.
type leaf [leafWords]uint64

const (
	leafNumbers = wordNumbers + 3
	leafWords   = 8
)

func (portable) words(low int) int { return 1 << (max(low, leafNumbers) - wordNumbers) }

func (portable) lost(b block, set int) bool { return b[set/64]>>(set%64)&1 == 1 }

func (b block) leaf(first int) *leaf { return (*leaf)(b[first : first+leafWords]) }

func (portable) sweep(b block, _ int, sources []block, spare int) {
	for first := 0; first < len(b); first += leafWords {
		if left := spare - sumOf(first, wordNumbers+1); left >= sumUpTo(leafNumbers) {
			fillOnes(b.leaf(first)[:])
		} else {
			b.gather(first, sources, left)
			b.leaf(first).settle(left)
		}
	}
}

// gather marks the sets of a leaf that are won by a move out of it.
func (b block) gather(first int, sources []block, spare int) {
	var w0, w1, w2, w3, w4, w5, w6, w7 uint64
	if first == 0 {
		w0 = ending(spare)
	}
	for _, source := range sources {
		l := source.leaf(first)
		w0, w1, w2, w3, w4, w5, w6, w7 = w0|l[0], w1|l[1], w2|l[2], w3|l[3], w4|l[4], w5|l[5], w6|l[6], w7|l[7]
	}
	for rest := first; rest != 0; rest &= rest - 1 {
		l := b.leaf(first - rest&-rest)
		w0, w1, w2, w3, w4, w5, w6, w7 = w0|l[0], w1|l[1], w2|l[2], w3|l[3], w4|l[4], w5|l[5], w6|l[6], w7|l[7]
	}
	w := b.leaf(first)
	w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7] = w0, w1, w2, w3, w4, w5, w6, w7
}

// settle turns won sets into lost ones. It takes the words by the size of their sets, so that
// independent ones overlap in time.
func (w *leaf) settle(spare int) {
	w[0] = settleWord(w[0], spare)
	w[1] = settleWord(w[1]|w[0], spare-7)
	w[2] = settleWord(w[2]|w[0], spare-8)
	w[4] = settleWord(w[4]|w[0], spare-9)
	w[3] = settleWord(w[3]|w[1]|w[2], spare-7-8)
	w[5] = settleWord(w[5]|w[1]|w[4], spare-7-9)
	w[6] = settleWord(w[6]|w[2]|w[4], spare-8-9)
	w[7] = settleWord(w[7]|w[3]|w[5]|w[6], spare-7-8-9)
}
