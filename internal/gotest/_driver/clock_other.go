//go:build !linux

package testing

import "time"

// These are needed only for duets, which only Linux can arrange.

func driverProcessorTime() time.Duration { return 0 }
func driverMonitorTime() time.Duration   { return 0 }
