package oracle

import (
	"context"
	"sync"

	"example.com/solvebench/impl"
)

type memoryKey struct{}

// memory holds the results that the minimax, references and solvers gave when asked as witnesses.
type memory struct {
	mu      sync.Mutex
	results map[string]impl.Result // by game, witness and input
}

// WithMemory returns a context under which oracles ask each witness about an input only once, since
// the solvers of a game get many of the same inputs. Different games under it need different names.
func WithMemory(ctx context.Context) context.Context {
	return context.WithValue(ctx, memoryKey{}, &memory{results: map[string]impl.Result{}})
}

// remembered calls ask, unless the context's memory has the witness's result.
func (o *Oracle) remembered(ctx context.Context, witness string, in impl.Input, ask func() (impl.Result, error)) (impl.Result, error) {
	const longest = 10_000 // longer inputs seldom come twice, and would fill the memory
	m, _ := ctx.Value(memoryKey{}).(*memory)
	if m == nil || len(in) > longest {
		return ask()
	}
	key := o.Game.Name + "\n" + witness + "\n" + keyOf(in)
	m.mu.Lock()
	result, known := m.results[key]
	m.mu.Unlock()
	if known {
		return result, nil
	}
	result, err := ask()
	if err == nil {
		m.mu.Lock()
		m.results[key] = result
		m.mu.Unlock()
	}
	return result, err
}
