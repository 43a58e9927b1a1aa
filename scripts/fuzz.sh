#!/bin/sh
# Usage: fuzz.sh FUZZTIME
# Go fuzzes one target in a run, so this runs each in turn. A finding lands in fuzz/testdata.
set -eu
listing=$(go test -list '^Fuzz' ./fuzz)
for target in $(echo "$listing" | grep '^Fuzz'); do
	echo "$target"
	go test -run '^$' -fuzz "^$target\$" -fuzztime "$1" -fuzzminimizetime 100x ./fuzz
done
