package search

import (
	"fmt"
	"reflect"
	"strings"
)

// Params holds the search's margins and weights. Each tag gives the default,
// the least and the greatest value. Margins are in the unit of eval.Scale,
// exchange thresholds in that of Rules.Values, and reductions in 1024ths of a
// ply. The tagged fields come and go with the heuristics that they tune.
type Params struct {
	// UnitsPerPawn is the score that is shown as 100 centipawns.
	UnitsPerPawn int

	AspirationDepth  int `tune:"4,1,255"`
	AspirationWindow int `tune:"14,4,60"`
	AspirationGrowth int `tune:"40,15,120"` // percent per failure

	PawnCorrection    int `tune:"48,0,128"` // weights, in 8192ths
	NonPawnCorrection int `tune:"42,0,128"`
	MoveCorrection    int `tune:"40,0,128"`

	HindsightDeepen  int `tune:"2800,1024,16384"` // the reduction that may be undone
	HindsightShorten int `tune:"110,0,1000"`

	RazorBase   int `tune:"380,100,30000"`
	RazorMargin int `tune:"280,100,600"` // per ply squared

	RFPDepth     int `tune:"10,0,16"`
	RFPBase      int `tune:"20,-50,150"`
	RFPMargin    int `tune:"90,30,250"` // per ply
	RFPImproving int `tune:"85,0,250"`
	RFPCutNode   int `tune:"25,0,100"`
	RFPDoubt     int `tune:"64,0,200"` // 128ths of the correction

	NullDepth       int `tune:"3,1,255"`
	NullBase        int `tune:"220,0,500"`
	NullMargin      int `tune:"18,0,50"` // off NullBase per ply
	NullReduction   int `tune:"4800,2048,7168"`
	NullPerDepth    int `tune:"341,128,512"`
	NullPerSurplus  int `tune:"4,0,12"` // per unit above beta
	NullVerifyDepth int `tune:"15,4,255"`

	ProbCutDepth     int `tune:"5,3,255"`
	ProbCutMargin    int `tune:"250,100,500"`
	ProbCutImproving int `tune:"60,0,99"`
	ProbCutTable     int `tune:"430,200,2000"`

	IIRDepth int `tune:"4,2,255"`

	SingularDepth  int `tune:"6,4,255"`
	SingularMargin int `tune:"16,6,48"` // 16ths per ply
	DoubleMargin   int `tune:"14,0,100"`
	TripleMargin   int `tune:"90,20,400"`

	LMPBase        int `tune:"3,1,1000"`
	LMPGrowth      int `tune:"16,4,128"` // 16ths of a move per ply squared
	FutilityDepth  int `tune:"9,0,16"`
	FutilityBase   int `tune:"130,0,400"`
	FutilityMargin int `tune:"125,40,300"` // per ply
	LosingBase     int `tune:"120,0,30000"`
	LosingMargin   int `tune:"130,40,300"`     // per ply
	HistoryPrune   int `tune:"4000,500,65536"` // per ply
	QuietExchange  int `tune:"16,4,2000"`      // per ply squared
	NoisyExchange  int `tune:"85,20,2000"`     // per ply

	AlikeDepth int `tune:"12,1,255"`  // for boards with Rules.ManyMoves
	LooksWorth int `tune:"180,0,300"` // history per point of the board's rating

	LMRDepth        int `tune:"2,2,255"`
	LMRBase         int `tune:"850,0,2048"`
	LMRGrowth       int `tune:"400,150,800"` // times ln(depth) ln(move number)
	LMRNoisy        int `tune:"800,0,2048"`
	LMRCutNode      int `tune:"1600,0,3072"`
	LMRWorsening    int `tune:"600,0,2048"`
	LMRNoisyBest    int `tune:"900,0,2048"`
	LMRCutoffs      int `tune:"850,0,2048"`
	LMRPV           int `tune:"750,0,2048"`
	LMRWasPV        int `tune:"850,0,2048"`
	LMRDeepEntry    int `tune:"700,0,2048"`
	LMRCheck        int `tune:"850,0,2048"`
	LMRKiller       int `tune:"700,0,2048"`
	LMRDoubt        int `tune:"48,0,128"`  // 16ths per unit of correction
	LMRHistory      int `tune:"105,0,300"` // 1024ths per unit of history
	LMRNoisyHistory int `tune:"130,0,300"`
	DeeperMargin    int `tune:"45,10,200"`
	ShallowerMargin int `tune:"10,0,50"`

	BonusPerDepth int `tune:"180,0,400"`
	BonusLimit    int `tune:"1700,0,4000"`
	MalusPerDepth int `tune:"210,0,500"`
	MalusLimit    int `tune:"1400,0,4000"`
	SwingBonus    int `tune:"10,0,30"` // history per unit that a quiet move gained

	QuiescenceMargin   int `tune:"260,50,600"`
	QuiescenceExchange int `tune:"35,0,200"`
	QuiescenceMoves    int `tune:"2,1,255"`
	MaterialWorth      int `tune:"36,8,80"` // 16ths of a score unit per unit of Rules.Values

	TimeShare      int `tune:"32,10,100"` // thousandths of the clock per move
	IncrementShare int `tune:"460,200,900"`
}

