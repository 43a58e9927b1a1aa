//go:build !mutation

package main

import (
	"fmt"
	"regexp"
	"strings"
)

// instructionStride thins out the mutants of the assembly, which is unrolled and so repeats itself.
// It is a prime, so that it does not keep step with the unrolling.
const instructionStride = 7

var (
	routinePattern     = regexp.MustCompile(`(?ms)^TEXT ·(\w+)\(SB\)[^\n]*\n(.*?^\tRET\n)`)
	instructionPattern = regexp.MustCompile(`(?m)^\t[A-Z][^\n]*\n`)
	labelPattern       = regexp.MustCompile(`(?m)^(\w+):$`)
)

// findAssemblyMutants drops single instructions of amd64 routines that end with their only RET.
func (s *source) findAssemblyMutants() {
	for _, routine := range routinePattern.FindAllStringSubmatchIndex(s.text, -1) {
		u := s.addUnit(&unit{name: s.text[routine[2]:routine[3]], start: routine[4], end: routine[5]})
		instructions := instructionPattern.FindAllStringIndex(s.text[u.start:u.end], -1)
		for i := 0; i < len(instructions)-1; i += instructionStride {
			start, end := u.start+instructions[i][0], u.start+instructions[i][1]
			s.addMutant(u, start, end, "", "drop "+brief(s.text[start:end]))
		}
	}
}

// wovenAssembly jumps to a copy of the body, with labels of its own, for each mutant.
func (s *source) wovenAssembly(u *unit) string {
	var jumps, copies strings.Builder
	addCopy := func(id int, body string) {
		fmt.Fprintf(&jumps, "\tCMPQ ·mutantID(SB), $%d\n\tJEQ mutant%d\n", id, id)
		fmt.Fprintf(&copies, "mutant%d:\n%s", id, body)
	}
	addCopy(u.trap, "\tUD2\n")
	labels := map[string]bool{}
	for _, label := range labelPattern.FindAllStringSubmatch(s.text[u.start:u.end], -1) {
		labels[label[1]] = true
	}
	for _, m := range u.mutants {
		addCopy(m.id, labelOrJump.ReplaceAllStringFunc(s.body(u, m), func(text string) string {
			if name := labelOrJump.FindStringSubmatch(text); labels[name[2]] {
				return fmt.Sprintf("%s%s_%d%s", name[1], name[2], m.id, name[3])
			}
			return text
		}))
	}
	return jumps.String() + s.text[u.start:u.end] + copies.String()
}

var labelOrJump = regexp.MustCompile(`(?m)^(\tJ\w+ +|)(\w+)(:?)$`)
