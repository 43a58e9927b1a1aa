package main

import (
	"math"
	"math/bits"
)

const (
	firstLaneNumber = 4
	rowVectors      = 8
	maxBlockNumbers = 20
	sliceBytes      = 24

	// A window is eight bytes of a table that runs through the upper sets. For row r it covers the
	// sets r-7 to r, so the lanes with delay d find theirs in byte 7-d.
	windowBytes = 8
	// Fewer rows than a window cannot lack an upper number throughout, nor hold it throughout.
	firstSkippableUpper = 3
)

// vectorsBySize lists the vectors of a row by the size of their sets. Each needs only earlier
// groups, so those of one group overlap in time. Their sums also differ by at most 2.
var vectorsBySize = [][]int{{0}, {1, 2, 4}, {3, 5, 6}, {7}}

// tables is the constant data of a sweep kernel. Its fields are offsets into bytes.
type tables struct {
	bytes []byte
	lanes int

	// These are vectors.
	inWindow          int // the byte of a window that belongs to each lane
	laneSums          int
	nibble            int
	lostLow, lostHigh int // look-ups that settle half a byte
	groupSums         []int
	dead              [rowVectors]int // look-ups from what is left of least, after the group's sum

	// These have a byte for each row.
	upperSums         int   // windows
	holds             []int // windows for each upper number: 0xff where the set holds it; periodic
	leastSum, mostSum int   // over all sets of the row
}

func newTables(lanes int) *tables {
	t := &tables{lanes: lanes}
	firstVectorNumber := firstLaneNumber + t.maxDelay()
	t.inWindow = t.add(lanes, func(lane int) int { return windowBytes - 1 - bits.OnesCount(uint(lane)) })
	t.laneSums = t.add(lanes, func(lane int) int { return sumOf(lane, firstLaneNumber) })
	t.nibble = t.add(lanes, func(int) int { return 15 })
	t.lostLow = t.add(lanes, func(lane int) int { return lostOfFour(lane % 16) })
	t.lostHigh = t.add(lanes, func(lane int) int { return lostOfFour(lane%16) << 4 })
	for _, group := range vectorsBySize {
		groupSum := sumOf(group[0], firstVectorNumber)
		t.groupSums = append(t.groupSums, t.add(lanes, func(int) int { return groupSum }))
		for _, v := range group {
			t.dead[v] = t.add(lanes, func(lane int) int { return belowOfEight(lane%16 + groupSum - sumOf(v, firstVectorNumber)) })
		}
	}
	t.addRows(firstVectorNumber + 3)
	return t
}

func (t *tables) addRows(firstUpperNumber int) {
	upperNumbers := maxBlockNumbers + 1 - firstUpperNumber
	uppers := 1 << upperNumbers
	upperSum := func(set int) int { return sumOf(min(max(set, 0), uppers-1), firstUpperNumber) }
	t.upperSums = t.add(uppers+2*windowBytes, func(i int) int { return upperSum(i - windowBytes + 1) })
	for j := range upperNumbers {
		t.holds = append(t.holds, t.add(2<<j+windowBytes, func(i int) int { return (i - windowBytes + 1) >> j & 1 * 0xff }))
	}
	extremes := func(row int) (least, most int) {
		least = math.MaxInt
		for lane := range t.lanes {
			sum := upperSum(row-bits.OnesCount(uint(lane))) + sumOf(lane, firstLaneNumber)
			least, most = min(least, sum), max(most, sum+sumOf(7, 1)+sumOf(rowVectors-1, firstUpperNumber-3))
		}
		return least, most
	}
	t.leastSum = t.add(uppers+windowBytes, func(row int) int { least, _ := extremes(row); return least })
	t.mostSum = t.add(uppers+windowBytes, func(row int) int { _, most := extremes(row); return most })
}

// add appends a table, padded to whole words, and returns its offset.
func (t *tables) add(length int, byteAt func(i int) int) int {
	offset := len(t.bytes)
	for i := range (length + 7) &^ 7 {
		t.bytes = append(t.bytes, byte(byteAt(i)))
	}
	return offset
}

func (t *tables) maxDelay() int { return bits.TrailingZeros(uint(t.lanes)) }
func (t *tables) rowBytes() int { return rowVectors * t.lanes }

// usedWindow marks the bytes of a window that belong to some lane.
func (t *tables) usedWindow() uint64 { return math.MaxUint64 << (8 * (windowBytes - 1 - t.maxDelay())) }

// sumOf adds up a set whose lowest bit stands for the number first.
func sumOf(set, first int) int {
	sum := 0
	for ; set != 0; set &= set - 1 {
		sum += first + bits.TrailingZeros(uint(set))
	}
	return sum
}

// subsets lists the sets with one number less.
func subsets(set int) (smaller []int) {
	for rest := set; rest != 0; rest &= rest - 1 {
		smaller = append(smaller, set&^(rest&-rest))
	}
	return smaller
}

// lostOfFour settles the four sets of two numbers, given those that are won by other moves.
func lostOfFour(won int) int {
	lost := 0
	for set := range 4 {
		if won>>set&1 == 0 && lost&(1<<(set&^1)|1<<(set&^2)) == 0 {
			lost |= 1 << set
		}
	}
	return lost
}

// belowOfEight marks the sets of the numbers 1 to 3 whose sum is below least.
func belowOfEight(least int) int {
	below := 0
	for set := range 8 {
		if sumOf(set, 1) < least {
			below |= 1 << set
		}
	}
	return below
}
