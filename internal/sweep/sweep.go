// Package sweep solves Can I Win with one bit for each set of used numbers.
package sweep

import (
	"math/bits"

	"example.com/solvebench/internal/meter"
)

// MaxM is the largest M that the sweep takes.
const MaxM = 44

const wordNumbers = 6

type sweeper struct {
	lost  [256]uint8
	over  [23]uint64
	count *meter.Meter
}

// Wins tells whether the first player wins. The total must be from 1 to 1+…+m.
func Wins(m, total int, count *meter.Meter) bool {
	s := sweeper{count: count}
	for won := range s.lost {
		for set := 7; set >= 0; set-- {
			if won>>set&1 == 0 && s.lost[won]&(1<<(set|1)|1<<(set|2)|1<<(set|4)) == 0 {
				s.lost[won] |= 1 << set
			}
		}
	}
	var absent uint64
	for set := range 64 {
		sum := 0
		for rest := uint(set); rest != 0; rest &= rest - 1 {
			sum += bits.TrailingZeros(rest) + 1
		}
		if set>>m != 0 {
			absent |= 1 << set
			continue
		}
		for left := range sum + 1 {
			s.over[left] |= 1 << set
		}
	}
	block := make([]uint64, 1<<max(m-wordNumbers, 0))
	block[0] = absent
	s.solve(block, total)
	count.Add(1 << m)
	return block[0]&1 == 0
}

// solve turns the sets that are known to be won into those that are lost.
func (s *sweeper) solve(block []uint64, left int) {
	if len(block) == 1 {
		block[0] = s.word(block[0], left)
		return
	}
	half := len(block) / 2
	without, with := block[:half], block[half:]
	s.solve(with, left-wordNumbers-bits.Len(uint(half)))
	for i, lost := range with {
		without[i] |= lost
	}
	s.solve(without, left)
}

func (s *sweeper) word(won uint64, left int) uint64 {
	over := s.over[min(max(left, 0), 22)]
	won |= over | over>>1&0x5555555555555555 | over>>2&0x3333333333333333 | over>>4&0x0f0f0f0f0f0f0f0f |
		over>>8&0x00ff00ff00ff00ff | over>>16&0x0000ffff0000ffff | over>>32
	l7 := s.lost[uint8(won>>56)]
	l6 := s.lost[uint8(won>>48)|l7]
	l5 := s.lost[uint8(won>>40)|l7]
	l3 := s.lost[uint8(won>>24)|l7]
	l4 := s.lost[uint8(won>>32)|l5|l6]
	l2 := s.lost[uint8(won>>16)|l3|l6]
	l1 := s.lost[uint8(won>>8)|l3|l5]
	l0 := s.lost[uint8(won)|l1|l2|l4]
	return over | uint64(l0) | uint64(l1)<<8 | uint64(l2)<<16 | uint64(l3)<<24 |
		uint64(l4)<<32 | uint64(l5)<<40 | uint64(l6)<<48 | uint64(l7)<<56
}
