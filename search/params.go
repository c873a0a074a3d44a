package search

const (
	defaultUnitsPerPawn = 360
	// usualPieces is the number of pieces at which the terms that count them do nothing.
	usualPieces = 18
)

// Params holds the search's margins and weights. The zero value means the defaults.
//
// Read and change the tunables by name, with Tunables and Set: they come and go
// with the heuristics that they tune.
type Params struct {
	// UnitsPerPawn is the score that is shown as 100 centipawns.
	UnitsPerPawn int

	// filled is whether the tunables have been given their defaults.
	filled bool
	tuned  tunables
}

// Each tag gives the default, the least and the greatest value. Margins are in
// the unit of eval.Scale, SEE thresholds in that of Rules.Values, and reductions
// in 1024ths of a ply.
type tunables struct {
	AspirationDepth  int `tune:"4,1,255"`
	AspirationWindow int `tune:"26,4,60"`
	AspirationGrowth int `tune:"49,15,120"` // percent per failure

	// The weights of the correction histories, in 8192ths.
	PawnCorrection    int `tune:"29,0,128"`
	NonPawnCorrection int `tune:"42,0,128"`
	MoveCorrection    int `tune:"34,0,128"`
	CorrectionRate    int `tune:"68,8,160"` // 16ths of the error that each ply of depth teaches

	TTCheckDepth int `tune:"7,1,255"` // from which a TT cutoff is checked against the next entry

	HindsightDeepen  int `tune:"2800,1024,16384"` // the reduction that may be undone
	HindsightShorten int `tune:"170,0,1000"`

	RazorBase   int `tune:"500,100,30000"`
	RazorMargin int `tune:"255,100,600"` // per ply squared

	RFPDepth     int `tune:"10,0,16"`
	RFPBase      int `tune:"5,-50,150"`
	RFPMargin    int `tune:"74,30,250"` // per ply
	RFPGrowth    int `tune:"5,0,16"`    // per ply squared
	RFPImproving int `tune:"62,0,250"`
	RFPCutNode   int `tune:"37,0,100"`
	RFPDoubt     int `tune:"120,0,200"` // 128ths of the correction
	// Each is in 1024ths of the reverse futility margin.
	RFPLead   int `tune:"115,0,500"` // more, per 256 units that beta is from zero
	RFPLate   int `tune:"145,0,250"` // less, times ln(the number of the move that led here)
	RFPTTMove int `tune:"165,0,350"` // less, if the TT has a move
	RFPPieces int `tune:"13,0,30"`   // less, for each piece beyond usualPieces

	NullDepth       int `tune:"3,1,255"`
	NullBase        int `tune:"109,0,500"`
	NullMargin      int `tune:"18,0,50"` // off NullBase per ply
	NullReduction   int `tune:"4500,2048,7168"`
	NullPerDepth    int `tune:"341,128,512"`
	NullPerSurplus  int `tune:"4,0,12"` // per unit above beta
	NullVerifyDepth int `tune:"15,4,255"`
	DrawnDepth      int `tune:"10,4,255"` // from which a drawn score ends null moves

	ProbCutDepth     int `tune:"5,3,255"`
	ProbCutMargin    int `tune:"235,100,500"`
	ProbCutImproving int `tune:"60,0,99"`
	ProbCutTT        int `tune:"360,200,2000"`

	IIRDepth int `tune:"4,2,255"`

	SingularDepth  int `tune:"7,4,255"`
	SingularMargin int `tune:"16,6,48"` // 16ths per ply
	DoubleMargin   int `tune:"5,0,100"`
	TripleMargin   int `tune:"58,20,400"`

	LMPBase    int `tune:"3,1,1000"`
	LMPGrowth  int `tune:"12,4,128"`   // 16ths of a move per ply squared
	LMPTTPv    int `tune:"450,0,1024"` // 1024ths more moves
	LMPSurplus int `tune:"16,0,48"`    // 16384ths more moves per unit above alpha

	FutilityDepth   int `tune:"9,0,16"`
	FutilityBase    int `tune:"45,0,400"`
	FutilityMargin  int `tune:"80,40,300"` // per ply
	FutilityHistory int `tune:"19,0,100"`  // 8192ths per unit of history
	LosingBase      int `tune:"120,0,30000"`
	LosingMargin    int `tune:"95,40,300"`      // per ply
	HistoryPrune    int `tune:"7110,500,65536"` // per ply
	QuietSEE        int `tune:"32,4,2000"`      // per ply squared
	NoisySEE        int `tune:"130,20,2000"`    // per ply
	AlikeDepth      int `tune:"12,1,255"`       // for boards with Rules.ManyMoves

	// Each weighs a point of the move policy's rating.
	PolicyWorth     int `tune:"520,0,2500"` // in history
	PolicyReduction int `tune:"12,0,100"`
	PolicyFutility  int `tune:"37,0,150"`     // in 16ths
	PolicyUsual     int `tune:"-40,-100,100"` // the rating that neither prunes nor spares a move

	LMRDepth        int `tune:"2,2,255"`
	LMRBase         int `tune:"680,0,2048"`
	LMRGrowth       int `tune:"380,150,800"` // times ln(depth) ln(move number)
	LMRNoisy        int `tune:"850,0,2048"`
	LMRLosing       int `tune:"340,0,2048"`
	LMRCutNode      int `tune:"1950,0,3072"`
	LMRNoTTMove     int `tune:"450,0,2048"`
	LMRWorsening    int `tune:"400,0,2048"`
	LMRNoisyBest    int `tune:"860,0,2048"`
	LMRCutoffs      int `tune:"690,0,2048"`
	LMRPV           int `tune:"670,0,2048"`
	LMRTTPv         int `tune:"950,0,2048"`
	LMRDeepEntry    int `tune:"700,0,2048"`
	LMRGoodEntry    int `tune:"600,0,2048"`
	LMRRoot         int `tune:"1000,0,2048"`
	LMRCheck        int `tune:"950,0,2048"`
	LMRKiller       int `tune:"900,0,2048"`
	LMRDoubt        int `tune:"64,0,128"`  // 16ths per unit of correction
	LMRShortfall    int `tune:"56,0,150"`  // 16ths per unit that the evaluation lacks to alpha
	LMRHistory      int `tune:"100,0,300"` // 1024ths per unit of history
	LMRNoisyHistory int `tune:"130,0,300"`
	DeeperMargin    int `tune:"38,10,200"`
	ShallowerMargin int `tune:"10,0,50"`

	BonusPerDepth int `tune:"260,0,400"`
	BonusLimit    int `tune:"2000,0,4000"`
	FirstBonus    int `tune:"5,0,16"`      // 16ths more for a move that was best at the first try
	UpsetBonus    int `tune:"4,0,16"`      // 16ths more where no cutoff was expected
	ResearchBonus int `tune:"9,0,32"`      // 16ths of a bonus for a move that outlives its reduction
	SwingBonus    int `tune:"17,0,30"`     // history per unit that a quiet move gained
	SurpriseGain  int `tune:"300,50,1500"` // the gain for which a move earns a second full bonus
	MalusPerDepth int `tune:"330,0,500"`
	MalusLimit    int `tune:"1650,0,4000"`
	MalusDecay    int `tune:"6,0,32"`  // 64ths less for each later move
	HistoryAgeing int `tune:"16,0,48"` // 64ths off the butterfly history at each search

	QuiescenceMargin int `tune:"200,50,600"`
	QuiescenceSEE    int `tune:"27,0,200"`
	QuiescenceMoves  int `tune:"2,1,255"`
	QuiescenceTrust  int `tune:"19,0,64"` // 64ths of a surplus over beta that are passed on
	MaterialWorth    int `tune:"39,8,80"` // 16ths of a score unit per unit of Rules.Values

	MateHelperHope int `tune:"0,-500,32001"` // the hope of a mate above which the mate helper runs
	MateHelperLead int `tune:"700,300,3000"` // the score from which a lead adds to the hope

	TimeShare      int `tune:"44,10,100"` // thousandths of the clock per move
	IncrementShare int `tune:"600,200,900"`
	// Each is in thousandths of the soft time limit.
	PaceEffort   int `tune:"1730,0,3000"` // less, times the best move's share of the nodes
	PaceSteady   int `tune:"950,0,2500"`  // more for a new best move
	PaceSurprise int `tune:"3,0,12"`      // more per unit that the score lies below the last move's
	PacePieces   int `tune:"14,0,30"`     // less for each piece beyond usualPieces
}
