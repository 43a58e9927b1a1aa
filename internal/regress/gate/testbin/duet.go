package testbin

import "context"

// Core is the number of a processor core.
type Core int

// Part is one process's run in a duet, where two processes share a core.
type Part interface {
	Start(iterations int)
	// Wait returns a measurement whose Timed is processor time, and gives the process its cores back.
	Wait() (Measurement, error)
}

// Prepare brings the process to a benchmark and confines it to one core.
func (s *Session) Prepare(ctx context.Context, name string, core Core) (Part, error) {
	if err := s.seek(ctx, name); err != nil {
		return nil, err
	}
	release, err := confine(s.process.pid, core)
	return &part{session: s, release: release}, err
}

type part struct {
	session    *Session
	release    func()
	iterations int
}

func (p *part) Start(iterations int) {
	p.iterations = iterations
	p.session.process.begin(iterations, true)
}

func (p *part) Wait() (Measurement, error) {
	process := p.session.process
	m, err := process.result(p.iterations, 2*process.timeout) // as it has half of the core
	if err != nil {
		p.session.Close()
		return m, err
	}
	p.release()
	return m, nil
}
