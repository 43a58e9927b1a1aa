// Package growth runs a solver at rising sizes, and tests the bounds that it declares on its states
// and its memory.
//
// A survey of one solver has four stages.
//
//  1. Choose the sizes (sizes.go). They come from the solver's estimate of its cost and never from
//     the clock, so every machine runs the same ones.
//  2. Take a sample at each size (survey.go). Where a game has many inputs of one size, the one with
//     the most states is used. Package footprint counts the states and weighs the memory.
//  3. Give each bound a verdict, with package fit. States are exact, so their verdict is the same on
//     every run. Bytes are not, and are allowed more slack.
//  4. Forecast the largest size that fits in a second and in a minute (reach.go). This alone uses
//     the clock, and no verdict depends on it.
//
// A survey can refute a bound. It cannot prove one, since it sees only some inputs of some sizes.
package growth
