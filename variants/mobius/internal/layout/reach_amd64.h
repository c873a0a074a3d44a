// SI is the Layout, DI the two Reaches and BX the tables. A side is 0 or 1.
#define OF(side, field) (side*Reach__size+field)(DI)
#define PIECES(side, kind) (Layout_pieces+4*(8*side+kind))(SI)
#define ROOK 4
#define QUEEN 5

// ENDS takes a piece's square in AX. It leaves the places in below of the upper neighbour's
// rank in R8 and of the lower one's in R9. DX is all ones unless they lie round the ring.
#define ENDS \
	MOVWLZX Layout_links(SI)(AX*4), R8   \
	MOVWLZX Layout_links+2(SI)(AX*4), R9 \
	ANDL    $~3, R8                      \
	ANDL    $~3, R9                      \
	SHLL    $4, R8                       \
	SHLL    $4, R9                       \
	CMPL    R9, R8                       \
	SBBQ    DX, DX

// WINDOW takes the same square. It leaves a queen's ShortReach in DX, the Window's first bit
// in CX, the lane in AX, and the places of the rank's and the lane's Sets in R8 and R9.
#define WINDOW \
	MOVL    AX, R8                                  \
	ANDL    $~3, R8                                 \
	ANDL    $3, AX                                  \
	MOVBLZX kernelTables_starts(BX)(R8*1), DX       \
	MOVBLZX kernelTables_starts+1(BX)(R8*1), R9     \
	MOVBLZX kernelTables_starts+2(BX)(R8*1), CX     \
	SHLL    $4, R8                                  \
	MOVQ    Layout_Occupied(SI)(DX*8), DX           \
	MOVQ    Layout_Occupied(SI)(R9*8), R9           \
	SHRQ    CX, R9, DX                              \
	PEXTL   kernelTables_blockers(BX)(AX*4), DX, DX \
	MOVL    AX, R9                                  \
	SHLL    $6, R9                                  \
	ADDL    R9, DX                                  \
	MOVL    kernelTables_rays(BX)(DX*4), DX

// EACH_SLIDER does LOOK and then BODY for each piece of a kind, and stores its ShortReach.
// rays masks a queen's Window.
#define EACH_SLIDER(side, kind, rays, BODY, next, done) \
	MOVL    PIECES(side, kind), R10                        \
	TESTL   R10, R10                                       \
	JZ      done                                           \
next:                                                      \
	TZCNTL  R10, R11                                       \
	MOVWLZX Layout_Squares(SI)(R11*2), AX                  \
	LOOK                                                   \
	ANDL    $rays, DX                                      \
	MOVL    DX, (side*Reach__size+Reach_Shorts)(DI)(R11*4) \
	BODY                                                   \
	BLSRL   R10, R10                                       \
	JNZ     next                                           \
done:
