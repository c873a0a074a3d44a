# What the recipes share. It builds the trainer, and enters the folder to work in.
set -eu
trap 'echo "stopped: the same command goes on from here" >&2; exit 1' INT TERM

if [ $# -ne 1 ] || [ "${1#-}" != "$1" ]; then
	sed -n '2,/^$/s/^# \{0,1\}//p' "$0" >&2
	exit 2
fi
SCALE=${SCALE:-1}
if ! awk -v scale="$SCALE" 'BEGIN { exit !(scale == scale + 0 && scale > 0) }'; then
	echo "SCALE is $SCALE, and must be a number above 0" >&2
	exit 2
fi
source=$(cd "$(dirname "$0")/../../.." && pwd)
recipe="$(basename "$0") at SCALE=$SCALE"
mkdir -p "$1"
work=$(cd "$1" && pwd)
if [ -n "$(ls -A "$work")" ] && [ "$(cat "$work/recipe" 2>/dev/null)" != "$recipe" ]; then
	echo "$1 holds something other than a run of $recipe: choose a new folder" >&2
	exit 2
fi
echo "$recipe" >"$work/recipe"

# build [FLAG...]
build() { (cd "$source" && go build "$@" -o "$work/trainer" ./cmd/trainer); }

# scaled COUNT LEAST, where COUNT may end in M for millions.
scaled() {
	awk -v count="$1" -v least="$2" -v scale="$SCALE" \
		'BEGIN { n = count * (count ~ /M$/ ? 1e6 : 1) * scale; printf "%.0f", (n < least ? least : n) }'
}

# step COMMAND [FLAG...] runs the trainer, unless it has finished that very line before.
step() {
	if ! grep -qsxF -- "$*" "$work/finished"; then
		echo "== trainer $*"
		./trainer "$@"
		echo "$*" >>"$work/finished"
	fi
}

# train NAME SAMPLES [FLAG...]
train() {
	name=$1 samples=$(scaled "$2" 1)
	shift 2
	step train --out "$name.nnue" --samples "$samples" "$@"
}

# finish NAME. No stage is itself called final: once a recipe had grown, that stage
# would go on from the checkpoint of the former last one. A former result is kept.
finish() {
	cp "$1.nnue" final.nnue.part
	if [ -e final.nnue ] && ! cmp -s final.nnue final.nnue.part; then
		former=former-$(cksum <final.nnue | cut -d ' ' -f 1).nnue
		mv final.nnue "$former"
		echo "the former final.nnue is now $work/$former"
	fi
	mv final.nnue.part final.nnue
	echo "made $work/final.nnue"
}
