//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This is the method of findAVX2, with White in the lower four lanes and Black in the upper.
// Z0 is the pieces, Z1 their attacks, Z2 the double ones and Z6 the occupied squares.

#define HEADING(n) VBROADCASTI64X4 (n*heading__size+heading_by)(AX), Z13; VBROADCASTI64X4 (n*heading__size+heading_lands)(AX), Z14
#define LAND(SHIFT, from) SHIFT Z13, from, Z9; VPANDQ Z14, Z9, Z9; VPTERNLOGQ $0xf8, Z9, Z1, Z2; VPORQ Z9, Z1, Z1
#define SPREAD(SHIFT, by, from, to) SHIFT by, from, to; VPTERNLOGQ $0xec, Z8, from, to
#define DOUBLE(SHIFT, by) SHIFT by, Z8, Z11; VPANDQ Z11, Z8, Z8; VPADDQ by, by, Z7

#define SLIDE(SHIFT, n) \
	HEADING(n); VPANDNQ Z14, Z6, Z8 \
	SPREAD(SHIFT, Z13, Z0, Z9); DOUBLE(SHIFT, Z13) \
	SPREAD(SHIFT, Z7, Z9, Z10); DOUBLE(SHIFT, Z7) \
	SPREAD(SHIFT, Z7, Z10, Z9) \
	LAND(SHIFT, Z9)

#define JUMP(SHIFT, n) HEADING(n); LAND(SHIFT, Z0)

// JOIN merges each side's two upper lanes (K1), which are of one kind.
#define JOIN VPERMQ.Z $0xb4, Z1, K1, Z11; VPTERNLOGQ $0xf8, Z11, Z1, Z2; VPORQ Z11, Z1, Z1

// REDUCE gives every lane the union of its side's four.
#define REDUCE(v) VPERMQ $0xb1, v, Z11; VPORQ Z11, v, v; VPERMQ $0x4e, v, Z11; VPORQ Z11, v, v

#define ORDER(bytes) MOVQ $bytes, AX; VMOVQ AX, X12; VPMOVZXBQ X12, Z12
#define MASK(lanes, k) MOVL $lanes, AX; KMOVW AX, k
#define KING(side, lane) BSFQ (Placement_Sets+side+6*8)(SI), CX; MASK(lane, K2); VPBROADCASTQ (BX)(CX*8), K2, Z1

TEXT ·findAVX512(SB), NOSPLIT, $0-16
	MOVQ a+0(FP), DI
	MOVQ p+8(FP), SI
	MASK(0xcc, K1)
	VMOVDQU64 Placement_Sets(SI), Z4
	VMOVDQU64 (Placement_Sets+64)(SI), Z5
	VPORQ Z5, Z4, Z6
	VPBROADCASTQ X6, Z6

	ORDER(0x0d0d0c0b05050403); VPERMI2Q Z5, Z4, Z12; VMOVDQA64 Z12, Z0
	VPXOR X1, X1, X1; VPXOR X2, X2, X2
	LEAQ ·slides(SB), AX
	SLIDE(VPSLLVQ, 0); SLIDE(VPSLLVQ, 1); SLIDE(VPSRLVQ, 2); SLIDE(VPSRLVQ, 3)
	JOIN
	VMOVDQA64 Z1, Z3

	// No piece has the number 7, so its set is empty.
	ORDER(0x0a0a090702020701); VPERMI2Q Z5, Z4, Z12; VMOVDQA64 Z12, Z0
	VPXOR X1, X1, X1
	LEAQ ·jumps(SB), AX
	JUMP(VPSLLVQ, 0); JUMP(VPSLLVQ, 1); JUMP(VPSRLVQ, 2); JUMP(VPSRLVQ, 3)
	JOIN
	LEAQ ·KingAttacks(SB), BX
	KING(0, 0x02); KING(64, 0x10)

	// Each side's last lanes are spare, and take all attacks and the double ones.
	VPORQ Z3, Z1, Z0
	REDUCE(Z0); REDUCE(Z2)
	MASK(0x88, K2)
	VMOVDQA64 Z0, K2, Z1
	VMOVDQA64 Z2, K2, Z3
	ORDER(0x0b010a0908020003); VPERMI2Q Z3, Z1, Z12; VMOVDQU64 Z12, (DI)
	ORDER(0x0f040e0d0c060507); VPERMI2Q Z3, Z1, Z12; VMOVDQU64 Z12, 64(DI)
	VZEROUPPER
	RET
