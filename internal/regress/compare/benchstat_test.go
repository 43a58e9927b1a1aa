package compare

import (
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestFiguresAgreeWithBenchstat(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var texts, paths [2]string
	for side := range texts {
		texts[side] = "Unit states/op assume=exact\n"
		for i := range 20 {
			for range 6 + (i+side)%5 {
				time := 1000 * (1 + float64(side*(i-10))/50) * (1 + 0.05*random.Float64())
				texts[side] += fmt.Sprintf("BenchmarkN%d 10 %.1f ns/op %.2f MB/s %d states/op\n", i, time, 1e5/time, 50+side*i)
			}
		}
		paths[side] = filepath.Join(t.TempDir(), "results")
		if err := os.WriteFile(paths[side], []byte(texts[side]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	theirs := benchstatRows(t, paths)
	report := mustCompare(t, texts[0], texts[1])
	if len(report.Rows) != 60 {
		t.Fatalf("%d rows", len(report.Rows))
	}
	for _, row := range report.Rows {
		cells := theirs[row.Benchmark+" "+row.Unit]
		before, _ := strconv.ParseFloat(cells[1], 64)
		after, _ := strconv.ParseFloat(cells[3], 64)
		agrees := cells[5] == row.Delta.String() || cells[5] == "~" && row.Verdict != Regressed && row.Verdict != Improved
		if !agrees || math.Abs(before/row.Old-1) > 1e-9 || math.Abs(after/row.New-1) > 1e-9 {
			t.Errorf("benchstat has %q, we have %+v", cells, row)
		}
	}
}

// benchstatRows returns the cells name, old, spread, new, spread and delta, by name and unit.
func benchstatRows(t *testing.T, paths [2]string) map[string][]string {
	out, err := exec.Command("go", "tool", "benchstat", "-format", "csv", paths[0], paths[1]).Output()
	if err != nil {
		t.Fatal(err)
	}
	reader := csv.NewReader(strings.NewReader(string(out)))
	reader.FieldsPerRecord = -1
	records, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	rows, unit := map[string][]string{}, ""
	for _, cells := range records {
		if len(cells) > 2 && cells[2] == "CI" {
			unit = cells[1]
		}
		rows["Benchmark"+cells[0]+" "+unit] = cells
	}
	return rows
}
