package suite

import (
	"fmt"
	"os"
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

func BenchmarkSkips(b *testing.B) { b.Skip("not here") }

func BenchmarkBad(b *testing.B) {
	b.Run("fatal", func(b *testing.B) { b.Fatal("wrong answer") })
	b.Run("panic", func(b *testing.B) { fmt.Println("chatter"); panic("out of range") })
	b.Run("exit", func(b *testing.B) { os.Exit(3) })
	b.Run("hang", func(b *testing.B) { time.Sleep(time.Hour) })
}
