#!/bin/sh
# The tests that `make test` has no time for.
set -eu
echo "The portable code"
scripts/test.sh -short -tags purego ./impl/... ./internal/kernel/sweep ./internal/kernel/strips ./internal/kernel/avx2 ./internal/teach/lessons
echo "The race detector"
scripts/test.sh -short -race ./impl/caniwin ./impl/predictwinner ./internal/kernel/sweep ./internal/kernel/strips ./internal/teach/lessons
scripts/test.sh -short -race -run 'TestEverySolverIsRight/(can-i-win|predict)' ./impl/catalog
echo "Every language and game of the judge"
# Only the packages with such tests, as each of the others would link a binary to run nothing.
packages=$(grep -rl --include='*_test.go' '^func Test[[:alnum:]_]*Tools' ./internal | xargs dirname | sort -u)
scripts/test.sh -tags tools -run Tools $packages
