// This file is left out where the testing package has no B.Loop.

package testing

import "time"

// driverLoopTime is the time of the runs that the present B.Loop has made.
var driverLoopTime time.Duration

// driverHoldsLoop reports whether the runs of b are to be taken within one call of its function.
func driverHoldsLoop(b *B) bool { return b == driverCurrent && driverInLoop && b.timerOn }

// driverLoop stands for the slow path of B.Loop. It ends one run and starts the next without leaving
// the loop, so that the setup before the loop runs once, as under go test.
func driverLoop(b *B) bool {
	if b.loop.n == 0 {
		b.N, driverLoopTime = 0, 0
		b.ResetTimer()
	} else {
		figures := driverEnd(b)
		if driverLoopTime += b.duration; !driverReport(figures) {
			b.N, b.duration, b.loop.done = int(b.loop.n), driverLoopTime, true
			return false
		}
		b.duration, b.netAllocs, b.netBytes = 0, 0, 0
		driverBegin()
		b.StartTimer()
	}
	b.loop.n += uint64(driverIterations)
	b.loop.i++
	return true
}
