//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "reach_amd64.h"

// A Set takes two vectors here, so most steps are done for the half at an offset of 0 and of 32.

// OUTSIDE finds the ranks beyond both neighbours, given ENDS' flag in Y4.
#define OUTSIDE(half, out) \
	VMOVDQU (kernelTables_below+half)(BX)(R9*1), Y2    \
	VMOVDQU (kernelTables_below+64+half)(BX)(R8*1), Y3 \
	VPANDN  Y2, Y3, out                                \
	VPOR    Y4, out, out                               \
	VPANDN  Y3, Y2, Y2                                 \
	VPANDN  out, Y2, out

// INSIDE turns them into the other squares of the lane, but for the piece's own.
#define INSIDE(half, out) \
	VMOVDQU (kernelTables_below+half)(BX)(R8*1), Y2        \
	VPXOR   (kernelTables_below+64+half)(BX)(R8*1), Y2, Y2 \
	VPOR    Y2, out, out                                   \
	VPANDN  (kernelTables_lanes+half)(BX)(R9*1), out, out

// LOOK is WINDOW, and also leaves what a slider attacks along its lane in Y0 and Y1.
#define LOOK \
	ENDS                            \
	VMOVQ        DX, X4             \
	VPBROADCASTQ X4, Y4             \
	OUTSIDE(0, Y0); OUTSIDE(32, Y1) \
	WINDOW                          \
	INSIDE(0, Y0); INSIDE(32, Y1)

// SPREAD turns the Window in DX into a set in Y2 and Y3.
#define SPREAD \
	ROLQ         CX, DX                                   \
	VMOVQ        DX, X2                                   \
	VPBROADCASTQ X2, Y2                                   \
	VPAND        (kernelTables_near+32)(BX)(R8*1), Y2, Y3 \
	VPAND        kernelTables_near(BX)(R8*1), Y2, Y2

#define STORE(low, high, side, field) VMOVDQU low, OF(side, field); VMOVDQU high, OF(side, field+32)

#define ADD_ATTACKS SPREAD; VPOR Y0, Y5, Y5; VPOR Y1, Y6, Y6; VPOR Y2, Y5, Y5; VPOR Y3, Y6, Y6

// SLIDERS finds what one kind attacks.
#define SLIDERS(side, kind, rays, next, done) \
	VPXOR Y5, Y5, Y5; VPXOR Y6, Y6, Y6                      \
	EACH_SLIDER(side, kind, rays, ADD_ATTACKS, next, done) \
	STORE(Y5, Y6, side, Reach_Sliders+64*(kind-ROOK))

// KING finds a king's steps, and starts the opponent's Checks with all squares that attack it.
#define KING(side, low, high) \
	MOVWLZX (Layout_Kings+2*side)(SI), AX    \
	LOOK                                     \
	MOVL    DX, R10                          \
	SPREAD                                   \
	VPOR    Y0, Y2, Y2; VPOR Y1, Y3, Y3      \
	STORE(Y2, Y3, (1-side), Reach_Checks+64) \
	MOVL    R10, DX                          \
	ANDL    $const_centreRank, DX            \
	SPREAD                                   \
	VPOR    Y0, Y2, Y2; VPOR Y1, Y3, Y3      \
	STORE(Y2, Y3, (1-side), Reach_Checks)    \
	MOVL    kernelTables_steps(BX)(AX*4), DX \
	SPREAD                                   \
	VMOVDQA Y2, low; VMOVDQA Y3, high

// UNITE turns a king's steps into All.
#define UNITE(side, half, all) \
	VMOVDQU OF(side, Reach_Sliders+half), Y0        \
	VPOR    OF(side, Reach_Sliders+64+half), Y0, Y0 \
	VPOR    OF(side, Reach_Pawns+half), Y0, Y0      \
	VMOVDQU Y0, OF(side, Reach_Pieces+half)         \
	VPOR    Y0, all, all                            \
	VMOVDQU all, OF(side, Reach_All+half)

// SAFE keeps the checks that a kind can give unattacked, and marks their empty words in a register.
#define SAFE(side, kind, half, theirAll, empty) \
	VPOR      (Layout_Sides+64*side+half)(SI), theirAll, Y0       \
	VPANDN    OF(side, Reach_Sliders+64*(kind-ROOK)+half), Y0, Y0 \
	VPAND     OF(side, Reach_Checks+64*(kind-ROOK)+half), Y0, Y0  \
	VMOVDQU   Y0, OF(side, Reach_Checks+64*(kind-ROOK)+half)      \
	VPCMPEQQ  Y7, Y0, Y0                                          \
	VMOVMSKPD Y0, empty

#define CHECKS(side, kind, theirLow, theirHigh) \
	SAFE(side, kind, 0, theirLow, AX)   \
	SAFE(side, kind, 32, theirHigh, DX) \
	SHLL $4, DX                         \
	ORL  DX, AX                         \
	NOTL AX                             \
	MOVB AX, OF(side, Reach_CheckWords+kind-ROOK)

// COUNT adds one word's loose, hanging and pressed pawns to R8, R9 and R10.
#define COUNT(side, word) \
	MOVQ    OF(side, Reach_All+8*word), AX                \
	ANDNQ   (Layout_Pawns+64*side+8*word)(SI), AX, DX     \
	POPCNTQ DX, DX; ADDL DX, R8                           \
	MOVQ    OF((1-side), Reach_Pawns+8*word), DX          \
	ANDNQ   AX, DX, AX                                    \
	ANDQ    (Layout_Pawns+64*(1-side)+8*word)(SI), AX     \
	MOVQ    OF((1-side), Reach_All+8*word), DX            \
	ANDNQ   AX, DX, CX                                    \
	POPCNTQ CX, CX; ADDL CX, R9                           \
	ANDQ    DX, AX                                        \
	POPCNTQ AX, AX; ADDL AX, R10

#define TALLY_PAWNS(side) \
	XORL R8, R8; XORL R9, R9; XORL R10, R10                                        \
	COUNT(side, 0); COUNT(side, 1); COUNT(side, 2); COUNT(side, 3); COUNT(side, 4) \
	MOVB R8, OF(side, Reach_Tally+Tally_Loose)                                     \
	MOVB R9, OF(side, Reach_Tally+Tally_Hanging)                                   \
	MOVB R10, OF(side, Reach_Tally+Tally_Pressed)

// White's All is in Y8 and Y9, and Black's in Y10 and Y11.
TEXT ·findSetsAVX2(SB), NOSPLIT, $0-24
	MOVQ  l+0(FP), SI
	MOVQ  reaches+8(FP), DI
	MOVQ  t+16(FP), BX
	VPXOR Y7, Y7, Y7

	KING(0, Y8, Y9)
	KING(1, Y10, Y11)
	SLIDERS(0, ROOK, const_centreRank, whiteRook, whiteRooks)
	SLIDERS(0, QUEEN, -1, whiteQueen, whiteQueens)
	SLIDERS(1, ROOK, const_centreRank, blackRook, blackRooks)
	SLIDERS(1, QUEEN, -1, blackQueen, blackQueens)
	UNITE(0, 0, Y8); UNITE(0, 32, Y9)
	UNITE(1, 0, Y10); UNITE(1, 32, Y11)

	CHECKS(0, ROOK, Y10, Y11); CHECKS(0, QUEEN, Y10, Y11)
	CHECKS(1, ROOK, Y8, Y9); CHECKS(1, QUEEN, Y8, Y9)
	TALLY_PAWNS(0)
	TALLY_PAWNS(1)
	VZEROUPPER
	RET
