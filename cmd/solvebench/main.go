// Solvebench verifies, times and explains solvers for two-player games.
// Run "solvebench help" for its commands.
package main

import (
	"os"

	"example.com/solvebench/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
