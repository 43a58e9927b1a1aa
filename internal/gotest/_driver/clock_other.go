//go:build !linux

package testing

import "time"

// These are needed only for duets, which only Linux can arrange.

const driverMonitor = 0

func driverProcessorTime() time.Duration { return 0 }
