package samecode

import (
	"bytes"
	"debug/elf"
	"errors"
	"os"
	"strings"
	"syscall"

	"example.com/solvebench/internal/gotest"
)

// traps holds each processor's breakpoint instruction. Go's runtime ends the process on one, and
// no recover or signal handler of the program can prevent that.
var traps = map[elf.Machine][]byte{
	elf.EM_X86_64:  {0xcc},
	elf.EM_AARCH64: {0x00, 0x00, 0x20, 0xd4},
}

var errNoTraps = errors.New("traps cannot be set in this kind of binary")

// trappedBinary writes a copy of the base's binary that stops at the first entrance that it reaches.
// It runs at full speed until then.
func (d *Difference) trappedBinary() (gotest.Binary, error) {
	data, err := os.ReadFile(d.base.Binary.Path)
	if err != nil {
		return gotest.Binary{}, err
	}
	offsets, trap, err := functionOffsets(data)
	if err != nil {
		return gotest.Binary{}, err
	}
	// An entrance that the binary lacks was dropped as dead code, provided that the names agree.
	for _, roots := range d.program.benchmarks {
		if offsets[linkedName(roots[0].name)] == nil {
			return gotest.Binary{}, errNoTraps
		}
	}
	for entrance := range d.entrances {
		if entrance.function && entrance.name != "" {
			for _, offset := range offsets[linkedName(entrance.name)] {
				copy(data[offset:], trap)
			}
		}
	}
	trapped := gotest.Binary{Path: d.base.Binary.Path + ".trapped", Dir: d.base.Binary.Dir}
	return trapped, writeProgram(trapped.Path, data)
}

// linkedName is a function's name in the symbol table, less what tells its calling conventions apart.
func linkedName(name string) string {
	return withoutCgoHash(strings.ReplaceAll(strings.TrimSuffix(name, ".abi0"), "·", "."))
}

// functionOffsets returns where in the file the functions of each name start.
func functionOffsets(data []byte) (offsets map[string][]uint64, trap []byte, err error) {
	file, err := elf.NewFile(bytes.NewReader(data))
	if err != nil || traps[file.Machine] == nil {
		return nil, nil, errNoTraps
	}
	symbols, err := file.Symbols()
	offsets = map[string][]uint64{}
	for _, symbol := range symbols {
		if elf.ST_TYPE(symbol.Info) == elf.STT_FUNC && symbol.Section != elf.SHN_UNDEF && int(symbol.Section) < len(file.Sections) {
			section, name := file.Sections[symbol.Section], linkedName(symbol.Name)
			offsets[name] = append(offsets[name], symbol.Value-section.Addr+section.Offset)
		}
	}
	return offsets, traps[file.Machine], err
}

// writeProgram keeps other goroutines from starting a process meanwhile. That child would hold the
// file open for a moment, and Linux does not run a file that is open for writing.
func writeProgram(path string, data []byte) error {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(path, data, 0o777)
}
