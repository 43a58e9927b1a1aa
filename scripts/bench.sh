#!/bin/sh
# Usage: bench.sh OUT BASELINE COMMAND...
# Runs a bench command, and prints the benchstat tables even if its check of the counts then fails.
set -eu
out=$1 baseline=$2
shift 2
if [ "$out" = "$baseline" ] || [ "$out" -ef "$baseline" ]; then
	echo "Only make baseline writes $baseline; choose another OUT." >&2
	exit 2
fi
status=0
"$@" -o "$out" || status=$?
# Any other status means that no file was written, and an older one must not pass for this run's.
if [ "$status" -le 1 ]; then
	go run ./scripts/benchtables "$out"
	echo "The raw results are in $out."
fi
if [ "$status" -eq 1 ]; then
	echo "A check failed; see above the tables. If it is an intended rise in states, run make accept-counts." >&2
fi
exit "$status"
