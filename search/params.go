package search

const defaultUnitsPerPawn = 360

// Params holds the search's margins and weights. The zero value means the
// defaults, and so does every field that a literal leaves out.
//
// Read and change the tunables by name, with Tunables and Set: they come and go
// with the heuristics that they tune, so new ones have no exported field.
//
// Each tag gives the default, the least and the greatest value. Margins are in
// the unit of eval.Scale, exchange thresholds in that of Rules.Values, and
// reductions in 1024ths of a ply.
type Params struct {
	// UnitsPerPawn is the score that is shown as 100 centipawns.
	UnitsPerPawn int

	// filled is whether a field of 0 means 0, and not its default.
	filled bool
	tuned  tunables

	// Deprecated: use Set and Tunables.
	AspirationDepth int `tune:"4,1,255"`
	// Deprecated: use Set and Tunables.
	AspirationWindow int `tune:"14,4,60"`
	// Deprecated: use Set and Tunables.
	AspirationGrowth int `tune:"40,15,120"` // percent per failure

	// Deprecated: use Set and Tunables.
	PawnCorrection int `tune:"48,0,128"` // weights, in 8192ths
	// Deprecated: use Set and Tunables.
	NonPawnCorrection int `tune:"46,0,128"`
	// Deprecated: use Set and Tunables.
	MoveCorrection int `tune:"40,0,128"`

	// Deprecated: use Set and Tunables.
	HindsightDeepen int `tune:"2800,1024,16384"` // the reduction that may be undone
	// Deprecated: use Set and Tunables.
	HindsightShorten int `tune:"110,0,1000"`

	// Deprecated: use Set and Tunables.
	RazorBase int `tune:"380,100,30000"`
	// Deprecated: use Set and Tunables.
	RazorMargin int `tune:"280,100,600"` // per ply squared

	// Deprecated: use Set and Tunables.
	RFPDepth int `tune:"10,0,16"`
	// Deprecated: use Set and Tunables.
	RFPBase int `tune:"20,-50,150"`
	// Deprecated: use Set and Tunables.
	RFPMargin int `tune:"82,30,250"` // per ply
	// Deprecated: use Set and Tunables.
	RFPImproving int `tune:"85,0,250"`
	// Deprecated: use Set and Tunables.
	RFPCutNode int `tune:"25,0,100"`
	// Deprecated: use Set and Tunables.
	RFPDoubt int `tune:"64,0,200"` // 128ths of the correction

	// Deprecated: use Set and Tunables.
	NullDepth int `tune:"3,1,255"`
	// Deprecated: use Set and Tunables.
	NullBase int `tune:"220,0,500"`
	// Deprecated: use Set and Tunables.
	NullMargin int `tune:"18,0,50"` // off NullBase per ply
	// Deprecated: use Set and Tunables.
	NullReduction int `tune:"4800,2048,7168"`
	// Deprecated: use Set and Tunables.
	NullPerDepth int `tune:"341,128,512"`
	// Deprecated: use Set and Tunables.
	NullPerSurplus int `tune:"4,0,12"` // per unit above beta
	// Deprecated: use Set and Tunables.
	NullVerifyDepth int `tune:"15,4,255"`

	// Deprecated: use Set and Tunables.
	ProbCutDepth int `tune:"5,3,255"`
	// Deprecated: use Set and Tunables.
	ProbCutMargin int `tune:"250,100,500"`
	// Deprecated: use Set and Tunables.
	ProbCutImproving int `tune:"60,0,99"`
	// Deprecated: use Set and Tunables.
	ProbCutTable int `tune:"430,200,2000"`

	// Deprecated: use Set and Tunables.
	IIRDepth int `tune:"4,2,255"`

	// Deprecated: use Set and Tunables.
	SingularDepth int `tune:"6,4,255"`
	// Deprecated: use Set and Tunables.
	SingularMargin int `tune:"16,6,48"` // 16ths per ply
	// Deprecated: use Set and Tunables.
	DoubleMargin int `tune:"14,0,100"`
	// Deprecated: use Set and Tunables.
	TripleMargin int `tune:"90,20,400"`

	// Deprecated: use Set and Tunables.
	LMPBase int `tune:"3,1,1000"`
	// Deprecated: use Set and Tunables.
	LMPGrowth int `tune:"16,4,128"` // 16ths of a move per ply squared
	// Deprecated: use Set and Tunables.
	FutilityDepth int `tune:"9,0,16"`
	// Deprecated: use Set and Tunables.
	FutilityBase int `tune:"130,0,400"`
	// Deprecated: use Set and Tunables.
	FutilityMargin int `tune:"130,40,300"` // per ply
	// Deprecated: use Set and Tunables.
	LosingBase int `tune:"120,0,30000"`
	// Deprecated: use Set and Tunables.
	LosingMargin int `tune:"130,40,300"` // per ply
	// Deprecated: use Set and Tunables.
	HistoryPrune int `tune:"4000,500,65536"` // per ply
	// Deprecated: use Set and Tunables.
	QuietExchange int `tune:"16,4,2000"` // per ply squared
	// Deprecated: use Set and Tunables.
	NoisyExchange int `tune:"85,20,2000"` // per ply

	// Deprecated: use Set and Tunables.
	AlikeDepth int `tune:"12,1,255"` // for boards with Rules.ManyMoves
	// Deprecated: use Set and Tunables.
	LooksWorth int `tune:"1000,0,2500"` // history per point of the board's rating

	// Deprecated: use Set and Tunables.
	LMRDepth int `tune:"2,2,255"`
	// Deprecated: use Set and Tunables.
	LMRBase int `tune:"764,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRGrowth int `tune:"347,150,800"` // times ln(depth) ln(move number)
	// Deprecated: use Set and Tunables.
	LMRNoisy int `tune:"800,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRCutNode int `tune:"1600,0,3072"`
	// Deprecated: use Set and Tunables.
	LMRWorsening int `tune:"600,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRNoisyBest int `tune:"900,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRCutoffs int `tune:"850,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRPV int `tune:"750,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRWasPV int `tune:"850,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRDeepEntry int `tune:"700,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRCheck int `tune:"850,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRKiller int `tune:"700,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRDoubt int `tune:"48,0,128"` // 16ths per unit of correction
	// Deprecated: use Set and Tunables.
	LMRHistory int `tune:"100,0,300"` // 1024ths per unit of history
	// Deprecated: use Set and Tunables.
	LMRNoisyHistory int `tune:"130,0,300"`
	// Deprecated: use Set and Tunables.
	DeeperMargin int `tune:"45,10,200"`
	// Deprecated: use Set and Tunables.
	ShallowerMargin int `tune:"10,0,50"`

	// Deprecated: use Set and Tunables.
	BonusPerDepth int `tune:"180,0,400"`
	// Deprecated: use Set and Tunables.
	BonusLimit int `tune:"1700,0,4000"`
	// Deprecated: use Set and Tunables.
	MalusPerDepth int `tune:"210,0,500"`
	// Deprecated: use Set and Tunables.
	MalusLimit int `tune:"1400,0,4000"`
	// Deprecated: use Set and Tunables.
	SwingBonus int `tune:"10,0,30"` // history per unit that a quiet move gained

	// Deprecated: use Set and Tunables.
	QuiescenceMargin int `tune:"233,50,600"`
	// Deprecated: use Set and Tunables.
	QuiescenceExchange int `tune:"35,0,200"`
	// Deprecated: use Set and Tunables.
	QuiescenceMoves int `tune:"2,1,255"`
	// Deprecated: use Set and Tunables.
	MaterialWorth int `tune:"36,8,80"` // 16ths of a score unit per unit of Rules.Values

	// Deprecated: use Set and Tunables.
	TimeShare int `tune:"32,10,100"` // thousandths of the clock per move
	// Deprecated: use Set and Tunables.
	IncrementShare int `tune:"460,200,900"`
}

