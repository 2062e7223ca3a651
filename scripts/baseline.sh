#!/bin/sh
# Holds the bot to results/baseline.jsonl, a run under a node budget. Such a run
# repeats exactly on any machine, so a single point of difference is a change.
#
#   scripts/baseline.sh check   fail unless every case has its stored score
#   scripts/baseline.sh renew   replace the baseline with today's scores
set -eu
cd "$(dirname "$0")/.."

nodes=100000
seeds=2
baseline=results/baseline.jsonl

# The embedded maps, then large mines: plain, bearded, flooded with every rule, and one of each shape.
measure() {
	"$work/bench" run --nodes "$nodes" --seeds "$seeds" --results "$work" --name current embedded \
		rocky-120x90-103 ragged-200x140-3 \
		ragged-beard-80x130-2 ragged-beard-200x140-3 \
		flood-100x140-109 ragged-flood-200x140-3 \
		mixed-140x90-111 \
		rooms-70x50-1 islands-90x24-1 vaults-60x50-1 dives-70x30-1 sparse-81x61-1 tight-70x60-1 scatter-60x60-1 >/dev/null
}

# scores prints the start of each case's line: its map, content hash, seed, score and outcome.
scores() { sed 1d "$1" | cut -d, -f1-5; }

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
go build -pgo=off -o "$work/bench" ./cmd/bench
measure

if [ "$1" = renew ]; then
	# The comparison is for the commit message; a renewal may well be worse.
	"$work/bench" compare "$baseline" "$work/current.jsonl" || true
	sed '1s/"name":"current"/"name":"baseline"/' "$work/current.jsonl" >"$baseline"
	echo "Renewed $baseline"
	exit
fi

scores "$baseline" >"$work/stored"
scores "$work/current.jsonl" >"$work/played"
if ! diff "$work/stored" "$work/played"; then
	echo "The bot no longer plays as in $baseline (<). If that is meant, run scripts/baseline.sh renew." >&2
	exit 1
fi
echo "All $(wc -l <"$work/played" | tr -d ' ') cases score as in $baseline"
