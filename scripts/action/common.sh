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

# configure_git KEY VALUE holds for this step and what it starts. Nothing is stored.
configure_git() {
	local count=${GIT_CONFIG_COUNT:-0}
	export "GIT_CONFIG_KEY_$count=$1" "GIT_CONFIG_VALUE_$count=$2" GIT_CONFIG_COUNT=$((count + 1))
}

configure_git core.longpaths true
# In a container job, the runner's user owns the workspace. actions/checkout trusts it in the same way.
if [ -n "${GITHUB_WORKSPACE:-}" ]; then configure_git safe.directory "$GITHUB_WORKSPACE"; fi

# remote_git is git with the token. The empty header drops any that the checkout stored, as GitHub
# refuses a request with two.
remote_git() (
	if [ -n "${INPUT_TOKEN:-}" ]; then
		local key="http.$GITHUB_SERVER_URL/.extraheader"
		configure_git "$key" ''
		configure_git "$key" "Authorization: basic $(printf 'x-access-token:%s' "$INPUT_TOKEN" | base64 | tr -d '\n')"
	fi
	GIT_TERMINAL_PROMPT=0 git "$@"
)

# history_git is git for the history's folder, whose repository is kept out of the uploaded files.
history_git() {
	(cd "$RESULTS/history" && remote_git --git-dir="$RESULTS.git" --work-tree=. \
		-c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' "$@")
}
