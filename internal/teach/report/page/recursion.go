package page

import (
	"context"
	"fmt"
	"strconv"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/base/chart"
)

// recursion is a search tree beside the graph that a memo makes of it.
type recursion struct {
	Start, Shows     string
	Calls, Positions int
	Counts           []solverCount // what the real solvers count on the same input
	Tree, Graph      *figure
}

type solverCount struct {
	Name   string
	States int
}

// recursion returns nil for a game with no input small enough. Without a figure of the game's own,
// it picks the input and numbers the positions.
func (s *section) recursion(ctx context.Context, game impl.Game) (*recursion, error) {
	if game.Rules.Moves == nil {
		return nil, nil
	}
	inputs := smallInputs(game)
	if game.Lesson.Tree != nil {
		inputs = []impl.Input{game.Lesson.Tree}
	}
	calls, err := bestTree(ctx, game, inputs)
	if calls == nil || err != nil {
		return nil, err
	}
	r := &recursion{
		Start: game.Rules.Show(calls.input, calls.calls[0].at), Shows: "a position's number in the table",
		Calls: len(calls.calls), Positions: len(calls.calls) - calls.repeats(),
	}
	label := func(position int, _ impl.Position) string { return "#" + strconv.Itoa(position+1) }
	if own := game.Lesson; own.Label != nil {
		r.Shows, label = own.LabelShows, func(_ int, at impl.Position) string { return own.Label(calls.input, at) }
	}
	for _, solver := range game.Solvers {
		if states := statesOf(ctx, solver, calls.input); states > 0 {
			r.Counts = append(r.Counts, solverCount{solver.Name, states})
		}
	}
	tree, graph, positions := calls.diagrams(label)
	tree.Title, tree.Key = fmt.Sprintf("Without a memo: %d calls", r.Calls), fmt.Sprintf("repeats, solved all over again: %d", calls.repeats())
	graph.Title, graph.Key = fmt.Sprintf("With a memo: %d positions", r.Positions), fmt.Sprintf("answers found in the memo: %d", markedEdges(graph))
	r.Tree = s.newFigure("tree", tree.Draw(), "", "", calls.positionTable(positions, graph, tree, "Times solved"))
	r.Graph = s.newFigure("graph", graph.Draw(), "", "", calls.positionTable(positions, graph, graph, "Times asked for"))
	return r, ctx.Err()
}

// diagrams also returns the position of each node of the graph.
func (t *callTree) diagrams(label func(position int, at impl.Position) string) (tree, graph chart.Diagram, positions []impl.Position) {
	nodeOf := map[int]int{} // from a first call to its node in the graph
	for i, c := range t.calls {
		repeat := c.first != i
		if !repeat {
			nodeOf[i] = len(positions)
			graph.Nodes, positions = append(graph.Nodes, chart.Node{Label: label(len(positions), c.at)}), append(positions, c.at)
		}
		tree.Nodes = append(tree.Nodes, chart.Node{Label: graph.Nodes[nodeOf[c.first]].Label, Marked: repeat})
		if c.caller < 0 {
			continue
		}
		tree.Edges = append(tree.Edges, chart.Edge{From: c.caller, To: i, Marked: repeat})
		if from, isFirst := nodeOf[c.caller]; isFirst {
			graph.Edges = append(graph.Edges, chart.Edge{From: from, To: nodeOf[c.first], Marked: repeat})
		}
	}
	return tree, graph, positions
}

func markedEdges(diagram chart.Diagram) int {
	marked := 0
	for _, edge := range diagram.Edges {
		if edge.Marked {
			marked++
		}
	}
	return marked
}

// positionTable counts how often each node of the graph is reached in the given diagram.
func (t *callTree) positionTable(positions []impl.Position, graph, counted chart.Diagram, heading string) dataTable {
	reached := map[string]int{counted.Nodes[0].Label: 1}
	for _, edge := range counted.Edges {
		reached[counted.Nodes[edge.To].Label]++
	}
	table := dataTable{Header: []string{"Box", "Position", heading}, Prose: true}
	for i, node := range graph.Nodes {
		table.Rows = append(table.Rows, textRow(node.Label, t.game.Rules.Show(t.input, positions[i]), strconv.Itoa(reached[node.Label])))
	}
	return table
}
