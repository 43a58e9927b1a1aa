package oracle

import (
	"context"
	"sync"

	"example.com/solvebench/impl"
)

type memoryKey struct{}

// memory maps a game's name and an input to the minimax's result.
type memory struct {
	mu      sync.Mutex
	results map[[2]string]impl.Result
}

// WithMemory returns a context under which oracles share the minimax's results, since all the
// solvers of a game get the same small inputs. Different games under it need different names.
func WithMemory(ctx context.Context) context.Context {
	return context.WithValue(ctx, memoryKey{}, &memory{results: map[[2]string]impl.Result{}})
}

// remembered calls find, unless the context's memory has the result.
func remembered(ctx context.Context, game string, in impl.Input, find func() (impl.Result, error)) (impl.Result, error) {
	const longest = 1000 // longer inputs seldom come twice, and would fill the memory
	m, _ := ctx.Value(memoryKey{}).(*memory)
	if m == nil || len(in) > longest {
		return find()
	}
	key := [2]string{game, keyOf(in)}
	m.mu.Lock()
	result, known := m.results[key]
	m.mu.Unlock()
	if known {
		return result, nil
	}
	result, err := find()
	if err == nil {
		m.mu.Lock()
		m.results[key] = result
		m.mu.Unlock()
	}
	return result, err
}
