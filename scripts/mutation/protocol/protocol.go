// Package protocol is what the mutation script and its driver say to each other.
package protocol

// The driver's first argument.
const (
	Start  = "start"  // only build the games
	Record = "record" // SEED TIME: save further calls with their results, and print their number for each solver
	Verify = "verify" // SOLVER: run the checks
	Replay = "replay" // SOLVER: make the saved calls, and compare the results
	Probe  = "probe"  // SOLVER: the same for a few of them
)

// The driver's exit status. Any other means a wrong result or a crash.
const (
	Passed      = 0
	Wrong       = 1
	Stalled     = 10 // a call made no end
	OtherStates = 11 // the results are the same, but a count of states is not
	Broken      = 12 // the driver itself could not do its job
)
