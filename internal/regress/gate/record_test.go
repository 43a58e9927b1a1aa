package gate

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/solvebench/internal/regress/compare"
	"example.com/solvebench/internal/regress/config"
)

// frozenRecord was saved by a real run, and must never be edited.
const frozenRecord = "testdata/evidence-v1.json"

func TestARecordOfVersion1GivesItsVerdictsAgain(t *testing.T) {
	record, err := ReadRecord(frozenRecord)
	if err != nil {
		t.Fatal(err)
	}
	text := record.Judge().Text()
	for _, want := range []string{
		"1 benchmark got worse.", "measured because m.go differs", "the edit of example.com/m.unquote (m.go:7)",
		"regressed: BenchmarkDecode sec/op +201.19%", "regressed: BenchmarkDecode allocs/op from 0", "m.go:7: +1 allocs in bytes.Clone",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestARecordKeepsItsWaivers(t *testing.T) {
	record, err := ReadRecord(frozenRecord)
	if err != nil {
		t.Fatal(err)
	}
	record.Waivers, _ = config.FlagWaivers([]string{"^Decode$"})
	dir := t.TempDir()
	text, _ := json.Marshal(record)
	os.WriteFile(filepath.Join(dir, recordFile), text, 0o666)
	if record, err = ReadRecord(dir); err != nil {
		t.Fatal(err)
	}
	if status, reason := record.Judge().Outcome(false); status != compare.Passed {
		t.Errorf("got status %d: %s", status, reason)
	}
}

func TestWhatIsNoRecordIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": 2}`:           "needs a newer solvebench",
		`{"verdict": "regressed"}`: "lacks a version",
		`{"version": 1, "report":`: "unexpected end",
	} {
		path := filepath.Join(t.TempDir(), recordFile)
		os.WriteFile(path, []byte(text), 0o666)
		if _, err := ReadRecord(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
