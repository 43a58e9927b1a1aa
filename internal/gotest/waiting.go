package gotest

import "time"

// Waited estimates by how much other programs lengthened a run that some other code timed. Each
// pair is how long one thread ran, and how long it was ready to run but had no processor.
func Waited(pairs [][2]time.Duration, elapsed time.Duration) time.Duration {
	var threads []thread
	for _, pair := range pairs {
		threads = append(threads, thread{ran: pair[0], waited: pair[1]})
	}
	return waitingTime(threads, elapsed)
}
