package cases

type Tree struct {
	key         int
	left, right *Tree
}

func (t *Tree) Height() int {
	if t == nil {
		return 0
	}
	return 1 + max(t.left.Height(), t.right.Height())
}

func (t *Tree) LeftHeight() int {
	if t == nil {
		return 0
	}
	if t.left == nil {
		return 1 + t.right.LeftHeight()
	}
	return 1 + t.left.LeftHeight()
}

func transpose(m [][]int) [][]int {
	var out [][]int
	for i, row := range m {
		for j, x := range row {
			if j == len(out) {
				out = append(out, make([]int, len(m)))
			}
			out[j][i] = x
		}
	}
	return out
}

func invert(m map[string]int) map[int]int {
	counts := map[int]int{}
	for _, v := range m {
		counts[v]++
	}
	return counts
}
