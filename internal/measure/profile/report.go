package profile

import (
	"fmt"
	"strings"

	"example.com/solvebench/internal/base/display"
)

// mostShown is how many functions the text lists; JSON has them all.
const mostShown = 10

// Report says where one solver's cost lies.
type Report struct {
	Game      string     `json:"game"`
	Impl      string     `json:"impl"`
	Input     string     `json:"input"`
	Mode      Mode       `json:"mode"`
	File      string     `json:"file"`
	Calls     int        `json:"calls"`
	Total     int64      `json:"total"`
	Functions []Function `json:"functions"` // the costliest first
}

// Text lists the hottest functions.
func (r Report) Text() string {
	amount := func(cost int64) string { return display.Seconds(float64(cost) / 1e9) }
	measured := "of CPU time"
	if r.Mode == Memory {
		amount, measured = func(cost int64) string { return display.Bytes(float64(cost)) }, "allocated"
	}
	share := func(cost int64) string { return fmt.Sprintf("%.1f%%", 100*float64(cost)/float64(r.Total)) }
	rows := display.NewTable("itself", "share", "with callees", "function").AlignRight(0, 1, 2)
	for _, function := range r.Functions[:min(mostShown, len(r.Functions))] {
		path, _, _ := strings.Cut(function.Name, "[")
		name := function.Name[strings.LastIndexByte(path, '/')+1:]
		rows.Add(amount(function.Flat), share(function.Flat), share(function.Cumulative), fmt.Sprintf("%.66s", name))
	}
	return fmt.Sprintf("%s %s %s: %s %s in %s\n%s\nOpen it with: go tool pprof -http=: %s\n", r.Game, r.Input, r.Impl,
		amount(r.Total), measured, display.Counted(r.Calls, "call"), rows.Text("  "), display.ShellWord(r.File))
}
