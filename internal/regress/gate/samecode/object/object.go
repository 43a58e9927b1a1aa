// Package object reads the symbols in the archives that Go's compiler and assembler write.
//
// The format is that of cmd/internal/goobj, which no other module may import. It has been the same
// since Go 1.20. Any other format is an error.
package object

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Archive is one compiled package.
type Archive struct {
	// Objects holds the symbols of the Go code, and of each assembly file.
	Objects [][]*Symbol
	// Directives are cgo's instructions to the linker.
	Directives string
	// Foreign holds the object files that a C compiler made.
	Foreign [][]byte
}

// Symbol is a function or a piece of data. One that is only referred to has just a name.
type Symbol struct {
	Name string
	// Private marks a symbol that only its own object can refer to, or that the linker knows by its
	// content. Its name need not be unique.
	Private  bool
	Function bool
	// Linknamed marks Go code that //go:linkname or cgo can refer to under this name.
	Linknamed bool
	// Header is the symbol's calling convention, kind, size and alignment.
	Header     []byte
	Data       []byte
	References []Reference
}

// Reference is a relocation, or a tie to a symbol that describes this one to the collector.
type Reference struct {
	Target       *Symbol
	Call         bool
	Offset, Size int    // of the address in the symbol's data
	Detail       []byte // where and how the address is filled in
}

// Read parses an archive, whose bytes the result goes on to use.
func Read(data []byte) (archive Archive, err error) {
	defer func() {
		if cause := recover(); cause != nil { // an offset that is out of range
			err = fmt.Errorf("malformed object file: %v", cause)
		}
	}()
	const memberHeader, nameEnd, sizeStart, sizeEnd = 60, 16, 48, 58
	data, ok := bytes.CutPrefix(data, []byte("!<arch>\n"))
	if !ok {
		return archive, errors.New("not an archive")
	}
	for len(data) > 0 {
		size, err := strconv.Atoi(strings.TrimSpace(string(data[sizeStart:sizeEnd])))
		if err != nil {
			return archive, err
		}
		if name := strings.TrimSpace(string(data[:nameEnd])); name != "__.PKGDEF" { // what importers compile against
			if err := archive.add(data[memberHeader:len(data):len(data)][:size]); err != nil {
				return archive, err
			}
		}
		data = data[min(len(data), memberHeader+size+size%2):]
	}
	return archive, nil
}

func (a *Archive) add(member []byte) error {
	if !bytes.HasPrefix(member, []byte("go object ")) {
		a.Foreign = append(a.Foreign, member)
		return nil
	}
	header, body, _ := bytes.Cut(member, []byte("\n!\n"))
	if !bytes.HasPrefix(body, []byte(magic)) {
		return errors.New("unknown format of object file")
	}
	_, directives, _ := bytes.Cut(header, []byte("$$  // cgo"))
	a.Directives += string(directives)
	a.Objects = append(a.Objects, file(body).symbols())
	return nil
}

const magic = "\x00go120ld"

// The blocks of an object file, in the order of their offsets in its header.
const (
	_ = iota // imports
	_        // packages that are referred to
	_        // source files
	blockDefinitions
	blockShortHashed
	blockHashed
	blockUnindexed
	blockUnindexedReferences
	blockReferenceFlags
	_ // short hashes
	_ // hashes
	blockRelocationIndex
	blockAuxiliaryIndex
	blockDataIndex
	blockRelocations
	blockAuxiliaries
	blockData
	blockReferenceNames
)

// A reference names a package by its index in the object's list, or by one of these.
const (
	packageUnindexed = 1<<31 - 1 - iota
	packageShortHashed
	packageHashed
	packageBuiltin
	packageSelf
)

const (
	flagsOffset   = len(magic) + 8 // after the fingerprint
	fromAssembly  = 1 << 2
	linknamedFlag = 1 << 4
	staticABI     = 0xffff

	symbolSize, relocationSize, auxiliarySize, referenceNameSize = 21, 23, 9, 16

	auxiliaryFuncInfo, auxiliaryFuncData                = 1, 2
	relocationCall, relocationCallARM64, weakRelocation = 7, 9, 0x8000
)

