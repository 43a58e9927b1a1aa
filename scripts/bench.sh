#!/bin/sh
# Usage: bench.sh LOCAL OUT COUNTS GAMES SOLVERS [BENCH FLAGS...]
# Verifies, times, and prints the tables and the summary, even if the check of the counts fails.
set -euf
local=$1 out=$2 counts=$3 games=$4 solvers=$5
shift 5
details=$local/details

for kept in "$counts" "$local/baseline.txt" "$local/baseline.test" "$details/verify.txt" "$details/benchstat.txt"; do
	if [ "$out" = "$kept" ] || [ "$out" -ef "$kept" ]; then
		echo "The results would replace $kept; choose another OUT." >&2
		exit 2
	fi
done
# The bench command's own stdout carries its JSON, so ours reaches it as descriptor 3.
target=$out
case $out in - | /dev/stdout) target=/dev/fd/3 ;; esac
mkdir -p "$details"

status=0
bin/solvebench verify $games ${solvers:+--impl "$solvers"} >"$details/verify.txt" || status=$?
if [ "$status" -ne 0 ]; then
	cat "$details/verify.txt"
	if [ "$status" -eq 1 ] && [ -n "${GITHUB_STEP_SUMMARY:-}" ]; then
		printf '## make bench\n\nVerification FAILED, so nothing was timed.\n\n' >>"$GITHUB_STEP_SUMMARY"
		sed 's/^/    /' "$details/verify.txt" >>"$GITHUB_STEP_SUMMARY"
	fi
	exit "$status"
fi

bin/solvebench bench $games ${solvers:+--impl "$solvers"} "$@" --counts "$counts" -o "$target" \
	--ladders "$details/ladders.txt" --json 3>&1 >"$details/bench.json" || status=$?
# Any other status means that nothing was written, and older files must not pass for this run's.
if [ "$status" -le 1 ]; then
	go run ./scripts/benchtables "$details" "$out"
fi
exit "$status"
