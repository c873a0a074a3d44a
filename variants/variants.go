package variants

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/search"
)

// Variant is one game that the engine plays.
type Variant struct {
	// Name is the variant's usual name, the same as Rules.Name.
	Name string
	// Rules holds the facts of the game, which must not be modified.
	Rules *position.Rules

	// aliases are other names in use, in lower case and without separators.
	aliases []string
	parse   func(fen string) (position.Position, []string, error)
	setup   func() search.Setup
	// shuffle draws the FEN of a start. It is nil if the game has only one.
	shuffle func(random *rand.Rand) string
	// load reads an evaluator from a file. It is nil if the game has no such files.
	load func(path string) (func() eval.Evaluator, error)
}

func registry() []*Variant {
	return []*Variant{
		chess(false, "standard", "normal", "orthodox", "fromposition"),
		chess(true, "fischerandom", "fischerrandom", "frc", "960"),
		mobiusChess(),
	}
}

// Names returns the name of every variant, chess first.
func Names() []string {
	var names []string
	for _, v := range registry() {
		names = append(names, v.Name)
	}
	return names
}

// Lookup finds a variant by its name or a common alias, such as "standard" or
// "Fischer Random". Letter case, spaces and hyphens do not matter.
func Lookup(name string) (*Variant, error) {
	key := strings.NewReplacer(" ", "", "-", "", "_", "").Replace(strings.ToLower(name))
	for _, v := range registry() {
		if key == v.Name || slices.Contains(v.aliases, key) {
			return v, nil
		}
	}
	return nil, fmt.Errorf("unknown variant %q: the variants are %s", name, strings.Join(Names(), ", "))
}

// Parse sets up a position from a FEN. The notes tell what was dropped or repaired.
func (v *Variant) Parse(fen string) (pos position.Position, notes []string, err error) {
	if pos, notes, err = v.parse(fen); err != nil {
		return nil, nil, err // a nil board in an interface would not be nil
	}
	return pos, notes, nil
}

// Start returns the usual starting position.
func (v *Variant) Start() position.Position {
	pos, _, _ := v.parse(v.Rules.StartFEN)
	return pos
}

// RandomStart returns one of the game's starting positions: the usual one, unless
// the game shuffles its pieces.
func (v *Variant) RandomStart(random *rand.Rand) position.Position {
	if v.shuffle == nil {
		return v.Start()
	}
	pos, _, _ := v.parse(v.shuffle(random))
	return pos
}

// Setup returns what search.New needs to play the game with its built-in evaluator.
func (v *Variant) Setup() search.Setup { return v.setup() }

// LoadEvaluator reads a network, and returns a value for Setup.NewEvaluator. An
// empty path gives the built-in evaluator.
func (v *Variant) LoadEvaluator(path string) (func() eval.Evaluator, error) {
	switch {
	case path == "":
		return v.setup().NewEvaluator, nil
	case v.load == nil:
		return nil, fmt.Errorf("cannot load %s: %s uses no network file", path, v.Name)
	}
	return v.load(path)
}

// SetUp returns a position of the named variant, and so serves as a pgn.Setup. An
// empty name means chess, or Chess960 if the FEN's castling rights show it, and
// an empty FEN the usual start.
func SetUp(name, fen string) (position.Position, error) {
	v, err := Lookup(cmp.Or(name, Names()[0]))
	if err != nil {
		return nil, err
	}
	pos, notes, err := v.Parse(cmp.Or(fen, v.Rules.StartFEN))
	if name == "" && len(notes) > 0 {
		// A careless KQkq can fit Chess960 by chance, but hardly at the first move.
		shuffled, notes, err := chess(true).Parse(fen)
		if err == nil && len(notes) == 0 && (pos.State().Ply == 0 && pos.State().Pieces == 32 || strings.Trim(strings.Fields(fen)[2], "KQkq-") != "") {
			return shuffled, nil
		}
	}
	return pos, err
}

// NewEngine returns an engine for the named variant, with its built-in evaluator,
// settings and tables. Close it to give its memory back at once.
func NewEngine(name string) (*search.Engine, error) {
	v, err := Lookup(name)
	if err != nil {
		return nil, err
	}
	return search.New(v.Setup()), nil
}
