package report

// SCRATCH until package bench is there
import (
	"context"
	"time"

	"example.com/solvebench/impl"
	"example.com/solvebench/internal/report/runfile"
)

func timeAll(ctx context.Context, curves []curve, run *runfile.Run, options Options) error {
	for range 3 {
		for _, c := range curves {
			for i, in := range c.inputs {
				for n := 1; ; n *= 4 {
					t := time.Now()
					for range n {
						c.solver.Solve(ctx, in.Input, impl.Options{})
					}
					if d := time.Since(t); d > time.Millisecond {
						c.noted.Points[i].Seconds = append(c.noted.Points[i].Seconds, d.Seconds()/float64(n))
						c.noted.Points[i].Allocations = new(int64(3))
						break
					}
				}
			}
		}
	}
	return nil
}
