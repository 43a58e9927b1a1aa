#!/bin/sh
set -eu
unformatted=$(gofmt -l .)
if [ -n "$unformatted" ]; then
	printf 'Not formatted; run gofmt -w on:\n%s\n' "$unformatted" >&2
	exit 1
fi
staticcheck=$(go tool -modfile=scripts/lint/go.mod -n staticcheck)
go vet -tags long,tools ./...
"$staticcheck" -tags long,tools ./...
# Only the kernels have files that the assembly hides.
go vet -tags purego ./internal/kernel/...
"$staticcheck" -tags purego ./internal/kernel/...
GOARCH=arm64 go vet ./internal/kernel/simd
for module in $(find . -mindepth 2 -name go.mod ! -path './scripts/lint/*'); do
	(cd "$(dirname "$module")" && go vet ./... && "$staticcheck" ./...)
done
go tool -modfile=scripts/lint/go.mod actionlint -shellcheck= -pyflakes=
echo "lint: ok"
