//go:build !linux

package testing

import "time"

// driverProcessorTime is needed only for duets, which only Linux can arrange.
func driverProcessorTime() time.Duration { return 0 }
