package suite

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/solvebench/internal/base/display"
	"example.com/solvebench/internal/base/files"
)

const countsVersion = 1

// Counts maps a benchmark's name to the states that it may evaluate. States are exact, so a rise is
// a regression on any machine, with no statistics and no history.
type Counts map[string]int64

type countsFile struct {
	Version int    `json:"version"`
	States  Counts `json:"states"`
}

// ParseCounts reads a stored file.
func ParseCounts(text []byte) (Counts, error) {
	var stored countsFile
	switch err := files.DecodeJSON(text, &stored); {
	case stored.Version > countsVersion:
		return nil, fmt.Errorf("its format is version %d, but this solvebench reads up to %d; update it", stored.Version, countsVersion)
	case err != nil:
		return nil, fmt.Errorf("not a file of counts, which are whole numbers: %w", err)
	case stored.Version < 1 || stored.States == nil:
		return nil, errors.New(`not a file of counts, which has "version" and "states"`)
	}
	for _, name := range slices.Sorted(maps.Keys(stored.States)) {
		if stored.States[name] < 1 {
			return nil, fmt.Errorf("the count of %q must be at least 1", name)
		}
	}
	return stored.States, nil
}

// Marshal returns the stored form, which has one count on each line, sorted by name, so that changes read well in a diff.
func (c Counts) Marshal() []byte {
	text, _ := json.MarshalIndent(countsFile{countsVersion, c}, "", "  ") // strings and numbers always encode
	return append(text, '\n')
}

// CountChanges describes how measured counts differ from the recorded ones.
type CountChanges struct {
	Same   int      `json:"same"`
	Higher []string `json:"higher,omitempty"`
	Lower  []string `json:"lower,omitempty"`
	New    []string `json:"new,omitempty"`
}

// Compare holds measured against c. A recorded count that is now missing is higher: it could
// otherwise grow unseen.
func (c Counts) Compare(measured Counts) CountChanges {
	var changes CountChanges
	for _, name := range slices.Sorted(maps.Keys(measured)) {
		before, recorded := c[name]
		now := measured[name]
		text := fmt.Sprintf("%s: %s → %s states", name, display.Count(before), display.Count(now))
		switch {
		case !recorded && now > 0:
			changes.New = append(changes.New, fmt.Sprintf("%s: %s", name, display.Counted(now, "state")))
		case recorded && now == 0:
			changes.Higher = append(changes.Higher, name+": recorded, but now left out or not counted")
		case now > before:
			changes.Higher = append(changes.Higher, text)
		case now < before:
			changes.Lower = append(changes.Lower, text)
		case recorded:
			changes.Same++
		}
	}
	return changes
}

// Accept records the measured counts, in which 0 means none, and keeps all others.
func (c Counts) Accept(measured Counts) {
	maps.Copy(c, measured)
	maps.DeleteFunc(c, func(_ string, states int64) bool { return states == 0 })
}

// sentence gives the verdict on the counts. cure says how to record the present ones, if the user can.
func (c CountChanges) sentence(cure string) string {
	others := fmt.Sprintf("%d lower, %d new and %d as recorded", len(c.Lower), len(c.New), c.Same)
	switch {
	case len(c.Higher) > 0 && cure != "":
		return fmt.Sprintf("Counts: FAILED, with %d higher, %s. The first is %s. If that is intended, %s.", len(c.Higher), others, c.Higher[0], cure)
	case len(c.Higher) > 0:
		return fmt.Sprintf("Counts: FAILED, with %d higher, %s. The first is %s.", len(c.Higher), others, c.Higher[0])
	case len(c.Lower)+len(c.New) > 0 && cure != "":
		return fmt.Sprintf("Counts: none is higher; %s. To record them, %s.", others, cure)
	case c.Same == 0 && len(c.Lower) == 0:
		return "Counts: none is recorded for these benchmarks."
	case len(c.Lower)+len(c.New) > 0:
		return fmt.Sprintf("Counts: none is higher; %s.", others)
	}
	return fmt.Sprintf("Counts: the states of %s are as recorded.", display.Counted(c.Same, "benchmark"))
}