var little = binary.LittleEndian

type file []byte

func (f file) offset(block int) int { return int(little.Uint32(f[flagsOffset+4+4*block:])) }

func (f file) block(block int) []byte { return f[f.offset(block):f.offset(block+1)] }

func (f file) text(reference []byte) string {
	return string(f[little.Uint32(reference[4:]):][:little.Uint32(reference)])
}

// part returns the i-th symbol's records in a block, through the block that indexes it.
func (f file) part(index, block, size, i int) []byte {
	bounds := f.block(index)[4*i:]
	return f.block(block)[size*int(little.Uint32(bounds)) : size*int(little.Uint32(bounds[4:]))]
}

// first returns the number of the first symbol in a block of symbols.
func (f file) first(block int) int {
	return (f.offset(block) - f.offset(blockDefinitions)) / symbolSize
}

// symbols returns the symbols that the file defines.
func (f file) symbols() []*Symbol {
	assembly := little.Uint32(f[flagsOffset:])&fromAssembly != 0
	all := make([]*Symbol, f.first(blockReferenceFlags))
	for i := range all {
		record := f[f.offset(blockDefinitions)+i*symbolSize:][:symbolSize]
		hashed := f.first(blockShortHashed) <= i && i < f.first(blockUnindexed)
		all[i] = &Symbol{Name: f.text(record), Header: slices.Concat(record[8:11], record[13:])}
		all[i].Private = hashed || all[i].Name == "" || little.Uint16(record[8:]) == staticABI
		all[i].Linknamed = !assembly && record[12]&linknamedFlag != 0
	}
	resolve := f.resolver(all)
	defined := all[:f.first(blockUnindexedReferences)]
	for i, symbol := range defined {
		symbol.Data = f.part(blockDataIndex, blockData, 1, i)
		for record := range slices.Chunk(f.part(blockRelocationIndex, blockRelocations, relocationSize, i), relocationSize) {
			// A relocation of no size only tells the linker what to keep, or in which order to start packages.
			if size, kind := record[4], little.Uint16(record[5:])&^weakRelocation; size > 0 {
				call := kind == relocationCall || kind == relocationCallARM64
				symbol.References = append(symbol.References, Reference{resolve(record[15:]), call, int(little.Uint32(record)), int(size), record[:15]})
			}
		}
		// The other auxiliary symbols hold line numbers and debug information.
		for record := range slices.Chunk(f.part(blockAuxiliaryIndex, blockAuxiliaries, auxiliarySize, i), auxiliarySize) {
			switch record[0] {
			case auxiliaryFuncInfo:
				symbol.Function = true
			case auxiliaryFuncData:
				symbol.References = append(symbol.References, Reference{Target: resolve(record[1:]), Detail: record[:1]})
			}
		}
	}
	return defined
}

func (f file) resolver(all []*Symbol) func(reference []byte) *Symbol {
	elsewhere := map[uint64]*Symbol{0: {}}
	for record := range slices.Chunk(f.block(blockReferenceNames), referenceNameSize) {
		elsewhere[little.Uint64(record)] = &Symbol{Name: f.text(record[8:])}
	}
	starts := map[uint32]int{
		packageSelf: 0, packageShortHashed: f.first(blockShortHashed),
		packageHashed: f.first(blockHashed), packageUnindexed: f.first(blockUnindexed),
	}
	return func(reference []byte) *Symbol {
		pkg, index := little.Uint32(reference), int(little.Uint32(reference[4:]))
		if start, own := starts[pkg]; own {
			return all[start+index]
		}
		if pkg == packageBuiltin {
			return &Symbol{Name: "builtin " + strconv.Itoa(index)}
		}
		symbol, named := elsewhere[little.Uint64(reference)]
		if !named {
			panic("a reference has no name")
		}
		return symbol
	}
}
