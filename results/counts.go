// Package results carries the recorded counts into the program, so that `solvebench ladder` checks
// them without a clone.
package results

import _ "embed"

// Counts is the text of counts.json.
//
//go:embed counts.json
var Counts []byte
