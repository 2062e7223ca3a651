#!/bin/sh
# Shows that tuning works. It spoils eight of the beam's weights, tunes all of
# the beam's weights from there, and measures how much of the lost score comes
# back on 60 maps that the study never saw. It fails below 90%.
#
#   scripts/recover.sh                    a study of 5 minutes
#   scripts/recover.sh --generations 20   a study that repeats exactly
#
# Arguments go to bench tune in place of the time. To keep the files, set WORK to
# a new folder. To use a bench that is already built, set BENCH.
set -eu
cd "$(dirname "$0")/.."
[ $# -gt 0 ] || set -- --budget 5m

goal=90
spoilt='{"reward": 0, "lost": 0, "no_win": 0, "exit": 400, "rock_toll": 20, "jitter": 200, "width": 1500, "patience": 10}'
params=reward,lost,no_win,exit,threat,unbroken,razor,beard,imitation,rock_toll,jitter
params=$params,width,cell_share,variants,revisits,fresh,elitism,plain,errands,episode,patience

if [ -z "${WORK:-}" ]; then
	WORK=$(mktemp -d)
	trap 'rm -rf "$WORK"' EXIT
	trap 'exit 130' INT TERM
fi
mkdir -p "$WORK"
WORK=$(cd "$WORK" && pwd)
if [ -z "${BENCH:-}" ]; then
	BENCH=$WORK/bench
	go build -o "$BENCH" ./cmd/bench
fi
cd "$WORK"

# beam runs a command of the bench with the bot that is being tuned.
beam() { "$BENCH" "$@" --strategy beam --nodes 20000; }

# total plays the unseen maps with the weights in NAME.json, and prints the sum of the scores.
total() {
	beam run unseen --seeds 2 --weights "$1.json" --name "$1" >/dev/null
	sed -n '2,$s/.*,"score":\(-\{0,1\}[0-9]*\),.*/\1/p' "results/$1.jsonl" | awk '{ sum += $1 } END { print sum }'
}

echo '{}' >default.json
echo "$spoilt" >spoilt.json
for family in earth rocky maze caves flood mixed; do
	for size in 14x12 19x13 25x17 30x20 35x23; do
		"$BENCH" maps gen "$family" --size "$size" --seed 1001 --count 2 --out unseen >/dev/null
	done
done

# This run only gives each map the best known score by which the study divides.
"$BENCH" run generated --nodes 100000 --name reference >/dev/null
beam tune generated --weights spoilt.json --params "$params" --name recover --out tuned.json "$@"

default=$(total default)
spoilt=$(total spoilt)
tuned=$(total tuned)
recovered=$((100 * (tuned - spoilt) / (default - spoilt)))
echo
echo "Total score on the unseen maps: default $default, spoilt $spoilt, tuned $tuned."
echo "Tuning recovered $recovered% of the loss."
[ "$recovered" -ge "$goal" ]
