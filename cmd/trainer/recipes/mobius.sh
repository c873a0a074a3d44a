#!/bin/sh
# Usage: [SCALE=N] cmd/trainer/recipes/mobius.sh FOLDER
#
# Remakes the Möbius network as FOLDER/final.nnue. The same command goes on after a stop.
#
#   SCALE  multiplies every count (default: 1). 0.001 tries every step in a minute.

# shellcheck source=cmd/trainer/recipes/common.sh
. "$(dirname "$0")/common.sh"

# play NAME FIRST_SEED LAST_SEED GAMES [FLAG...] writes a file for each seed, so that a
# stop costs little. One that was cut short is played again.
play() {
	name=$1 seed=$2 last=$3 games=$(scaled "$4" 2)
	shift 4
	while [ "$seed" -le "$last" ]; do
		step mobius-play --force --out "$name-$seed.games" --games "$games" --seed "$seed" "$@"
		seed=$((seed + 1))
	done
}

# label DATA FILES [FLAG...], where FILES is a list of patterns.
label() {
	data=$1 files=$2
	shift 2
	for file in $files; do
		set -- "$@" --games "$file"
	done
	step mobius-label --data "$data" "$@"
}

build
cd "$work"
cp "$source/cmd/trainer/stages/mobius-terms.bin" terms.bin

# Copy the terms, and learn from their games.
play r0 101 108 500 --weights terms.bin --nodes 400
label copied 'r0-1*.games' --teacher terms.bin
label won 'r0-10[123].games' --teacher terms.bin --least 1200
label searched 'r0-1*.games'
train copy 8M --data copied --inputs mobius-facts --zones 1 --width 128 --rate 0.005
train r0 1.5M --data searched --from copy.nnue --rate 0.0007

# Two rounds of cheaper games. Each network starts again from the copy.
play r0 201 201 3000 --weights terms.bin --nodes 120 --plies 60
play r0 202 202 910 --weights terms.bin --nodes 120 --plies 60
play r1 301 309 1500 --weights r0.nnue --nodes 80 --plies 60
label searched 'r0-2*.games r1-*.games'
train r1 4M --data searched --data won --from copy.nnue

play r2 401 409 1500 --weights r1.nnue --nodes 80 --plies 60
play r2-odds 1 1 1243 --weights r1.nnue --nodes 150 --odds
label searched 'r2-*.games'
train r2 8M --data searched --data won --from copy.nnue

# Two rounds of dearer games, on which the network is refined. That of a mere trial is
# too weak to give any lopsided score.
lopsided=$(awk -v scale="$SCALE" 'BEGIN { print (scale < 0.1 ? 0 : 1200) }')
play r3 501 527 1000 --weights r2.nnue --nodes 150 --plies 60
play r3-odds 2 2 1500 --weights r2.nnue --nodes 150 --odds
label won2 'r3-50[12].games' --teacher r2.nnue --least "$lopsided"
label dearer 'r3-*.games'
train r3 5M --data dearer --data won2 --from r2.nnue --rate 0.002

play r4 601 617 1500 --weights r3.nnue --nodes 120 --plies 40
label dearer 'r4-*.games'
train r4 6M --data dearer --data won2 --from r3.nnue

# latest COUNT ROUND gives the flags for the data of so many rounds up to that one.
latest() {
	awk -v count="$1" -v round="$2" \
		'BEGIN { for (r = round; r > round - count && r >= 5; r--) printf " --data round%d", r }'
}

# Lopsided positions for all later rounds, from the first games of the next.
play r5 701 701 4000 --weights r4.nnue --nodes 150 --plies 60
label won3 r5-701.games --teacher r4.nnue --least "$lopsided"

# Rounds in which each network learns from the games of the last few.
for round in 5 6 7 8 9 10 11 12 13 14 15; do
	best=r$((round - 1)).nnue
	play "r$round" $((round * 100 + 201)) $((round * 100 + 203)) 4000 \
		--weights "$best" --nodes $((round <= 10 ? 150 : 250)) --plies 60
	label "round$round" "r$round-*.games"
	# shellcheck disable=SC2046 # the flags are separate words
	train "r$round" $((round < 10 ? 2 * round - 7 : 12))M $(latest 6 "$round") --data won3 --from "$best" --rate 0.0008
done
# shellcheck disable=SC2046
train r15-gentle 12M $(latest 9 15) --data won3 --from r15.nnue --rate 0.0004
finish r15-gentle
