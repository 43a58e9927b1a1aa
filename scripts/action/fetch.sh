#!/usr/bin/env bash
# Fetches what the checkout lacks of the base, or of the whole history. The step that measures has no
# token, so all that it will need is fetched here.
. "$(dirname "$0")/common.sh"

head=$(git rev-parse HEAD)
shallow() { [ "$(git rev-parse --is-shallow-repository)" = true ]; }
fetch() { remote_git fetch --quiet --no-tags --no-recurse-submodules "$@"; }

fetch_history() {
	if shallow; then fetch --unshallow origin "$head"; fi
	remote_git submodule --quiet foreach --recursive \
		'[ "$(git rev-parse --is-shallow-repository)" = false ] || git fetch --quiet --no-tags --unshallow origin HEAD "$sha1"'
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
	if shallow; then fetch --depth=100 origin "$base" "$head"; fi
	if shallow && ! is_deep_enough "$base"; then fetch --unshallow origin "$base" "$head"; fi
	require_the_change
	output base "$base"

	local fork
	fork=$(git merge-base "$base" "$head") || fail "The base $wanted has no commit in common with the checkout."
	if [ "$fork" = "$head" ]; then announce warning "The base $wanted holds every commit of the checkout, so no commit is being checked."; fi
	cd "$(git rev-parse --show-toplevel)"
	fetch_files "$fork"
}

# is_deep_enough BASE succeeds if a shallow clone must give the verdict of a full one. Where history is
# cut off, git may find the wrong fork, miss a trailer, or take an old commit of the base for a new one.
is_deep_enough() {
	git merge-base --is-ancestor "$1" "$head" &&
		[ -z "$(git rev-list --max-parents=0 "$1..$head")" ] &&
		[ -z "$(git rev-list --regexp-ignore-case --grep=Accept-Slowdown "$1..$head")" ]
}

# require_the_change refuses a checkout without the commit that the event is about. By default,
# pull_request_target, workflow_run and issue_comment check out the default branch.
require_the_change() {
	local change
	change=$(event '.pull_request.head.sha // .workflow_run.head_sha')
	if [ -n "$change" ] && ! git merge-base --is-ancestor "$change" "$head" 2>/dev/null ||
		{ [ -n "$(event .issue.pull_request)" ] && [ "$head" = "${GITHUB_SHA:-}" ]; }; then
		fail "The checkout lacks the change that this ${GITHUB_EVENT_NAME:-} event is about, so a pass would mean nothing. Use the event pull_request, which checks it out and keeps secrets from the code of a fork."
	fi
}

# fetch_files COMMIT gets what a copy of the commit takes, in the repository whose root is the current
# folder and in its submodules.
fetch_files() {
	fetch_sparse_files "$1"
	fetch_large_files "$1"
	local entry pinned path depth
	git ls-tree -r -d -z "$1" | while IFS= read -r -d '' entry; do
		path=${entry#*$'\t'}
		[[ $entry == 160000* && -e $path/.git ]] || continue
		pinned=${entry%%$'\t'*}
		pinned=${pinned##* }
		(
			cd "./$path"
			if shallow; then depth=--depth=1; fi
			git cat-file -e "$pinned" 2>/dev/null || fetch ${depth:+"$depth"} origin "$pinned" ||
				fail "The base's commit $pinned of the submodule $path could not be fetched."
			fetch_files "$pinned"
		) </dev/null
	done
}

# fetch_sparse_files COMMIT serves a partial clone, which a sparse checkout is. To check the commit out
# in a spare folder gets its missing files in one request, and only those within the sparse patterns.
fetch_sparse_files() {
	[ "$(git config remote.origin.promisor)" = true ] || return 0
	local spare
	spare=$(mktemp -d "$RUNNER_TEMP/base.XXXXXX")
	GIT_INDEX_FILE=$spare.index GIT_LFS_SKIP_SMUDGE=1 remote_git --work-tree="$spare" read-tree -m -u "$1"
	rm -rf "$spare" "$spare.index"
}

is_lfs_pointer() { [ -f "$1" ] && head -c 24 <"$1" | grep '^version https://git-lfs' >/dev/null; }

has_lfs_content() {
	local file
	while IFS= read -r -d '' file; do
		if [ -f "$file" ] && ! is_lfs_pointer "$file"; then return 0; fi
	done < <(git ls-files -z -- ':(attr:filter=lfs)')
	return 1
}

# fetch_large_files COMMIT downloads the old version of each changed file of Git LFS, unless the
# checkout does without that file's content, or without that of all.
fetch_large_files() {
	has_lfs_content || return 0
	local file
	git diff --no-renames --name-only --diff-filter=DM -z "$1" HEAD | while IFS= read -r -d '' file; do
		if [[ $(git check-attr filter -- "$file") == *': lfs' && $(git ls-files -t -- ":(literal)$file") != S* ]] &&
			! is_lfs_pointer "$file"; then
			remote_git cat-file blob "$1:$file" | GIT_LFS_SKIP_SMUDGE=0 remote_git lfs smudge -- "$file" >/dev/null ||
				fail "The base's version of $file could not be fetched from Git LFS."
		fi
	done
}

if [ "$MODE" = history ]; then fetch_history; else fetch_base; fi
