#!/bin/sh
# The tests that `make test` has no time for.
set -eu
echo "The portable code"
scripts/test.sh -short -tags purego ./impl/...
echo "The race detector"
scripts/test.sh -short -race ./impl/caniwin ./impl/predictwinner ./impl/caniwin/internal/sweep ./impl/predictwinner/internal/strips ./impl/caniwin/internal/layers
scripts/test.sh -short -race -run 'TestEverySolverIsRight/(can-i-win|predict)' ./impl/catalog
if command -v qemu-aarch64-static >/dev/null || [ -n "${SOLVEBENCH_REQUIRE_TOOLS:-}" ]; then
	echo "The NEON kernels, under emulation"
	GOARCH=arm64 scripts/test.sh -short -exec qemu-aarch64-static ./impl/caniwin/internal/sweep ./impl/predictwinner/internal/strips
else
	echo "skipped: the NEON kernels, as qemu-aarch64-static is not installed"
fi
echo "The slow tests, with real compilers, browsers and timing"
# Only the packages with such tests, as each of the others would link a binary to run nothing.
packages=$(grep -rl --include='*_test.go' --exclude-dir=testdata '^func Test[[:alnum:]_]*Tools' . | xargs dirname | sort -u)
scripts/test.sh -tags tools -timeout 20m -run Tools $packages
