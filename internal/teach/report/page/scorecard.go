package page

import (
	"slices"

	"example.com/solvebench/internal/teach/report/runfile"
)

// scorecard has a row for each planted fault and a column for each layer of verification.
type scorecard struct {
	Layers   []string
	Meanings map[string]string
	Rows     []scoreRow
}

type scoreRow struct {
	runfile.Fault
	Columns []runfile.Layer
}

func newScorecard(faults []runfile.Fault) scorecard {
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
			column := runfile.Layer{Name: name}
			if i := slices.IndexFunc(fault.Layers, func(layer runfile.Layer) bool { return layer.Name == name }); i >= 0 {
				column = fault.Layers[i]
			}
			row.Columns = append(row.Columns, column)
		}
		card.Rows = append(card.Rows, row)
	}
	return card
}
