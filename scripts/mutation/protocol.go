package main

// This file holds what the script and its driver say to each other.

// The driver's first argument.
const (
	jobStart  = "start"  // only build the games
	jobRecord = "record" // SEED TIME: save further calls with their results, and print their number for each solver
	jobVerify = "verify" // SOLVER: run the checks
	jobReplay = "replay" // SOLVER: make the saved calls, and compare the results
	jobProbe  = "probe"  // SOLVER: the same for a few of them
)

// The driver's exit status. Any other means a wrong result or a crash.
const (
	exitPassed      = 0
	exitWrong       = 1
	exitStalled     = 10 // a call made no end
	exitOtherStates = 11 // the results are the same, but a count of states is not
	exitBroken      = 12 // the driver itself could not do its job
)
