package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
)

const (
	sampleName = "sample"
	sampleDir  = "internal/regress/gate/testdata/sample"
)

// subject is a module that is edited in known ways.
type subject struct {
	name    string
	module  string // with its version; "" for the sample
	file    string // that the changes edit
	changes []change
}

var subjects = []subject{
	{sampleName, "", "sample.go", sampleChanges},
	{"gjson", "github.com/tidwall/gjson@v1.21.3", "gjson.go",
		plantedIn("func validpayload(data []byte, i int) (outi int, ok bool) {", "validpayload(data, i)", "ValidBytes")},
	{"uuid", "github.com/google/uuid@v1.6.0", "uuid.go",
		plantedIn("func ParseBytes(b []byte) (UUID, error) {", "ParseBytes(b)", "ParseBytes")},
	{"decimal", "github.com/shopspring/decimal@v1.6.0", "decimal.go",
		plantedIn("func NewFromFloatWithExponent(value float64, exp int32) Decimal {", "NewFromFloatWithExponent(value, exp)", "NewFromFloatWithExponent")},
	{"toml", "github.com/BurntSushi/toml@v1.6.0", "encode.go",
		plantedIn("func (enc *Encoder) Encode(v any) error {", "enc.Encode(v)", "Example/encode")},
}

// source returns the folder of the subject's files, and downloads a public module if need be.
func (s subject) source(ctx context.Context, temp string) (string, error) {
	if s.module == "" {
		return sampleDir, nil
	}
	document, err := output(ctx, temp, "go", "mod", "download", "-json", s.module)
	if err != nil {
		return "", fmt.Errorf("%w%s", err, document)
	}
	var downloaded struct{ Dir string }
	err = json.Unmarshal(document, &downloaded)
	return downloaded.Dir, err
}

// remaining returns a change for each trial that the log lacks. It goes through all changes in turn, so that
// harmless edits and slowdowns meet the same spells of noise.
func (s subject) remaining(o options, done []trial, condition string) (todo []change) {
	harmlessEdits := len(slices.DeleteFunc(slices.Clone(s.changes), func(c change) bool { return c.kind != harmless }))
	left := make([]int, len(s.changes))
	for i, c := range s.changes {
		if left[i] = o.slowdowns; c.kind == harmless { // which come first
			left[i] = (o.harmless + harmlessEdits - 1 - i) / harmlessEdits
		}
		left[i] -= len(where(done, func(t trial) bool {
			return t.Subject == s.name && t.Condition == condition && t.Kind == c.kind && t.Change == c.name
		}))
	}
	for slices.Max(left) > 0 {
		for i, c := range s.changes {
			if left[i] > 0 {
				todo, left[i] = append(todo, c), left[i]-1
			}
		}
	}
	return todo
}
