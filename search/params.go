package search

const (
	defaultUnitsPerPawn = 360
	// usualPieces is the number of pieces at which the terms that count them do nothing.
	usualPieces = 18
)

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
	AspirationWindow int `tune:"26,4,60"`
	// Deprecated: use Set and Tunables.
	AspirationGrowth int `tune:"49,15,120"` // percent per failure

	// Deprecated: use Set and Tunables.
	PawnCorrection int `tune:"29,0,128"` // weights, in 8192ths
	// Deprecated: use Set and Tunables.
	NonPawnCorrection int `tune:"42,0,128"`
	// Deprecated: use Set and Tunables.
	MoveCorrection int `tune:"34,0,128"`

	// Deprecated: use Set and Tunables.
	HindsightDeepen int `tune:"2800,1024,16384"` // the reduction that may be undone
	// Deprecated: use Set and Tunables.
	HindsightShorten int `tune:"129,0,1000"`

	// Deprecated: use Set and Tunables.
	RazorBase int `tune:"500,100,30000"`
	// Deprecated: use Set and Tunables.
	RazorMargin int `tune:"255,100,600"` // per ply squared

	// Deprecated: use Set and Tunables.
	RFPDepth int `tune:"10,0,16"`
	// Deprecated: use Set and Tunables.
	RFPBase int `tune:"5,-50,150"`
	// Deprecated: use Set and Tunables.
	RFPMargin int `tune:"64,30,250"` // per ply
	// Deprecated: use Set and Tunables.
	RFPImproving int `tune:"62,0,250"`
	// Deprecated: use Set and Tunables.
	RFPCutNode int `tune:"37,0,100"`
	// Deprecated: use Set and Tunables.
	RFPDoubt int `tune:"120,0,200"` // 128ths of the correction

	// Deprecated: use Set and Tunables.
	NullDepth int `tune:"3,1,255"`
	// Deprecated: use Set and Tunables.
	NullBase int `tune:"109,0,500"`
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
	ProbCutMargin int `tune:"290,100,500"`
	// Deprecated: use Set and Tunables.
	ProbCutImproving int `tune:"60,0,99"`
	// Deprecated: use Set and Tunables.
	ProbCutTable int `tune:"360,200,2000"`

	// Deprecated: use Set and Tunables.
	IIRDepth int `tune:"4,2,255"`

	// Deprecated: use Set and Tunables.
	SingularDepth int `tune:"7,4,255"`
	// Deprecated: use Set and Tunables.
	SingularMargin int `tune:"16,6,48"` // 16ths per ply
	// Deprecated: use Set and Tunables.
	DoubleMargin int `tune:"11,0,100"`
	// Deprecated: use Set and Tunables.
	TripleMargin int `tune:"62,20,400"`

	// Deprecated: use Set and Tunables.
	LMPBase int `tune:"3,1,1000"`
	// Deprecated: use Set and Tunables.
	LMPGrowth int `tune:"13,4,128"` // 16ths of a move per ply squared
	// Deprecated: use Set and Tunables.
	FutilityDepth int `tune:"9,0,16"`
	// Deprecated: use Set and Tunables.
	FutilityBase int `tune:"45,0,400"`
	// Deprecated: use Set and Tunables.
	FutilityMargin int `tune:"87,40,300"` // per ply
	// Deprecated: use Set and Tunables.
	LosingBase int `tune:"120,0,30000"`
	// Deprecated: use Set and Tunables.
	LosingMargin int `tune:"95,40,300"` // per ply
	// Deprecated: use Set and Tunables.
	HistoryPrune int `tune:"7110,500,65536"` // per ply
	// Deprecated: use Set and Tunables.
	QuietSEE int `tune:"32,4,2000"` // per ply squared
	// Deprecated: use Set and Tunables.
	NoisySEE int `tune:"130,20,2000"` // per ply

	// Deprecated: use Set and Tunables.
	AlikeDepth int `tune:"12,1,255"` // for boards with Rules.ManyMoves
	// Deprecated: use Set and Tunables.
	LooksWorth int `tune:"580,0,2500"` // history per point of the board's rating

	// Deprecated: use Set and Tunables.
	LMRDepth int `tune:"2,2,255"`
	// Deprecated: use Set and Tunables.
	LMRBase int `tune:"940,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRGrowth int `tune:"280,150,800"` // times ln(depth) ln(move number)
	// Deprecated: use Set and Tunables.
	LMRNoisy int `tune:"700,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRCutNode int `tune:"1680,0,3072"`
	// Deprecated: use Set and Tunables.
	LMRWorsening int `tune:"840,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRNoisyBest int `tune:"860,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRCutoffs int `tune:"690,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRPV int `tune:"670,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRTTPv int `tune:"1050,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRDeepEntry int `tune:"700,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRCheck int `tune:"950,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRKiller int `tune:"900,0,2048"`
	// Deprecated: use Set and Tunables.
	LMRDoubt int `tune:"64,0,128"` // 16ths per unit of correction
	// Deprecated: use Set and Tunables.
	LMRHistory int `tune:"124,0,300"` // 1024ths per unit of history
	// Deprecated: use Set and Tunables.
	LMRNoisyHistory int `tune:"130,0,300"`
	// Deprecated: use Set and Tunables.
	DeeperMargin int `tune:"50,10,200"`
	// Deprecated: use Set and Tunables.
	ShallowerMargin int `tune:"10,0,50"`

	// Deprecated: use Set and Tunables.
	BonusPerDepth int `tune:"230,0,400"`
	// Deprecated: use Set and Tunables.
	BonusLimit int `tune:"1770,0,4000"`
	// Deprecated: use Set and Tunables.
	MalusPerDepth int `tune:"300,0,500"`
	// Deprecated: use Set and Tunables.
	MalusLimit int `tune:"1400,0,4000"`
	// Deprecated: use Set and Tunables.
	SwingBonus int `tune:"14,0,30"` // history per unit that a quiet move gained

	// Deprecated: use Set and Tunables.
	QuiescenceMargin int `tune:"214,50,600"`
	// Deprecated: use Set and Tunables.
	QuiescenceSEE int `tune:"27,0,200"`
	// Deprecated: use Set and Tunables.
	QuiescenceMoves int `tune:"2,1,255"`
	// Deprecated: use Set and Tunables.
	MaterialWorth int `tune:"39,8,80"` // 16ths of a score unit per unit of Rules.Values

	// Deprecated: use Set and Tunables.
	TimeShare int `tune:"41,10,100"` // thousandths of the clock per move
	// Deprecated: use Set and Tunables.
	IncrementShare int `tune:"550,200,900"`
}

// tunables is where a new parameter goes, tagged like those of Params.
type tunables struct {
	ScoutHope int `tune:"0,-500,32001"` // the hope of a mate above which the scout runs
	ScoutLead int `tune:"700,300,3000"` // the score from which a lead adds to the hope

	SurpriseGain int `tune:"300,50,1500"` // the gain for which a move earns a second full bonus

	// Each is in 1024ths of the reverse futility margin.
	RFPLead      int `tune:"115,0,500"` // more, per 256 units that beta is from zero
	RFPLate      int `tune:"145,0,250"` // less, times ln(the number of the move that led here)
	RFPTableMove int `tune:"165,0,350"` // less, if the table has a move
	RFPPieces    int `tune:"13,0,30"`   // less, for each piece beyond usualPieces

	RFPGrowth int `tune:"4,0,16"` // per ply squared

	LMPTTPv    int `tune:"450,0,1024"` // 1024ths more moves
	LMPSurplus int `tune:"16,0,48"`    // 16384ths more moves per unit above alpha

	LMRNoTableMove int `tune:"450,0,2048"`
	LMRSingular    int `tune:"360,0,2048"`
	LMRLosing      int `tune:"340,0,2048"`

	LooksUsual      int `tune:"-40,-100,100"` // the rating that neither prunes nor spares a move
	LooksReduction  int `tune:"21,0,100"`     // per point of rating
	LooksFutility   int `tune:"37,0,150"`     // 16ths per point of rating
	FutilityHistory int `tune:"19,0,100"`     // 8192ths per unit of history
	LMRShortfall    int `tune:"56,0,150"`     // 16ths per unit that the evaluation lacks to alpha

	RescueMargin int `tune:"30,0,65536"` // how far below alpha a table move must rescue a shallow node from

	FirstBonus    int `tune:"5,0,16"` // 16ths more for a move that was best at the first try
	UpsetBonus    int `tune:"4,0,16"` // 16ths more where no cutoff was expected
	ResearchBonus int `tune:"9,0,32"` // 16ths of a bonus for a move that outlives its reduction
	MalusDecay    int `tune:"6,0,32"` // 64ths less for each later move

	QuiescenceTrust int `tune:"19,0,64"` // 64ths of a surplus over beta that are passed on

	// Each is in thousandths of the soft time limit.
	PaceEffort   int `tune:"1730,0,3000"` // less, times the best move's share of the nodes
	PaceSteady   int `tune:"950,0,2500"`  // more for a new best move
	PaceSurprise int `tune:"3,0,12"`      // more per unit that the score lies below the last move's
	PacePieces   int `tune:"14,0,30"`     // less for each piece beyond usualPieces

	DrawnDepth int `tune:"10,4,255"` // from which a drawn score ends null moves
}
