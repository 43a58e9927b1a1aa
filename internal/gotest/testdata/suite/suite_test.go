package suite

import (
	"fmt"
	"math/bits"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"
)

var (
	setups int
	kept   []byte
)

// TestMain starts the binary again if RESTART is set.
func TestMain(m *testing.M) {
	if os.Getenv("RESTART") == "" {
		os.Exit(m.Run())
	}
	os.Unsetenv("RESTART")
	cmd := exec.Command(os.Args[0], os.Args[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.Run()
	os.Exit(cmd.ProcessState.ExitCode())
}

func BenchmarkTwin(b *testing.B) { b.ReportMetric(1, "twin") }

func BenchmarkRoute(b *testing.B) {
	setups++
	for _, name := range []string{"users", "users/all", "workers-2"} {
		b.Run(name, func(b *testing.B) {
			fmt.Print("no newline")
			b.SetBytes(8)
			for b.Loop() {
				kept = make([]byte, 64)
			}
			b.ReportMetric(float64(setups), "setups")
			b.ReportMetric(float64(b.N), "ns/run")
		})
	}
}

func BenchmarkStops(b *testing.B) {
	fmt.Println("Unit stops assume=exact")
	for range b.N {
		b.StopTimer()
		b.StartTimer()
	}
}

// BenchmarkCores reports the cores that it may use, and spends next to no processor time.
func BenchmarkCores(b *testing.B) {
	time.Sleep(time.Duration(b.N) * time.Millisecond)
	status, _ := os.ReadFile("/proc/thread-self/status")
	_, mask, _ := strings.Cut(string(status), "Cpus_allowed:")
	cores := 0
	for _, digit := range strings.Fields(mask + " 0")[0] {
		cores += bits.OnesCount(uint(max(0, strings.IndexRune("0123456789abcdef", digit))))
	}
	b.ReportMetric(float64(cores), "cores")
	b.ReportMetric(float64(runtime.GOMAXPROCS(0)), "procs")
	b.ReportMetric(1, "GODEBUG="+os.Getenv("GODEBUG"))
}

var setUp bool

func BenchmarkSetupOnce(b *testing.B) {
	if setUp {
		b.Fatal("set up twice")
	}
	setUp = true
	count := 0
	for b.Loop() {
		kept = make([]byte, 64)
		count++
	}
	if count != b.N {
		b.Fatalf("b.N is %d after %d iterations", b.N, count)
	}
}

func BenchmarkCodec(b *testing.B) {
	encoded := false
	b.Run("encode", func(*testing.B) { encoded = true })
	b.Run("decode", func(b *testing.B) {
		if !encoded {
			b.Fatal("nothing to decode")
		}
	})
}

func BenchmarkNamed(b *testing.B) {
	if name := os.Getenv("NAME"); name != "" {
		b.Run(name, func(*testing.B) {})
	}
}

func BenchmarkSkips(b *testing.B) { b.Skip("not here") }

func BenchmarkBad(b *testing.B) {
	b.Run("fatal", func(b *testing.B) { b.Fatal("wrong answer") })
	b.Run("panic", func(b *testing.B) { fmt.Println("chatter"); panic("out of range") })
	b.Run("exit", func(b *testing.B) { os.Exit(3) })
	b.Run("hang", func(b *testing.B) { time.Sleep(time.Hour) })
}

// BenchmarkUntimed does the same work in its setup, with its timer stopped, timed, and in a goroutine
// that it starts with its timer stopped.
func BenchmarkUntimed(b *testing.B) {
	inSetup()
	b.ResetTimer()
	b.StopTimer()
	begin, done := make(chan bool), make(chan bool)
	go func() { <-begin; inWorker(); close(done) }()
	whileStopped()
	b.StartTimer()
	whileTimed()
	close(begin)
	<-done
}

func inSetup()      { work() }
func whileStopped() { work() }
func whileTimed()   { work() }
func inWorker()     { work() }

//go:noinline
func work() {
	kept = make([]byte, 64)
	for i := range 200_000_000 {
		kept[i%64]++
	}
}
