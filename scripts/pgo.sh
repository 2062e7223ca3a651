#!/bin/sh
# Renews cmd/bot/default.pgo, the CPU profile that "go build" optimises the bot
# with, and its copy for the bench. It plays generated maps only.
set -eu
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go test ./search -run '^$' -bench Workload -benchtime 1x -trimpath -botprofile "$work/profile"
cp "$work/profile" cmd/bot/default.pgo
cp "$work/profile" cmd/bench/default.pgo
