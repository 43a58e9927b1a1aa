package chart

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"html"
	"html/template"
	"slices"
)

// Style belongs in every page that has a line chart.
//
//go:embed chart.css
var Style string

// Script belongs in every page that has a line chart, before the page's own script.
//
//go:embed chart.js
var Script string

// stop is what the readout says at one place on the X axis.
type stop struct {
	X       float64  `json:"x"`
	Heading string   `json:"heading"`
	Values  []string `json:"values"` // one for each series; "" where it has no point
}

// HTML returns the chart for a page, in every format and with its readout.
func (l Lines) HTML() template.HTML {
	readout := struct {
		Series [][2]string `json:"series"` // name and colour
		Stops  []stop      `json:"stops"`
	}{Stops: l.stops()}
	for _, series := range l.Series {
		readout.Series = append(readout.Series, [2]string{series.Name, string(series.Look.colour())})
	}
	encoded, _ := json.Marshal(readout) // it fails only on a number that is not finite, and stops have none
	return template.HTML(fmt.Sprintf(`<div class="chart" data-readout="%s"><div class="chart-plot">%s%s%s</div></div>`,
		html.EscapeString(string(encoded)), l.Draw(Compact), l.Draw(Medium), l.Draw(Wide)))
}

// stops returns a stop at each X that has a point.
func (l Lines) stops() []stop {
	var places []float64
	for _, series := range l.Series {
		for _, point := range series.Points {
			if l.X.places(point.X) {
				places = append(places, point.X)
			}
		}
	}
	slices.Sort(places)
	stops := []stop{}
	for _, x := range slices.Compact(places) {
		s := stop{X: x, Heading: fmt.Sprintf("%s = %s", cmp.Or(l.X.Label, "x"), l.X.Unit.Format(x))}
		for _, series := range l.Series {
			text := ""
			if point, found := series.at(x); found {
				text = cmp.Or(point.Text, l.describe(point))
			}
			s.Values = append(s.Values, text)
		}
		stops = append(stops, s)
	}
	return stops
}

// describe returns a point's value and spread.
func (l Lines) describe(point Point) string {
	format := l.Y.Unit.Format
	if !(Axis{}).places(point.Y) {
		return ""
	}
	if low, high := point.spread(l.Y); low < high {
		return fmt.Sprintf("%s (%s to %s)", format(point.Y), format(low), format(high))
	}
	return format(point.Y)
}
