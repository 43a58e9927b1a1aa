// Package history keeps a folder of benchmark results, one entry for each commit on the
// first-parent line. It finds the steps and the creep in them, and draws them on one page.
//
// # Method
//
// Times from two days cannot be compared, so an entry holds only ratios, each measured in one run
// against an earlier commit (measure.go).
//
// Each commit is first compared with the one before it. That finds steps, and it passes over the
// benchmarks whose code is the same, which keep their level exactly.
//
// Multiplying those ratios would add up their errors, and a hundred harmless commits would drift by
// more than a real slowdown. So a benchmark whose code changed is also compared directly with its
// anchor, an earlier commit that stays fixed. That one ratio gives its level, and if it is past the
// threshold although no single step was, the benchmark has crept. The anchor moves only when
// something happens to the benchmark: a step, a creep, an accepted slowdown, a new name or an edit
// of its own source. Errors therefore add up once for each such event, and not once for each commit.
//
// A commit that cannot be measured is stored as skipped only if that hides no slowdown: the compiler
// rejected it, or its benchmark failed and the next commit was compared across it. Any other failure may
// be the machine's, so the next run tries again (history.go).
//
// Entries are never changed by later ones (entry.go, folder.go). Levels, anchors and findings are
// worked out again on each run, by replaying the entries along the line (timeline.go). That is why
// the folders of two jobs can simply be joined, and why an interrupted run loses nothing.
package history
