#!/usr/bin/env bash
# Runs the gate or extends the history, and reports it. The verdict is kept for the last step, so
# that the files are uploaded and the comment is written whatever it is.
. "$(dirname "$0")/common.sh"

# add_words appends the words of a text, which are never expanded or run.
add_words() {
	set -f
	# shellcheck disable=SC2206
	arguments+=($1)
	set +f
}

if [ "$MODE" = history ]; then
	arguments=(history -o "$RESULTS/history")
else
	arguments=(gate "--base=$BASE" -o "$RESULTS" ${INPUT_SHARD:+"--shard=$INPUT_SHARD"})
	add_words "$INPUT_FLAGS"
fi
arguments+=("--summary=$RESULTS/summary.md" "--bench=$INPUT_BENCH" ${INPUT_THRESHOLD:+"--threshold=$INPUT_THRESHOLD"})
add_words "$INPUT_PACKAGES"
add_words "${INPUT_TEST_FLAGS:+-- $INPUT_TEST_FLAGS}"

status=0
"$BIN/solvebench" "${arguments[@]}" || status=$?
output status "$status"

if [ ! -s "$RESULTS/summary.md" ]; then
	printf '### Benchmarks: no verdict\n\nsolvebench ended with status %s. The log of the job says why.\n' "$status" >"$RESULTS/summary.md"
fi
cat "$RESULTS/summary.md" >>"$GITHUB_STEP_SUMMARY"
if [ "$status" -gt 1 ]; then
	announce error "There is no verdict, so the step fails. The job summary has what is known, and the log says why."
fi
if [ -f "$RESULTS/report.json" ]; then
	jq -r -f "$(dirname "$0")/annotate.jq" "$RESULTS/report.json"
fi
