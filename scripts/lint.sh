#!/bin/sh
set -eu
# results/local may hold the copy of the tree that make baseline saves.
unformatted=$(find . -path ./results/local -prune -o -name '*.go' -type f -exec gofmt -l {} +)
if [ -n "$unformatted" ]; then
	printf 'Not formatted; run gofmt -w on:\n%s\n' "$unformatted" >&2
	exit 1
fi
staticcheck=$(go tool -modfile=scripts/lint/go.mod -n staticcheck)
go vet -tags long,tools ./...
"$staticcheck" -tags long,tools ./...
# Only the kernels have files that the assembly hides.
go vet -tags purego ./impl/...
"$staticcheck" -tags purego ./impl/...
GOARCH=arm64 go vet ./impl/internal/simd
for module in $(find . -mindepth 2 -name go.mod ! -path './scripts/lint/*' ! -path './results/local/*'); do
	(cd "$(dirname "$module")" && go vet ./... && "$staticcheck" ./...)
done
go tool -modfile=scripts/lint/go.mod actionlint -shellcheck= -pyflakes=
echo "lint: ok"
