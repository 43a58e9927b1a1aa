package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Diagram is a tree or a graph without cycles. Its root is the first node.
type Diagram struct {
	Title string
	Nodes []Node
	Edges []Edge
	Key   string // what the marked nodes and edges mean
}

// Node is a box around a few letters, on one or two lines.
type Node struct {
	Label  string
	Marked bool
}

// Edge joins two nodes, given by index.
type Edge struct {
	From, To int
	Marked   bool
}

const (
	nodeFont vg.Length = 15
	nodeGap  vg.Length = 8
)

var (
	plainEdge  = draw.LineStyle{Color: blue, Width: 1.5}
	markedEdge = draw.LineStyle{Color: rust, Width: 1.8, Dashes: []vg.Length{4, 3}}
)

// placed is a node's box, and its layer counted from the root down.
type placed struct {
	centre, size vg.Point
	layer        int
}

// Draw lays the nodes out in layers, each as far down as the longest path to it.
func (d Diagram) Draw() SVG {
	nodes := d.layered()
	var width, tallest vg.Length
	if len(d.Edges) == len(d.Nodes)-1 {
		width = d.placeSubtree(nodes, 0, 0)
	} else {
		width = placeLayers(nodes)
	}
	layers := 0
	for _, node := range nodes {
		layers, tallest = max(layers, node.layer+1), max(tallest, node.size.Y)
	}
	step := tallest + 34
	s := newSheet(d.Title, max(compactWidth, tenths(width+2*margin)), step*vg.Length(layers)+margin)
	for i, node := range nodes {
		nodes[i].centre = vg.Point{X: s.Center().X - width/2 + node.centre.X, Y: s.Max.Y - tallest/2 - 2 - step*vg.Length(node.layer)}
	}
	for _, edge := range d.Edges {
		s.drawEdge(nodes, edge)
	}
	for i, node := range d.Nodes {
		s.drawNode(node, nodes[i])
	}
	key := vg.Point{X: s.Min.X, Y: s.Min.Y + 8}
	s.StrokeLine2(markedEdge, key.X, key.Y, key.X+sampleWidth, key.Y)
	s.FillText(textStyle(fontSize, ink), key.Add(vg.Point{X: sampleWidth + 8}), d.Key)
	return s.finish()
}

func (d Diagram) layered() []placed {
	style := textStyle(nodeFont, ink)
	nodes := make([]placed, len(d.Nodes))
	for i, node := range d.Nodes {
		nodes[i].size = vg.Point{X: max(30, style.Width(node.Label)+12), Y: style.Height(node.Label) + 10}
	}
	for range d.Nodes {
		for _, edge := range d.Edges {
			nodes[edge.To].layer = max(nodes[edge.To].layer, nodes[edge.From].layer+1)
		}
	}
	return nodes
}

// placeSubtree centres a node over its children, from left on, and returns the width they take.
func (d Diagram) placeSubtree(nodes []placed, root int, left vg.Length) vg.Length {
	var children []int
	var below vg.Length
	for _, edge := range d.Edges {
		if edge.From == root {
			children, below = append(children, edge.To), below+d.placeSubtree(nodes, edge.To, left+below)
		}
	}
	width := max(below, nodes[root].size.X+nodeGap)
	nodes[root].centre.X = left + width/2
	next := left + (width-below)/2
	for _, child := range children {
		next += d.placeSubtree(nodes, child, next)
	}
	return width
}

// placeLayers spreads each layer evenly around the middle, and returns the width of the widest.
func placeLayers(nodes []placed) vg.Length {
	inLayer := make([]int, len(nodes))
	var widest vg.Length
	for _, node := range nodes {
		inLayer[node.layer]++
		widest = max(widest, node.size.X)
	}
	most := vg.Length(slices.Max(inLayer))
	step := max(widest+nodeGap, min(110, (compactWidth-2*margin)/most))
	seen := make([]int, len(nodes))
	for i, node := range nodes {
		nodes[i].centre.X = step * (most/2 + vg.Length(seen[node.layer]) - vg.Length(inLayer[node.layer]-1)/2)
		seen[node.layer]++
	}
	return step * most
}

// drawEdge bends an edge around any node in its way, to alternate sides by the layers it spans.
func (s sheet) drawEdge(nodes []placed, edge Edge) {
	from, to := nodes[edge.From], nodes[edge.To]
	start, end := from.centre.Sub(vg.Point{Y: from.size.Y / 2}), to.centre.Add(vg.Point{Y: to.size.Y / 2})
	end.X += max(-to.size.X/4, min(to.size.X/4, (start.X-end.X)/4))
	bend := start.Add(end).Scale(0.5)
	if slices.ContainsFunc(nodes, func(node placed) bool { return node.blocks(start, end) }) {
		span := to.layer - from.layer
		side := vg.Length(1 - span%2*2)
		start, end = from.centre.Add(vg.Point{X: side * from.size.X / 2}), to.centre.Add(vg.Point{X: side * to.size.X / 2, Y: 4})
		bend = start.Add(end).Scale(0.5).Add(vg.Point{X: side * (30 + 25*vg.Length(span))})
	}
	style := plainEdge
	if edge.Marked {
		style = markedEdge
	}
	var path vg.Path
	path.Move(start)
	path.QuadTo(bend, end)
	s.SetLineStyle(style)
	s.Stroke(path)
	back := bend.Sub(end).Scale(8 / length(bend.Sub(end)))
	across := vg.Point{X: back.Y, Y: -back.X}.Scale(0.45)
	s.FillPolygon(style.Color, []vg.Point{end, end.Add(back).Add(across), end.Add(back).Sub(across)})
}

// blocks tells whether the straight way down from start to end runs into the node.
func (p placed) blocks(start, end vg.Point) bool {
	if p.centre.Y >= start.Y || p.centre.Y <= end.Y {
		return false
	}
	x := start.X + (end.X-start.X)*(start.Y-p.centre.Y)/(start.Y-end.Y)
	return math.Abs(float64(x-p.centre.X)) < float64(p.size.X/2+nodeGap)
}

func (s sheet) drawNode(node Node, at placed) {
	fill, outline := rgb(0xe8f2fa), plainEdge
	if node.Marked {
		fill, outline = rgb(0xffe3cc), markedEdge
	}
	box := boxAround(at.centre, at.size.X, at.size.Y)
	s.fillBox(box, fill)
	s.SetLineStyle(outline)
	s.Stroke(box.Path())
	s.FillText(aligned(textStyle(nodeFont, ink), text.XCenter), at.centre, node.Label)
}
