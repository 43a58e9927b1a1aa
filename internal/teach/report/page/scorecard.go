package page

import (
	"slices"

	"example.com/solvebench/internal/teach/report"
)

// scorecard has a row for each planted fault and a column for each layer of verification.
type scorecard struct {
	Layers   []string
	Meanings map[string]string
	Rows     []scoreRow
}

type scoreRow struct {
	report.Fault
	Columns []report.Layer
}

func newScorecard(faults []report.Fault) scorecard {
	card := scorecard{Meanings: layerMeanings}
	for _, fault := range faults {
		for _, layer := range fault.Layers {
			if !slices.Contains(card.Layers, layer.Name) {
				card.Layers = append(card.Layers, layer.Name)
			}
		}
	}
	for _, fault := range faults {
		row := scoreRow{Fault: fault}
		for _, name := range card.Layers {
			column := report.Layer{Name: name}
			if i := slices.IndexFunc(fault.Layers, func(layer report.Layer) bool { return layer.Name == name }); i >= 0 {
				column = fault.Layers[i]
			}
			row.Columns = append(row.Columns, column)
		}
		card.Rows = append(card.Rows, row)
	}
	return card
}
