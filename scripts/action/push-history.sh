#!/usr/bin/env bash
# Commits the history's folder to its branch. Each commit's entry is a file of its own, so what
# another job pushed meanwhile is kept by laying our new files over its tree.
. "$(dirname "$0")/common.sh"

branch=refs/heads/$INPUT_HISTORY_BRANCH
measured=$(git rev-parse --short HEAD)
for _ in 1 2 3 4 5; do
	history_git add --force --ignore-removal .
	if history_git diff --cached --quiet; then exit 0; fi
	history_git commit --quiet --message "Add results up to $measured"
	if history_git push --quiet origin "HEAD:$branch"; then exit 0; fi
	history_git fetch --quiet --depth=1 origin "$branch" || break
	history_git reset --quiet --mixed FETCH_HEAD
done
fail "The history could not be pushed to $INPUT_HISTORY_BRANCH. The job needs the permission contents: write. The uploaded files hold the new entries."
