#!/usr/bin/env bash
# Usage: test.sh GO-TEST-ARGUMENTS...
# Like go test, but also says which tests were skipped for a missing tool, which takes -v to see.
set -euo pipefail
# The lint target runs all of vet; repeating a part of it here would slow a first run.
go test -v -vet=off "$@" | awk '
	# Each line is held with the name of its test, and printed unless that test passes.
	function release(i) {
		for (i = 0; i < count; i++) if (!(owner[i] in passed)) print held[i]
		count = 0; test = ""; split("", passed)
	}
	BEGIN { count = 0 }
	/^(ok|FAIL)[ \t]+[^ \t]+[ \t]/ { if ($1 == "ok") count = 0; release(); print; fflush(); next }
	/^ +[a-z_]+\.go:[0-9]+: skipped:/ { sub(/^.*skipped:/, "skipped:"); if (!seen[$0]++) print; next }
	/^=== / { test = $3; next }
	/^ *--- (PASS|SKIP)/ { passed[$3]; test = ""; next }
	/^(--- FAIL|panic: |fatal error: )/ { test = "" }
	/^(\?|PASS$)/ { next }
	{ owner[count] = test; held[count++] = $0 }
	END { release() }
'
