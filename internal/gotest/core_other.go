//go:build !linux

package gotest

import "errors"

// FreeCore has no way to choose here.
func FreeCore() Core { return 0 }

func confine(int, Core) (release func(), err error) { return nil, errors.ErrUnsupported }