// Tunable describes one tagged field of Params.
type Tunable struct {
	Name            string
	Value, Min, Max int
}

// DefaultParams returns the settings that suit chess.
func DefaultParams() Params {
	p := Params{UnitsPerPawn: 360}
	p.visit(func(_ Tunable, initial int, field reflect.Value) { field.SetInt(int64(initial)) })
	return p
}

// Tunables lists the tunables with their present values.
func (p *Params) Tunables() []Tunable {
	var all []Tunable
	p.visit(func(t Tunable, _ int, _ reflect.Value) { all = append(all, t) })
	return all
}

// Set changes the tunable of the given name, in any letter case.
func (p *Params) Set(name string, value int) error {
	err := fmt.Errorf("no tunable is named %q", name)
	p.visit(func(t Tunable, _ int, field reflect.Value) {
		switch {
		case !strings.EqualFold(t.Name, name):
		case value < t.Min || value > t.Max:
			err = fmt.Errorf("%s must be from %d to %d, not %d", t.Name, t.Min, t.Max, value)
		default:
			field.SetInt(int64(value))
			err = nil
		}
	})
	return err
}

func (p *Params) visit(do func(t Tunable, initial int, field reflect.Value)) {
	for field, value := range reflect.ValueOf(p).Elem().Fields() {
		t, initial := Tunable{Name: field.Name, Value: int(value.Int())}, 0
		if _, err := fmt.Sscanf(field.Tag.Get("tune"), "%d,%d,%d", &initial, &t.Min, &t.Max); err == nil {
			do(t, initial, value)
		}
	}
}

// SPSA returns the tunable's line of input for OpenBench. Some ranges reach far
// enough to switch a heuristic off, so the step also heeds the value's own size.
func (t Tunable) SPSA() string {
	step := max(min(float64(t.Max-t.Min)/20, float64(abs(t.Value))/6), 0.5)
	return fmt.Sprintf("%s, int, %d, %d, %d, %.1f, 0.002", t.Name, t.Value, t.Min, t.Max, step)
}

// Centipawns converts a score for display. A proven result reads as about
// 20000, less its distance.
func (p *Params) Centipawns(s Score) int {
	switch {
	case s < 0:
		return -p.Centipawns(-s)
	case s.Decisive():
		return tableWinCentipawns - max(tableWin-int(s), 0)
	}
	return int(s) * 100 / p.UnitsPerPawn
}

// FromCentipawns is the inverse of Centipawns for estimates.
func (p *Params) FromCentipawns(centipawns int) Score {
	return Score(centipawns * p.UnitsPerPawn / 100)
}
