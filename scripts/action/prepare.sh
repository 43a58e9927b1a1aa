#!/usr/bin/env bash
# Chooses the job, the folders and the key under which the build of solvebench is cached.
. "$(dirname "$0")/common.sh"

if ! problem=$(git rev-parse --verify HEAD 2>&1); then
	fail "git finds no checkout that it can use here. Is actions/checkout before this step? git says: $problem"
fi
if git config --get-regexp '^http\..*extraheader$' >/dev/null; then
	announce warning "The checkout has stored the job's token where a benchmark can read it. Give actions/checkout 'persist-credentials: false'."
fi

name=$(printf %s "$INPUT_NAME${INPUT_SHARD:+-$INPUT_SHARD}" | tr -c 'A-Za-z0-9._-' -)
results=$RUNNER_TEMP/solvebench/results-$name
rm -rf "$results" "$results.git"
mkdir -p "$results"
output name "$name"
output results "$results"
output bin "$RUNNER_TEMP/solvebench/bin"

# An action is unpacked without its repository, and its tag may move, so the key is made from its files.
# The paths are relative, as git for Windows does not know those of its bash.
source=$(cd "$GITHUB_ACTION_PATH" &&
	find go.mod go.sum ./*.go bench cmd fuzz impl internal results verify -path results/local -prune -o -type f -print0 |
	LC_ALL=C sort -z | xargs -0 -n 200 git hash-object --no-filters -- | git hash-object --stdin)
output cache-key "solvebench-$RUNNER_OS-$RUNNER_ARCH-$source"

if command -v go >/dev/null; then output has-go true; else output has-go false; fi

if [ -n "$INPUT_HISTORY_BRANCH" ] && [ "$GITHUB_REF" = "refs/heads/$(event .repository.default_branch)" ] &&
	[ -z "$(event .pull_request.number)" ]; then
	[ -z "$INPUT_SHARD" ] || fail "A history cannot be kept in shards. Give it a job of its own."
	output mode history
else
	output mode gate
fi
