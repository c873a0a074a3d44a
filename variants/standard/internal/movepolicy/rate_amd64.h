// What both kernels share. SI is the survey, and DI the mover.

// ORIGIN gives the mover's kind, and in R9 the square that it leaves.
#define ORIGIN(kind) MOVL Mover_Origin(DI), R9; MOVL R9, kind; SHRL $21, kind; ANDL $7, kind; ANDL $63, R9

// STAKES gives what still hangs once it has left.
#define STAKES(to) MOVQ Survey_dearestHanging(SI), AX; SHRXQ R9, AX, AX; ANDL $1, AX; MOVBLZX Survey_stakes(SI)(AX*1), to

// A sort of move has 2048 weights. The safe sort's are at BX.
#define UNSAFE (const_unsafeSort*2048)

// LEAVING adds one weight of the origin to each sort's sum, by the index in AX.
#define LEAVING(aspect) \
	MOVBLSX (aspect*256)(BX)(AX*1), R15; ADDL R15, R12 \
	MOVBLSX (UNSAFE+aspect*256)(BX)(AX*1), R15; ADDL R15, R13

// SUM_LEAVING leaves the safe sort's sum in R12, the unsafe one's in R13, and the survey's place in R10.
#define SUM_LEAVING \
	XORL R12, R12; XORL R13, R13 \
	MOVBLZX Survey_place(SI), R10 \
	MOVL R10, AX; XORL R9, AX; LEAVING(const_fromPlace) \
	LEAQ ·byFiles(SB), DX; MOVBLZX (DX)(R9*1), DX \
	MOVBLZX Survey_contest(SI)(DX*1), AX; LEAVING(const_fromContest) \
	MOVBLZX Survey_terrain(SI)(DX*1), AX; LEAVING(const_fromTerrain)
