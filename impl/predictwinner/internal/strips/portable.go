package strips

import "example.com/solvebench/impl/internal/simd"

// portableWidth is the number of cells that the general registers of any processor can hold.
const portableWidth = 6

// portableStrip is the twin of the vector kernels, with a single lane.
func portableStrip[Lane lane](w *simd.Strip[Lane]) {
	if w.Lift != 0 {
		for i := range w.Edge {
			w.Edge[i] += w.Lift
		}
	}
	s, left, ends, edge := (*[portableWidth]Lane)(w.Scores), [portableWidth]Lane(w.Left), w.Right, w.Edge
	s0, s1, s2, s3, s4, s5 := s[0], s[1], s[2], s[3], s[4], s[5]
	for odd := 1; odd < len(edge); odd += 2 {
		next := edge[odd-1]
		edge[odd-1] = s0
		s0, s1, s2, s3, s4, s5 = min(s0, s1), min(s1, s2), min(s2, s3), min(s3, s4), min(s4, s5), min(s5, next)

		right := (*[portableWidth]Lane)(ends[odd : odd+portableWidth])
		next, edge[odd] = edge[odd], s0
		s0 = max(left[0]+s1, right[0]+s0)
		s1 = max(left[1]+s2, right[1]+s1)
		s2 = max(left[2]+s3, right[2]+s2)
		s3 = max(left[3]+s4, right[3]+s3)
		s4 = max(left[4]+s5, right[4]+s4)
		s5 = max(left[5]+next, right[5]+s5)
	}
	s[0], s[1], s[2], s[3], s[4], s[5] = s0, s1, s2, s3, s4, s5
}
