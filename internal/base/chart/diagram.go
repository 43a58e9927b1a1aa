package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"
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

const nodeGap = 8

// diagramPen returns the style of an edge, and of the outline of a node.
func diagramPen(marked bool) pen {
	if marked {
		return pen{rust, 1.8, "4 3"}
	}
	return pen{colour: blue, width: 1.5}
}

// placed is a node's box, and its layer counted from the root down.
type placed struct {
	centre, size xy
	layer        int
}

// Draw lays the nodes out in layers, each as far down as the longest path to it.
func (d Diagram) Draw() SVG {
	nodes := d.layered()
	var width, tallest float64
	if len(d.Edges) == len(d.Nodes)-1 {
		width = d.placeSubtree(nodes, 0, 0)
	} else {
		width = placeLayers(nodes)
	}
	layers := 0
	for _, node := range nodes {
		layers, tallest = max(layers, node.layer+1), max(tallest, node.size.y)
	}
	step := tallest + 34
	c := newCanvas(d.Title, max(Compact.width(), math.Ceil(width+2*margin)), step*float64(layers)+margin)
	for i, node := range nodes {
		nodes[i].centre = xy{c.area.centre().x - width/2 + node.centre.x, c.area.top + tallest/2 + 2 + step*float64(node.layer)}
	}
	for _, edge := range d.Edges {
		c.edge(nodes, edge)
	}
	for i, node := range d.Nodes {
		c.node(node, nodes[i])
	}
	c.key(xy{c.area.left, c.area.bottom - 8}, diagramPen(true), d.Key)
	return c.finish()
}

func (d Diagram) layered() []placed {
	nodes := make([]placed, len(d.Nodes))
	for i, node := range d.Nodes {
		nodes[i].size = xy{max(30, textWidth(node.Label)+12), float64(strings.Count(node.Label, "\n")+1)*lineHeight + 10}
	}
	for range d.Nodes {
		for _, edge := range d.Edges {
			nodes[edge.To].layer = max(nodes[edge.To].layer, nodes[edge.From].layer+1)
		}
	}
	return nodes
}

// placeSubtree centres a node over its children, from left on, and returns the width they take.
func (d Diagram) placeSubtree(nodes []placed, root int, left float64) float64 {
	var children []int
	var below float64
	for _, edge := range d.Edges {
		if edge.From == root {
			children, below = append(children, edge.To), below+d.placeSubtree(nodes, edge.To, left+below)
		}
	}
	width := max(below, nodes[root].size.x+nodeGap)
	nodes[root].centre.x = left + width/2
	next := left + (width-below)/2
	for _, child := range children {
		next += d.placeSubtree(nodes, child, next)
	}
	return width
}

// placeLayers spreads each layer evenly around the middle, and returns the width of the widest.
func placeLayers(nodes []placed) float64 {
	inLayer := make([]int, len(nodes))
	var widest float64
	for _, node := range nodes {
		inLayer[node.layer]++
		widest = max(widest, node.size.x)
	}
	most := float64(slices.Max(inLayer))
	step := max(widest+nodeGap, min(110, (Compact.width()-2*margin)/most))
	seen := make([]int, len(nodes))
	for i, node := range nodes {
		nodes[i].centre.x = step * (most/2 + float64(seen[node.layer]) - float64(inLayer[node.layer]-1)/2)
		seen[node.layer]++
	}
	return step * most
}

// edge bends an edge around any node in its way, to alternate sides by the layers it spans.
func (c *canvas) edge(nodes []placed, edge Edge) {
	from, to := nodes[edge.From], nodes[edge.To]
	start, end := from.centre.plus(xy{0, from.size.y / 2}), to.centre.minus(xy{0, to.size.y / 2})
	end.x += max(-to.size.x/4, min(to.size.x/4, (start.x-end.x)/4))
	bend := start.plus(end).times(0.5)
	if slices.ContainsFunc(nodes, func(node placed) bool { return node.blocks(start, end) }) {
		span := to.layer - from.layer
		side := float64(1 - span%2*2)
		start, end = from.centre.plus(xy{side * from.size.x / 2, 0}), to.centre.plus(xy{side * to.size.x / 2, -4})
		bend = start.plus(end).times(0.5).plus(xy{side * (30 + 25*float64(span)), 0})
	}
	style := diagramPen(edge.Marked)
	c.strokePath(style, fmt.Sprintf("M%vQ%v %v", start, bend, end))
	back := bend.minus(end).times(8 / bend.minus(end).length())
	across := xy{back.y, -back.x}.times(0.45)
	c.fill(style.colour, 1, end, end.plus(back).plus(across), end.plus(back).minus(across))
}

// blocks reports whether the straight way down from start to end runs into the node.
func (p placed) blocks(start, end xy) bool {
	if p.centre.y <= start.y || p.centre.y >= end.y {
		return false
	}
	x := start.x + (end.x-start.x)*(p.centre.y-start.y)/(end.y-start.y)
	return math.Abs(x-p.centre.x) < p.size.x/2+nodeGap
}

func (c *canvas) node(node Node, at placed) {
	shade, outline := colour("#e8f2fa"), boxAround(at.centre, at.size.x, at.size.y).outline()
	if node.Marked {
		shade = "#ffe3cc"
	}
	c.fill(shade, 1, outline...)
	c.stroke(diagramPen(node.Marked), outline...)
	c.text(at.centre, ink, centred, node.Label)
}
