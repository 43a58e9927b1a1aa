#!/usr/bin/env bash
# Usage: test.sh GO-TEST-ARGUMENTS...
# Like go test, but also says which tests were skipped for a missing tool, which takes -v to see.
set -euo pipefail
# The lint target runs all of vet; repeating a part of it here would slow a first run.
go test -v -vet=off "$@" | awk '
	/^(ok|FAIL)[ \t]+[^ \t]+[ \t]/ { if ($1 == "FAIL") printf "%s", held; held = ""; print; fflush(); next }
	/^ +[a-z_]+\.go:[0-9]+: skipped:/ { sub(/^.*skipped:/, "skipped:"); if (!seen[$0]++) print; next }
	/^(=== |\?|PASS$)|^ *--- (PASS|SKIP)/ { next }
	{ held = held $0 "\n" }
	END { printf "%s", held }
'
