package gotest

import (
	"context"
	"fmt"
)

// Duet runs a benchmark in each session at the same time, on one core, and starts them in the order
// given. The Timed of each measurement is processor time. After an error the sessions are closed.
func Duet(ctx context.Context, name string, iterations int, sessions ...*Session) (measured []Measurement, err error) {
	defer func() {
		for _, s := range sessions {
			if err != nil {
				s.kill()
			}
		}
	}()
	for _, s := range sessions {
		if err := s.seek(ctx, name); err != nil {
			return nil, err
		}
		s.process.begin(iterations, true)
	}
	core := freeCore()
	for _, s := range sessions {
		if _, _, err := s.process.receive(s.process.timeout); err != nil { // which says that it is ready
			return nil, err
		}
		release, err := confine(s.process.pid, core)
		if err != nil {
			return nil, err
		}
		defer release()
	}
	for _, s := range sessions {
		fmt.Fprintln(s.process.commands, "start")
	}
	for _, s := range sessions {
		m, err := s.process.result(iterations, 2*s.process.timeout) // as it has half of the core
		if err != nil {
			return nil, err
		}
		measured = append(measured, m)
	}
	return measured, nil
}
