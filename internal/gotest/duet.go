package gotest

import (
	"context"
	"fmt"
)

// Core is the number of a processor core.
type Core int

// Part is one process's run in a duet, where two processes share a core. Each step is taken on both
// sides before the next.
type Part interface {
	// Confine waits until the process is ready, and keeps it to one core.
	Confine(Core) error
	Start()
	// Wait returns a measurement whose Timed is processor time, and gives the process its cores back.
	Wait() (Measurement, error)
}

// Prepare tells the process to get ready for its part in a duet. After an error, here or in the
// part, the caller must close the session.
func (s *Session) Prepare(ctx context.Context, name string, iterations int) (Part, error) {
	if err := s.seek(ctx, name); err != nil {
		return nil, err
	}
	s.process.begin(iterations, true)
	return &part{Process: s.process, iterations: iterations}, nil
}

type part struct {
	*Process
	iterations int
	release    func()
}

func (p *part) Confine(core Core) (err error) {
	if _, _, err = p.receive(p.timeout); err == nil {
		p.release, err = confine(p.pid, core)
	}
	return err
}

func (p *part) Start() { fmt.Fprintln(p.commands, "start") }

func (p *part) Wait() (Measurement, error) {
	m, err := p.result(p.iterations, 2*p.timeout) // as it has half of the core
	if err == nil {
		p.release()
	}
	return m, err
}
