#!/usr/bin/env bash
# Fetches what a shallow clone lacks: the base back to where it meets HEAD, or the whole history.
. "$(dirname "$0")/common.sh"

head=$(git rev-parse HEAD)
shallow() { [ "$(git rev-parse --is-shallow-repository)" = true ]; }
fetch() { remote_git fetch --quiet --no-tags --no-recurse-submodules "$@"; }

fetch_history() {
	if shallow; then fetch --unshallow origin "$head"; fi
	git check-ref-format "refs/heads/$INPUT_HISTORY_BRANCH" || fail "history-branch is not the name of a branch: $INPUT_HISTORY_BRANCH"
	[ "refs/heads/$INPUT_HISTORY_BRANCH" != "$GITHUB_REF" ] || fail "history-branch must be a branch of its own, not the one that is measured."
	mkdir -p "$RESULTS/history"
	git init --quiet --bare "$RESULTS.git"
	history_git remote add origin "$(git remote get-url origin)"
	local found
	found=$(history_git ls-remote --heads origin "refs/heads/$INPUT_HISTORY_BRANCH")
	if [ -n "$found" ]; then
		history_git fetch --quiet --depth=1 origin "refs/heads/$INPUT_HISTORY_BRANCH"
		history_git reset --quiet --hard FETCH_HEAD
	fi
}

# base_of_event is the branch of a pull request, not the commit in its event: the checkout merges
# with the branch as it is now, and an older commit would blame this change for those of others.
base_of_event() {
	if [ -n "${GITHUB_BASE_REF:-}" ]; then
		echo "refs/heads/$GITHUB_BASE_REF"
	else
		event '(.merge_group.base_sha // (select(.forced | not) | .before | select(. != null and test("[^0]"))))'
	fi
}

fetch_base() {
	local wanted=${INPUT_BASE:-$(base_of_event)} base
	case $wanted in
	-* | *:* | *$'\n'*) fail "base is not a branch, a tag or a commit: $wanted" ;;
	'') # a new branch, or a run that was started by hand or on a schedule
		wanted=refs/heads/$(event .repository.default_branch)
		if [ "$wanted" = "$GITHUB_REF" ] || [ "$wanted" = refs/heads/ ]; then wanted=HEAD~; fi
		;;
	esac
	if [[ $wanted == HEAD[~^]* ]]; then
		if shallow; then fetch --depth=100 origin "$head"; fi
		base=$(git rev-parse --verify --quiet "$wanted^{commit}") || fail "There is no commit $wanted to compare with."
	else
		local depth=()
		if shallow; then depth=(--depth=1); fi
		fetch ${depth[@]+"${depth[@]}"} origin "${wanted#origin/}" || fail "The base $wanted could not be fetched. Name a branch, a tag or a full commit hash."
		base=$(git rev-parse 'FETCH_HEAD^{commit}')
	fi
	for deeper in --depth=100 --depth=2000 --unshallow; do
		if ! shallow || git merge-base "$base" "$head" >/dev/null; then break; fi
		fetch "$deeper" origin "$base" "$head"
	done
	output base "$base"
}

if [ "$MODE" = history ]; then fetch_history; else fetch_base; fi
