#!/bin/sh
# Plays the bot without each of its strategies in turn, and sets each run against
# the whole bot. The arguments go to "bench run":
#
#   scripts/ablate.sh official crowd --nodes 3000000
set -eu

strategies="greedy astar harvest planner beam novelty"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
go -C "$(dirname "$0")/.." build -o "$work/bench" ./cmd/bench

"$work/bench" run --results "$work" --name whole "$@" >/dev/null
for without in ${strategies#greedy }; do # it always plays beside A*
	others=$(echo "$strategies" | tr ' ' '\n' | grep -vx "$without" | paste -s -d, -)
	"$work/bench" run --results "$work" --name "no-$without" --strategy "$others" "$@" >/dev/null
	printf '\nWithout %s:\n' "$without"
	"$work/bench" compare --results "$work" --fail-on none whole "no-$without" | grep -E '^(all paired|Mean relative|Verdict)'
done
