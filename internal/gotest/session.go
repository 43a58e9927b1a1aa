package gotest

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// DefaultTimeout is how long one run of a benchmark may take before it counts as hung.
const DefaultTimeout = time.Minute

// Settings say which benchmarks a test binary offers, and how it runs them.
type Settings struct {
	Pattern, Skip string        // as for -bench and -skip of go test; "" selects all
	Flags         []string      // for the test binary
	Debug         string        // a setting of GODEBUG, which the user's own overrides
	Timeout       time.Duration // for each run; 0 is DefaultTimeout
	// Passing returns the iterations for a benchmark that comes before the wanted one, which may need
	// what it leaves behind. 0 skips it. Without Passing only the wanted one's parents run.
	Passing func(name, wanted string) int
	// StayInLoop reports whether the runs of a benchmark are to share one call of its function, if that
	// uses B.Loop. Its setup then runs once, but what it reports after the loop is not seen.
	StayInLoop func(name string) bool
}

func (s Settings) timeout() time.Duration { return cmp.Or(s.Timeout, DefaultTimeout) }

// command returns the command line and the environment that go test would give the binary.
func (b Binary) command(s Settings, pattern, benchtime string, flags ...string) *exec.Cmd {
	own := []string{"-test.run=^$", "-test.bench=" + pattern, "-test.benchtime=" + benchtime, "-test.paniconexit0"}
	if s.Skip != "" {
		own = append(own, "-test.skip="+s.Skip)
	}
	// The binary's own flags come last, as they may end in a plain argument, after which no flag is read.
	isOwn := func(flag string) bool { return !strings.HasPrefix(flag, "-test.") }
	ofGo := slices.DeleteFunc(slices.Clone(b.Flags), isOwn)
	ofBinary := slices.DeleteFunc(slices.Clone(b.Flags), func(flag string) bool { return !isOwn(flag) })
	cmd := exec.Command(b.Path, slices.Concat(ofGo, s.Flags, own, flags, ofBinary)...)
	cmd.Dir, cmd.Env = b.Dir, b.Env
	debug := s.Debug
	for _, variable := range cmd.Environ() {
		if users, found := strings.CutPrefix(variable, "GODEBUG="); found {
			debug = strings.Trim(s.Debug+","+users, ",")
		}
	}
	cmd.Env = append(cmd.Environ(), "GODEBUG="+debug)
	return cmd
}

// Session runs the benchmarks of one driven binary by name. It keeps its process for as long as the
// names come in the binary's own order, so that their parents' setup is paid once.
type Session struct {
	Binary   Binary
	Settings Settings
	process  *process
}

// Run runs one benchmark for so many iterations.
func (s *Session) Run(ctx context.Context, name string, iterations int) (m Measurement, err error) {
	if err = s.Seek(ctx, name); err != nil {
		return m, err
	}
	if m, err = s.process.run(iterations); err != nil {
		s.Close()
	}
	return m, err
}

// Seek moves on to a benchmark without running it.
func (s *Session) Seek(ctx context.Context, name string) error {
	err := s.seek(ctx, name)
	if err != nil {
		s.Close()
	}
	return err
}

// seek starts a new process if the present one has passed the benchmark, as when b.Run is called in
// the order of a map.
func (s *Session) seek(ctx context.Context, name string) (err error) {
	if s.process != nil {
		if err := s.process.seek(name); err != io.EOF {
			return err
		}
		s.Close()
	}
	if s.process, err = s.Binary.start(ctx, s.Settings); err != nil {
		return err
	}
	if err := s.process.seek(name); err != io.EOF {
		return err
	}
	return ErrNoResult
}

// Close ends the process. The next Run starts a new one.
func (s *Session) Close() {
	if s.process != nil {
		s.process.close()
		s.process = nil
	}
}

func (s *Session) kill() {
	if s.process != nil {
		s.process.tree.Kill()
		s.Close()
	}
}

// Once runs one benchmark in a process of its own, for so many iterations. The process ends normally,
// so it writes any profile that the flags ask for. With the driver there is no trial run before.
func (b Binary) Once(ctx context.Context, name string, iterations int, settings Settings) (Measurement, error) {
	if !b.undriven {
		p, err := b.start(ctx, settings)
		if err != nil {
			return Measurement{}, err
		}
		var m Measurement
		if err = p.seek(name); err == nil {
			m, err = p.run(iterations)
		}
		if p.finish(p.timeout); err == io.EOF {
			err = ErrNoResult
		}
		if p.top != "" { // the driver got to the benchmarks
			return m, err
		}
	}
	settings.Pattern = ExactPattern(name)
	listing, err := b.runPlain(ctx, settings, fmt.Sprint(iterations, "x"))
	if leaf, found := listing.Leaf(name); found || err != nil {
		return leaf.First, err
	}
	return Measurement{}, ErrNoResult
}
