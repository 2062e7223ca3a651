#!/bin/sh
# Holds the bot to results/baseline.jsonl, a node-budget run of the embedded set.
#
#   scripts/baseline.sh check   fail if "bench compare" calls the bot worse
#   scripts/baseline.sh renew   replace the baseline with today's scores
set -eu
cd "$(dirname "$0")/.."

nodes=100000
seeds=3
baseline=results/baseline.jsonl

case "${1:-}" in
check | renew) ;;
*)
	echo "usage: $0 check|renew" >&2
	exit 2
	;;
esac

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
go build -o "$work/bench" ./cmd/bench

measure() {
	"$work/bench" run embedded --nodes "$nodes" --seeds "$seeds" --results "$work" --name "$1" >/dev/null
}

if [ "$1" = check ]; then
	measure current
	"$work/bench" compare "$baseline" "$work/current.jsonl"
	exit
fi

measure baseline
# The comparison is for the commit message; a renewal may well be worse.
if [ -f "$baseline" ]; then
	"$work/bench" compare "$baseline" "$work/baseline.jsonl" || true
fi
cp "$work/baseline.jsonl" "$baseline"
echo "Renewed $baseline"
