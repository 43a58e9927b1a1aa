package suite

import (
	"fmt"
	"math/bits"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"
)

var (
	setups int
	kept   []byte
)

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

func BenchmarkSkips(b *testing.B) { b.Skip("not here") }

func BenchmarkBad(b *testing.B) {
	b.Run("fatal", func(b *testing.B) { b.Fatal("wrong answer") })
	b.Run("panic", func(b *testing.B) { fmt.Println("chatter"); panic("out of range") })
	b.Run("exit", func(b *testing.B) { os.Exit(3) })
	b.Run("hang", func(b *testing.B) { time.Sleep(time.Hour) })
}
