#!/bin/sh
# Usage: [SETTING=VALUE...] cmd/trainer/recipes/chess.sh FOLDER
#
# Remakes the chess network as FOLDER/final.nnue. The same command goes on after a stop.
#
#   STOCKFISH15  Stockfish 15 or 15.1, the first teacher (default: stockfish)
#   STOCKFISH19  Stockfish 19, the second teacher (default: stockfish19)
#   BOOKS        a folder with endgames.epd, three-moves.epd and unbalanced.epd
#                (default: none, and games start from random openings)
#   SCALE        multiplies every count (default: 1). 0.000001 tries every step in minutes.

# shellcheck source=cmd/trainer/recipes/common.sh
. "$(dirname "$0")/common.sh"

# teacher FILE PROGRAM has Stockfish write out its network.
teacher() {
	[ ! -s "$work/$1" ] || return 0
	program=$(command -v "$2") || { echo "cannot find the teacher $2: see $0 --help" >&2 && exit 2; }
	program=$(cd "$(dirname "$program")" && pwd)/$(basename "$program")
	(cd "$work" && echo "export_net draft.nnue" | "$program" && mv draft.nnue "$1")
}

# label DATA POSITIONS SEED [FLAG...] gives the books shares of 1, 3 and 3 of the games.
label() {
	data=$1 positions=$(scaled "$2" 100) seed=$3
	shift 3
	for book in ${books:+$shares}; do
		set -- "$@" --book "$books/$book.epd"
	done
	step label --teacher "$network" --data "$data" --positions "$positions" --seed "$seed" --keep "$keep" "$@"
}

# guide NAME builds a network into the trainer, so that it plays the games from here on.
guide() {
	printf '{"Replace": {"eval/nnue/default.nnue": "%s"}}\n' "$(printf %s "$work/$1.nnue" | sed 's/["\\]/\\&/g')" >overlay.json
	build -overlay "$work/overlay.json"
}

books=${BOOKS:+$(cd "$BOOKS" && pwd)}
shares="endgames three-moves three-moves three-moves unbalanced unbalanced unbalanced"
keep=1
teacher 15.nnue "${STOCKFISH15:-stockfish}"
teacher 19.nnue "${STOCKFISH19:-stockfish19}"
build
cd "$work"

# A wide network that sees only the pieces, which is quick to train.
network=15.nnue
label a 576M 1
label b 240M 3
label c 408M 4
train a 650M --data a
train b 300M --data b --from a.nnue --rate 0.0003
train c 404M --data c --from b.nnue --rate 0.0004

# Its better half, with threats.
label d 136M 11
label e 80M 12
label e 72M 13 --tries 2
train d 132M --data d --from c.nnue --width 384 --inputs chess-threats --rate 0.0008
train e 152M --data e --from d.nnue --rate 0.0005

# The stronger teacher.
network=19.nnue
label f 8M 21 --tries 2
label f 148M 23 --tries 1
train f 188M --data f --from e.nnue --rate 0.0007
label g 112M 24 --tries 1
train g 108M --data g --from f.nnue --rate 0.0005
label h 228M 25 --tries 1
train h 336M --data h --data g --from g.nnue --rate 0.0005

# Layer stacks, and more king buckets.
label i 568M 32 --tries 1
train i 720M --data i --from h.nnue --layers --zones 16 --rate 0.0006

# Sounder games, and more endings.
label j 36M 33 --tries 1
shares="$shares endgames"
label k 192M 34 --tries 5
train k 400M --data k --data j --from i.nnue --rate 0.0005

# With that network playing the games: a long stage, and one gentle pass over fresh ones.
guide k
label l 380M 35 --tries 5
label m 168M 36 --tries 5
train l 800M --data l --from k.nnue --rate 0.0005
train m 164M --data m --from l.nnue --rate 0.00012

# One pass over many more games, with half as many positions from each.
guide m
keep=0.5
label n 648M 42 --tries 5
train n 540M --data n --from m.nnue --rate 0.00025
finish n
