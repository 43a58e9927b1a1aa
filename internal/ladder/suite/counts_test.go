package suite

import (
	"maps"
	"reflect"
	"strings"
	"testing"
)

// Users commit these files, so version 1 must always open whole.
func TestCountsOfVersionOneOpen(t *testing.T) {
	got, err := ParseCounts([]byte(`{"version": 1, "states": {"Solve/game=nim/input=n20/impl=dp": 20}}`))
	if err != nil || !maps.Equal(got, Counts{"Solve/game=nim/input=n20/impl=dp": 20}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBadFilesOfCounts(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": 2, "states": []}`:                "version 2",
		"{\n<<<<<<< HEAD":                             "line 2: invalid character",
		"{\"version\": 1,\n\"states\": {\"a\": 1.5}}": "whole numbers: line 2: states cannot be this number 1.5",
		`{"version": 1}`:                              "not a file of counts",
		`{"version": 1, "states": {"a": null}}`:       `the count of "a" must be at least 1`,
		`[1]`:                                         "not a file of counts",
	} {
		if _, err := ParseCounts([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestCompareAndAccept(t *testing.T) {
	recorded := Counts{"same": 5, "up": 5, "down": 5, "gone": 5, "not run": 5}
	measured := Counts{"same": 5, "up": 6, "down": 4, "gone": 0, "new": 1, "never counted": 0}
	want := CountChanges{
		Same:   1,
		Higher: []string{"gone: recorded, but now left out or not counted", "up: 5 → 6 states"},
		Lower:  []string{"down: 5 → 4 states"},
		New:    []string{"new: 1 state"},
	}
	if got := recorded.Compare(measured); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
	recorded.Accept(measured)
	if !maps.Equal(recorded, Counts{"same": 5, "up": 6, "down": 4, "new": 1, "not run": 5}) {
		t.Errorf("got %v", recorded)
	}
}
