package compare

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"golang.org/x/perf/benchunit"

	"example.com/solvebench/internal/base/benchfile"
	"example.com/solvebench/internal/base/display"
)

// mostCauses is how many functions, and how many lines, are named for one row. JSON has them all.
const mostCauses = 3

func (row Row) status() string {
	if row.Accepted {
		return string(row.Verdict) + " (accepted)"
	}
	return string(row.Verdict)
}

// scaled formats value as benchstat does, but keeps a small count whole.
func (row Row) scaled(value float64) string {
	whole := value == math.Trunc(value) || math.Abs(value) >= 1000
	if whole && math.Abs(value) < 10_000 && !strings.Contains(row.Unit, "sec") {
		return strconv.Itoa(int(math.Round(value)))
	}
	return benchunit.Scale(value, benchunit.ClassOf(row.Unit))
}

// Amount formats a value of a unit for a sentence, with the unit if that is a time or a size.
func Amount(value float64, unit string) string {
	switch {
	case value < 0:
		return "-" + Amount(-value, unit)
	case timeUnit().MatchString(unit):
		return display.Seconds(value)
	case unit == benchfile.Bytes:
		return display.Bytes(value)
	case unit == benchfile.Throughput:
		return display.Bytes(value) + "/s"
	}
	if math.Abs(value) < 1 {
		return strconv.FormatFloat(value, 'g', 3, 64)
	}
	return humanize.Commaf(math.Round(value*100) / 100)
}

// cells returns the old value, the new one and the change. A row that was not run has none.
func (row Row) cells(format func(float64) string) [3]string {
	if row.NewSamples == 0 {
		return [3]string{}
	}
	return [3]string{format(row.Old), format(row.New), row.Delta.String()}
}

func (row Row) bound() string {
	if row.RulesOut == nil || row.SameCode || row.Verdict == Improved {
		return ""
	}
	return row.RulesOut.AsBound()
}

// Figures returns the two values, with the interval and the bound of the change.
func (row Row) Figures() string {
	return joinParts(", ", Amount(row.Old, row.Unit)+" → "+Amount(row.New, row.Unit), row.certainty())
}

func (row Row) certainty() string {
	var interval, threshold string
	if i := row.Interval; i != nil && i.Low.finite() && i.High.finite() {
		interval = fmt.Sprintf("95%% interval %s to %s, from %d and %d samples", i.Low, i.High, row.OldSamples, row.NewSamples)
	}
	if row.Threshold != nil {
		threshold = fmt.Sprintf("threshold %g%%", *row.Threshold)
	}
	return joinParts(", ", interval, row.bound(), threshold)
}

func (row Row) ownChanges() string {
	if len(row.OwnChanges) == 0 {
		return ""
	}
	return "the benchmark itself changed: " + list(row.OwnChanges, mostCauses, func(change string) string { return change })
}

// Causes returns a line for each function and source line behind a change, the most important first.
func (row Row) Causes() []string {
	var causes []string
	for _, f := range row.Functions {
		causes = append(causes, fmt.Sprintf("%s: %s → %s runs an operation%s", f.title(), Amount(f.Old, ""), Amount(f.New, ""), f.place()))
	}
	why := row.Why
	if why == nil {
		return causes
	}
	if why.WithinNoise {
		return append(causes, "the two profiles do not clearly show the rise, so no function is blamed")
	}
	added := func(value float64) string {
		if why.Unit == benchfile.Allocs {
			return "+" + Amount(value, why.Unit) + " allocs"
		}
		return "+" + Amount(value, why.Unit)
	}
	for _, f := range why.Functions[:min(mostCauses, len(why.Functions))] {
		causes = append(causes, fmt.Sprintf("%s: %s an operation%s", f.title(), added(f.New-f.Old), f.place()))
	}
	for _, line := range why.Lines[:min(mostCauses, len(why.Lines))] {
		cause := joinParts(" in ", fmt.Sprintf("%s:%d: %s", line.File, line.Line, added(line.Added)), line.In)
		causes = append(causes, joinParts(": ", cause, excerpt(line.Text)))
	}
	return causes
}

func (f Function) title() string {
	if f.Edited {
		return f.Name + " (edited)"
	}
	return f.Name + " (source unchanged)"
}

func (f Function) place() string {
	if f.File == "" {
		return ""
	}
	return fmt.Sprintf(", at %s:%d", f.File, f.Line)
}

// excerpt shortens a line of source so that it does not wrap in the report.
func excerpt(source string) string {
	const longest = 60
	letters := []rune(strings.Join(strings.Fields(source), " "))
	if len(letters) > longest {
		return string(letters[:longest-1]) + "…"
	}
	return string(letters)
}

// details returns all that is known of a row beyond its figures, for one cell of a table.
func (row Row) details() string {
	sameCode := ""
	if row.SameCode && row.Note == "" {
		sameCode = "same code"
	}
	parts := []string{row.certainty(), strings.TrimSpace(row.Note), sameCode, row.ownChanges(), row.AcceptedBy, row.Cause}
	return joinParts("; ", append(parts, row.Causes()...)...)
}

// joinParts joins those parts that are not empty.
func joinParts(separator string, parts ...string) string {
	var present []string
	for _, part := range parts {
		if part != "" {
			present = append(present, part)
		}
	}
	return strings.Join(present, separator)
}
