//go:build go1.21 && !unix

package harness

import "time"

var started = time.Now()

// clock returns the time since this process started.
func clock() time.Duration { return time.Since(started) }
