// Package lang builds and runs a user's solution. A source file or a shell command goes in, and a
// [Program] comes out, which answers one input after another under limits on time, memory and output.
// It is not a sandbox: the code has the user's rights.
//
// [Compile] removes the file's tests and main program (source.go, trim.go), finds the game's method
// (method.go), and builds it with a harness in a temporary folder (build.go). The harness reads inputs
// from stdin, calls the method, and prints each answer with its time or its steps (protocol.go).
//
// To add a language, write a file that returns its [Language]: rust.go is a model for a compiler, and
// javascript.go for an interpreter. Put a harness that speaks the protocol in the folder harness, and add a
// line to the list in language.go.
package lang
