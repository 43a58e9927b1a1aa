package gotest

import "time"

// Waited estimates by how much other programs lengthened a run that some other code timed. Each
// pair is how long one thread ran, and how long it was ready to run but had no processor.
func Waited(pairs [][2]time.Duration, elapsed time.Duration) time.Duration {
	var threads []thread
	var processor time.Duration
	for _, pair := range pairs {
		threads, processor = append(threads, thread{ran: pair[0], waited: pair[1]}), processor+pair[0]
	}
	return waitingTime(threads, elapsed, processor)
}

// thread is how long one thread ran, and how long it was ready to run but had no processor.
type thread struct{ ran, waited time.Duration }

// waitingTime estimates by how much other programs lengthened a run. Unlike processor time, what
// remains still includes sleeping, locks and lost parallelism, which are the code's own doing.
func waitingTime(threads []thread, elapsed, processor time.Duration) time.Duration {
	// The runtime's helpers wake often and work little. Nothing waits for them.
	const leastShare = 0.05
	var all, working thread
	var busiest time.Duration
	for _, t := range threads {
		all.ran, busiest = all.ran+t.ran, max(busiest, t.ran)
	}
	for _, t := range threads {
		if t.ran > 0 && float64(t.ran) >= leastShare*float64(all.ran) {
			working.ran, working.waited = working.ran+t.ran, working.waited+t.waited
		}
	}
	if working.waited <= 0 {
		return 0
	}
	// Threads that wait side by side lose the same stretch of time.
	parallelism := max(1, float64(working.ran+working.waited)/float64(max(1, elapsed)))
	// The threads' counters cover a little more than the run. It cannot have been shorter than its busiest thread.
	shortest := time.Duration(float64(processor) * float64(busiest) / float64(all.ran))
	return max(0, min(time.Duration(float64(working.waited)/parallelism), elapsed-shortest))
}
