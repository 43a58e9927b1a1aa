// Package compare gives verdicts on two sets of Go benchmark results, a baseline and a candidate.
// It also owns the [Report] that the gate fills in, and writes it as text, Markdown and CSV.
//
// # Method
//
// [Files] works in three steps.
//
// Matching (match.go) pairs each benchmark of the candidate with one of the baseline, by package
// and name. Where that is unambiguous, it also pairs across machines and values of GOMAXPROCS, with
// a warning. Each unit that both sides measured becomes one row.
//
// Estimating (decide.go and estimate.go) takes the change of a row from the two medians, as
// benchstat does. Its 95% interval comes from trimmed means of the logarithms, so that a few
// disturbed samples neither fake a change nor hide one.
//
// Deciding calls a row regressed or improved if the change is past the threshold and chance is
// ruled out, unchanged if the whole interval lies within the threshold, and inconclusive otherwise.
// To rule out chance, a row must pass benchstat's Mann-Whitney test, and also one of three tests at
// a level that is divided by the number of rows that vary. Without that correction, a suite of a
// hundred rows would raise a false alarm on most runs. A unit that is declared exact needs no test.
//
// The samples of two files are not paired, so a machine that was slower during one run looks like
// slower code. The gate avoids that by timing both sides in turns.
package compare
