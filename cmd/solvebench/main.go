// Solvebench verifies, times and explains solvers for games and puzzles.
// Run "solvebench help" for its commands.
package main

import "example.com/solvebench"

func main() {
	solvebench.Main()
}
