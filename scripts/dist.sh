#!/bin/sh
# Usage: dist.sh VERSION
set -eu
for platform in linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64; do
	os=${platform%/*} arch=${platform#*/}
	binary=dist/solvebench-$os-$arch$(GOOS=$os go env GOEXE)
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -o "$binary" \
		-ldflags "-s -w -X 'example.com/solvebench/internal/cli.version=$1'" ./cmd/solvebench
	echo "$binary"
done
