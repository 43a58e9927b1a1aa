package gotest

import (
	"fmt"
	"io"
	"math"
	"time"

	"golang.org/x/perf/benchunit"

	"example.com/solvebench/internal/base/benchfile"
)

// Measurement is one run of one benchmark. Its figures are totals, not yet divided by the iterations.
type Measurement struct {
	Iterations    int
	Procs         int           // GOMAXPROCS
	Timed         time.Duration // while the timer ran, less the share that was spent waiting for a processor
	Elapsed       time.Duration // in the benchmark's function, with its setup and stopped timers
	Waited        time.Duration // the part of Elapsed in which other programs had the processor
	Processor     time.Duration // that its threads used in Elapsed, less the runtime's monitor; 0 where that is not known
	Collector     time.Duration // the part of Processor that the collector spent in the background
	Allocs, Bytes uint64
	Processed     int64              // bytes an operation, from SetBytes
	HeapGoal      uint64             // the size of the heap at which the next collection is due
	Stops         int                // calls of StopTimer
	Metrics       map[string]float64 // from ReportMetric, in base units

	resets int // calls of ResetTimer in the process so far
}

// Operation returns the time of one operation, in seconds.
func (m Measurement) Operation() float64 { return m.Timed.Seconds() / float64(m.Iterations) }

// BusyCores returns how many cores the run kept busy on average, had it never waited for one.
func (m Measurement) BusyCores() float64 { return m.cores(m.Processor) }

// BusyCoresLessCollector counts only the benchmark's own goroutines.
func (m Measurement) BusyCoresLessCollector() float64 { return m.cores(m.Processor - m.Collector) }

func (m Measurement) cores(used time.Duration) float64 {
	return min(float64(used)/float64(max(1, m.Elapsed-m.Waited)), float64(m.Procs))
}

// Values returns the figures that `go test -benchmem` would print, in base units.
func (m Measurement) Values() map[string]float64 {
	n := float64(m.Iterations)
	values := map[string]float64{
		benchfile.Time:   m.Operation(),
		benchfile.Bytes:  math.Floor(float64(m.Bytes) / n),
		benchfile.Allocs: math.Floor(float64(m.Allocs) / n),
	}
	if m.Processed > 0 && m.Timed > 0 {
		values[benchfile.Throughput] = float64(m.Processed) * n / m.Timed.Seconds()
	}
	for unit, value := range m.Metrics {
		values[unit] = value
	}
	if values[benchfile.Time] == 0 { // which is how a benchmark hides its time
		delete(values, benchfile.Time)
	}
	return values
}

// readMeasurement reads the figures of the driver's result message.
func readMeasurement(figures io.Reader, iterations int) (Measurement, error) {
	m := Measurement{Iterations: iterations, Metrics: map[string]float64{}}
	_, err := fmt.Fscan(figures, &m.Procs, &m.Timed, &m.Elapsed, &m.Processor, &m.Collector,
		&m.Processed, &m.Allocs, &m.Bytes, &m.HeapGoal, &m.Stops, &m.resets)
	var threads []thread
	for kind := ""; err == nil; {
		if _, end := fmt.Fscan(figures, &kind); end != nil {
			break
		}
		if kind == "thread" {
			var t thread
			_, err = fmt.Fscan(figures, &t.ran, &t.waited)
			threads = append(threads, t)
			continue
		}
		var unit string
		var value float64
		_, err = fmt.Fscanf(figures, " %q %g", &unit, &value)
		if value, unit = benchunit.Tidy(value, unit); !math.IsNaN(value) && !math.IsInf(value, 0) {
			m.Metrics[unit] = value
		}
	}
	if m.Waited = waitingTime(threads, m.Elapsed, m.Processor); m.Waited > 0 {
		m.Timed -= time.Duration(float64(m.Timed) * float64(m.Waited) / float64(m.Elapsed))
	}
	return m, err
}
