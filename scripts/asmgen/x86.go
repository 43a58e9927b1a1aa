package main

import (
	"encoding/binary"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// x86 is AVX2 or AVX-512. Its methods hide how the two spell the same operation.
type x86 struct {
	name        string
	vectorBytes int
}

var avx2, avx512 = x86{"AVX2", 32}, x86{"AVX512", 64}

// Truth tables for VPTERNLOG, whose operands in Go's order are c, b and a, which gets the result.
const (
	ternA, ternB, ternC = 0xf0, 0xcc, 0xaa

	orOfThree = operand.U8(ternA | ternB | ternC)
	orOfAnd   = operand.U8(ternA | ternB&ternC)
	andThenOr = operand.U8(ternA&ternB | ternC)
)

func (x x86) vector() reg.VecVirtual {
	if x == avx512 {
		return build.ZMM()
	}
	return build.YMM()
}

// nth is the i-th vector from an address.
func (x x86) nth(first operand.Mem, i int) operand.Mem { return first.Offset(i * x.vectorBytes) }

func (x x86) move(from, to operand.Op) {
	if x == avx512 {
		build.VMOVDQU64(from, to)
	} else {
		build.VMOVDQU(from, to)
	}
}

func (x x86) load(from operand.Mem) reg.VecVirtual {
	v := x.vector()
	x.move(from, v)
	return v
}

func (x x86) clear(v reg.VecVirtual) { x.xor(v, v, v) }

func (x x86) xor(a, b, result operand.Op) {
	if x == avx512 {
		build.VPXORQ(a, b, result)
	} else {
		build.VPXOR(a, b, result)
	}
}

func (x x86) and(a, b, result operand.Op) {
	if x == avx512 {
		build.VPANDQ(a, b, result)
	} else {
		build.VPAND(a, b, result)
	}
}

// andNot does result = a &^ b.
func (x x86) andNot(a, b, result operand.Op) {
	if x == avx512 {
		build.VPANDNQ(a, b, result)
	} else {
		build.VPANDN(a, b, result)
	}
}

// or adds the bits of others to a vector. Every second one of them must be a register.
func (x x86) or(into reg.VecVirtual, others ...operand.Op) {
	for ; x == avx512 && len(others) >= 2; others = others[2:] {
		build.VPTERNLOGQ(orOfThree, others[0], others[1], into)
	}
	for _, other := range others {
		if x == avx512 {
			build.VPORQ(other, into, into)
		} else {
			build.VPOR(other, into, into)
		}
	}
}

// orMasked does into |= other & mask.
func (x x86) orMasked(into reg.VecVirtual, other operand.Op, mask reg.VecVirtual) {
	if x == avx512 {
		build.VPTERNLOGQ(orOfAnd, other, mask, into)
		return
	}
	masked := x.vector()
	x.and(other, mask, masked)
	x.or(into, masked)
}

// maskThenOr does into = into&mask | other.
func (x x86) maskThenOr(into, mask, other reg.VecVirtual) {
	if x == avx512 {
		build.VPTERNLOGQ(andThenOr, other, mask, into)
		return
	}
	x.and(mask, into, into)
	x.or(into, other)
}

// wordMask returns a register of AVX-512 that chooses some words of a vector.
func wordMask(words uint8) reg.OpmaskVirtual {
	bits, mask := build.GP32(), build.K()
	build.MOVL(operand.U32(words), bits)
	build.KMOVW(bits, mask)
	return mask
}

// constant declares read-only data, of whole words.
func constant(name string, bytes []byte) operand.Mem {
	data := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i := 0; i < len(bytes); i += 8 {
		build.DATA(i, operand.U64(binary.LittleEndian.Uint64(bytes[i:])))
	}
	return data
}

func pointerParam(name string) operand.Mem {
	return operand.Mem{Base: build.Load(build.Param(name), build.GP64())}
}

func paramAddress(name string) operand.Mem {
	param, err := build.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return param.Addr
}
