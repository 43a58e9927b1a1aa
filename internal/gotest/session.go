package gotest

import (
	"context"
	"io"
)

// Session runs the benchmarks of one binary by name. It keeps its process for as long as the
// names come in the binary's own order, so that their parents' setup is paid once.
type Session struct {
	Binary   Binary
	Settings Settings
	process  *Process
}

// Run runs one benchmark for so many iterations.
func (s *Session) Run(ctx context.Context, name string, iterations int) (Measurement, error) {
	if err := s.seek(ctx, name); err != nil {
		s.Close()
		return Measurement{}, err
	}
	m, err := s.process.Run(iterations)
	if err != nil {
		s.Close()
	}
	return m, err
}

// seek starts again where the process has passed the benchmark, as when b.Run is called in the
// order of a map.
func (s *Session) seek(ctx context.Context, name string) (err error) {
	if s.process != nil {
		if err := s.process.Seek(name); err != io.EOF {
			return err
		}
		s.Close()
	}
	if s.process, err = s.Binary.Start(ctx, s.Settings); err != nil {
		return err
	}
	if err := s.process.Seek(name); err != io.EOF {
		return err
	}
	return ErrNoResult
}

// Close ends the process. The next Run starts a new one.
func (s *Session) Close() {
	if s.process != nil {
		s.process.Close()
		s.process = nil
	}
}

// Once runs one benchmark in a process of its own, for exactly so many iterations and with no trial
// run before. The process ends normally, so it writes any profile that the flags ask for.
func (b Binary) Once(ctx context.Context, name string, iterations int, settings Settings) (Measurement, error) {
	session := Session{Binary: b, Settings: settings}
	m, err := session.Run(ctx, name, iterations)
	if err != nil {
		return m, err
	}
	return m, session.process.finish(session.process.timeout)
}

// List returns the benchmarks that give a result. Sub-benchmarks exist only at run time, so it runs each once.
// With an error it returns those that it found before.
func (b Binary) List(ctx context.Context, settings Settings) ([]string, error) {
	process, err := b.Start(ctx, settings)
	if err != nil {
		return nil, err
	}
	defer process.Close()
	var names []string
	for {
		name, err := process.Next()
		if err == nil {
			_, err = process.Run(1)
		}
		switch err {
		case nil:
			names = append(names, name)
		case ErrNoResult:
		case io.EOF:
			return names, nil
		default:
			return names, err
		}
	}
}