// tunables is where a new parameter goes, tagged like those of Params.
type tunables struct {
	ScoutHope int `tune:"0,-500,32001"` // the hope of a mate above which the scout runs
	ScoutLead int `tune:"700,300,3000"` // the score from which a lead adds to the hope

	SurpriseGain int `tune:"300,50,1500"` // the gain for which a move earns a second full bonus

	LooksUsual          int `tune:"-25,-100,100"`
	LooksReduction      int `tune:"0,-200,200"`
	LooksPruneReduction int `tune:"0,-200,200"`
	LooksFutility       int `tune:"0,-200,200"`
	FutilityHistory     int `tune:"0,-200,200"`
	RFPSize             int `tune:"0,-1000,1000"`
	RFPLate             int `tune:"0,-400,400"`
	RFPTableMove        int `tune:"0,-200,600"`
	LMPLooks            int `tune:"0,-10,40"`
	FutilitySize        int `tune:"0,-100,200"`
	NullAll             int `tune:"0,-100,200"`
	ShallowExtend       int `tune:"0,-100,200"`
	LMRTableLow         int `tune:"0,-1000,2000"`
	ResearchBonus       int `tune:"0,-16,48"`
	UseKiller           int `tune:"100,-100,200"`
	FirstBonus          int `tune:"0,-16,16"`
	MalusDecay          int `tune:"0,-32,32"`
	CorrectionRate      int `tune:"32,4,128"`
	LooksHistory        int `tune:"0,-2000,2000"`
	LMRShortfall        int `tune:"0,-100,200"`
	OfficerScale        int `tune:"0,-100,100"`
	RFPWorsening        int `tune:"0,-100,100"`
	CaptureFutility     int `tune:"30000,0,30000"`
	LMPWorsening        int `tune:"8,2,16"`
	LMRFirst            int `tune:"0,-3000,3000"`

	DrawnDepth int `tune:"10,4,255"` // from which a drawn score ends null moves
}
