#!/usr/bin/env bash
# Keeps one comment on the pull request up to date with the summary. It never fails the job: the
# token of a fork may not write, and the verdict stands without a comment.
. "$(dirname "$0")/common.sh"

number=$(event .pull_request.number)
[ -n "$number" ] || exit 0
marker="<!-- solvebench:$NAME -->"
issues=$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# api METHOD URL [CURL ARGUMENTS] leaves the answer in $work/answer, or ends this step.
api() {
	local code
	# The token goes in on stdin, where other processes cannot see it.
	code=$(printf 'Authorization: Bearer %s\n' "$INPUT_TOKEN" | curl --silent --show-error --max-time 30 --header @- \
		--header 'Accept: application/vnd.github+json' --output "$work/answer" --write-out '%{http_code}' --request "$@") || true
	case $code in
	2??) return ;;
	401 | 403 | 404) announce notice "No comment was written, as the token may not write to this pull request (HTTP $code). That is usual for a fork; otherwise grant pull-requests: write. The job summary has the report." ;;
	*) announce warning "No comment was written, as the request failed (HTTP $code). The job summary has the report." ;;
	esac
	exit 0
}

id=
for ((page = 1; ; page++)); do
	api GET "$issues/$number/comments?per_page=100&page=$page"
	id=$(jq -r --arg marker "$marker" 'first(.[] | select(.body // "" | startswith($marker)) | .id)' "$work/answer" | tr -d '\r')
	if [ -n "$id" ] || jq -e 'length < 100' "$work/answer" >/dev/null; then break; fi
done

# GitHub refuses a comment of more than 65,536 characters.
jq --raw-input --slurp --arg marker "$marker" --arg run "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID" '
	(if length > 60000 then .[:60000] | split("\n")[:-1] | join("\n") + "\n\nThe report is cut short here." else . end) as $report
	| {body: "\($marker)\n\($report)\n\n[The whole report and its files](\($run))"}' "$RESULTS/summary.md" >"$work/body"
if [ -n "$id" ]; then request=(PATCH "$issues/comments/$id"); else request=(POST "$issues/$number/comments"); fi
api "${request[@]}" --header 'Content-Type: application/json' --data-binary "@$work/body"
