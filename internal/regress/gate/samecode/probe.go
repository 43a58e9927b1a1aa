package samecode

import (
	"context"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"

	"example.com/solvebench/internal/gotest"
)

// mostProcesses bounds the memory of a probe. It times nothing, so its processes can overlap.
const mostProcesses = 4

// probe runs benchmarks of the base, to see which spring a trap or read a file that differs.
type probe struct {
	files    *Files
	options  Options
	binary   gotest.Binary
	trapped  bool
	watching bool

	mu       sync.Mutex
	waiting  map[string]bool
	outcomes map[string]outcome
	total    int
}

type outcome struct {
	finished bool // with no trap, nor any other failure
	read     []string
}

// parent is a benchmark whose sub-benchmarks are under way, or with no name the process itself.
type parent struct {
	name string
	read []string
}

func (p parent) holds(name string) bool { return p.name == "" || strings.HasPrefix(name, p.name+"/") }

func newProbe(d *Difference, options Options, watching bool) *probe {
	return &probe{
		files: d.files, options: options, binary: d.base.Binary, watching: watching,
		waiting: map[string]bool{}, outcomes: map[string]outcome{},
	}
}

// run leaves a benchmark without an outcome if the budget ends first.
func (p *probe) run(ctx context.Context) error {
	limited := ctx
	if p.options.Budget > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, p.options.Budget)
		defer cancel()
	}
	processes := min(runtime.GOMAXPROCS(0), mostProcesses)
	if p.watching {
		processes = 1 // an access time does not tell who read
	}
	p.total = len(p.waiting)
	var all sync.WaitGroup
	for range min(processes, p.total) {
		all.Go(func() {
			for limited.Err() == nil && p.waitsIn(parent{}) && p.runProcess(limited) {
			}
		})
	}
	all.Wait()
	return ctx.Err()
}

// runProcess goes through the waiting benchmarks until one ends the process, and tells whether
// another process could get further. What one benchmark read may stay in a variable for the next,
// so a read ends the process too, and the next benchmark must read for itself.
func (p *probe) runProcess(ctx context.Context) (again bool) {
	mark := p.mark()
	process, err := p.binary.Start(ctx, gotest.Settings{Flags: p.options.Flags, Timeout: p.options.Timeout})
	if err != nil {
		return false
	}
	defer process.Close()
	open := []parent{{}}
	noteReads := func() {
		innermost := &open[len(open)-1]
		innermost.read, mark = append(innermost.read, p.readSince(mark)...), p.mark()
	}
	for p.waitsIn(parent{}) {
		name, err := process.Next()
		noteReads()
		if err == io.EOF {
			return false
		} else if err != nil {
			return p.failAll(open) || again
		}
		for !open[len(open)-1].holds(name) {
			if len(open[len(open)-1].read) > 0 && again {
				return true
			}
			open = open[:len(open)-1]
		}
		switch {
		case p.claim(name):
			err := exercise(process, p.total)
			open = append(open, parent{name: name})
			noteReads()
			p.record(name, outcome{err == nil, readIn(open)})
			if again = true; err != nil || len(open[len(open)-1].read) > 0 {
				return true
			}
			open = open[:len(open)-1]
		case p.waitsIn(parent{name: name}):
			_, err := process.Run(1)
			open = append(open, parent{name: name})
			noteReads()
			if err == nil { // a sibling, since b.Run allows a slash in a name
				open[len(open)-1].name = open[len(open)-2].name
			} else if err != gotest.ErrNoResult {
				return p.failAll(open) || again
			}
		}
	}
	return false
}

func (p *probe) mark() int {
	if !p.watching {
		return 0
	}
	return p.files.mark()
}

func (p *probe) readSince(mark int) []string {
	if !p.watching {
		return nil
	}
	return p.files.readSince(mark)
}

func readIn(open []parent) (read []string) {
	for _, p := range open {
		read = append(read, p.read...)
	}
	slices.Sort(read)
	return slices.Compact(read)
}

func (p *probe) claim(name string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	waits := p.waiting[name]
	delete(p.waiting, name)
	return waits
}

func (p *probe) waitsIn(in parent) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	for name := range p.waiting {
		if in.holds(name) {
			return true
		}
	}
	return false
}

func (p *probe) record(name string, o outcome) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.outcomes[name] = o
	if p.options.Progress != nil {
		p.options.Progress(len(p.outcomes), p.total, "finding what runs changed code")
	}
}

// failAll settles the waiting benchmarks of the innermost parent, whose own code ended the process.
// It tells whether there were any.
func (p *probe) failAll(open []parent) (some bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for name := range p.waiting {
		if open[len(open)-1].holds(name) {
			delete(p.waiting, name)
			p.outcomes[name], some = outcome{read: readIn(open)}, true
		}
	}
	return some
}
