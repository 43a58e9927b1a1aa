# shellcheck shell=bash
# What the steps of the action share. They keep to bash 3.2, which is the one on macOS.
set -euo pipefail

output() { printf '%s=%s\n' "$1" "$2" >>"$GITHUB_OUTPUT"; }

# event FILTER prints a field of the event that started the workflow, or nothing.
event() { jq -r "$1 // empty" "$GITHUB_EVENT_PATH" | tr -d '\r'; }

# announce LEVEL TEXT shows the text on the run's page. Line ends are escaped, so it stays one command.
announce() {
	local text=${2//%/%25}
	text=${text//$'\r'/%0D}
	printf '::%s title=solvebench::%s\n' "$1" "${text//$'\n'/%0A}"
}

fail() {
	announce error "$1"
	exit 2
}

# remote_git is git with the token, which it passes in the environment so that nothing is stored.
# The empty header drops any that the checkout stored, as GitHub refuses a request with two.
remote_git() (
	if [ -n "${INPUT_TOKEN:-}" ]; then
		local key="http.$GITHUB_SERVER_URL/.extraheader"
		GIT_CONFIG_VALUE_1="Authorization: basic $(printf 'x-access-token:%s' "$INPUT_TOKEN" | base64 | tr -d '\n')"
		export GIT_CONFIG_COUNT=2 GIT_CONFIG_KEY_0=$key GIT_CONFIG_VALUE_0='' GIT_CONFIG_KEY_1=$key GIT_CONFIG_VALUE_1
	fi
	GIT_TERMINAL_PROMPT=0 git "$@"
)

# history_git is git for the history's folder, whose repository is kept out of the uploaded files.
history_git() {
	(cd "$RESULTS/history" && remote_git --git-dir="$RESULTS.git" --work-tree=. \
		-c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' "$@")
}
