#!/usr/bin/env bash
# Builds solvebench from the action's own source. The installed Go downloads the version that
# go.mod asks for, for this command alone, so the user's Go and its settings stay as they are.
. "$(dirname "$0")/common.sh"

cd "$GITHUB_ACTION_PATH"
env -u GOOS -u GOARCH -u GOAMD64 -u GOEXPERIMENT -u GOROOT GOTOOLCHAIN=auto GOWORK=off GOFLAGS=-mod=readonly CGO_ENABLED=0 \
	go build -buildvcs=false -o "$BIN/" ./cmd/solvebench ||
	fail "solvebench could not be built. It needs Go 1.21 or later, and the network to fetch the Go and the modules that it uses."
