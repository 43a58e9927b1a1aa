//go:build !linux

package gotest

import "errors"

// freeCore has no way to choose here.
func freeCore() int { return 0 }

func confine(int, int) (release func(), err error) { return nil, errors.ErrUnsupported }
