// Package gotest builds the test binaries of any Go module, and finds and runs their benchmarks.
// Revisions and package patterns go in, and measurements come out. It gives no verdicts.
//
// [Open] copies one or two revisions (package checkout) and lists their packages, in nested modules
// too. [Tree.Build] makes a package's [Binary], with a driver added to Go's testing package, so that
// a [Session] can wait at each benchmark and run it for a chosen number of iterations. [Binary.Walk]
// finds the benchmarks, and [Calibrate] chooses their iterations. Where the driver does not fit a
// benchmark or a release of Go, [Binary.Plain] runs the binary as go test does.
//
// Package source finds the functions behind a profile, and reads coverage counters.
package gotest
