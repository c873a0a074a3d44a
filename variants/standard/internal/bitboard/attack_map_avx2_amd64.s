//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Whole sets of pieces move at once, a direction at a time (Kogge-Stone), so nothing
// branches. Two pieces of a kind can reach a square only from two directions.
// Y0 and Y1 are each side's pieces, Y2 and Y3 their attacks, and Y4 and Y5 the double ones.

#define GATHER(reach, all, twice) VPAND reach, all, Y12; VPOR Y12, twice, twice; VPOR reach, all, all

// SPREAD moves the sets on by Y7, through the squares of Y8.
#define SPREAD(SHIFT, white, black) \
	SHIFT Y7, white, Y11; VPAND Y8, Y11, Y11; VPOR white, Y11, Y9 \
	SHIFT Y7, black, Y12; VPAND Y8, Y12, Y12; VPOR black, Y12, Y10
#define DOUBLE(SHIFT) SHIFT Y7, Y8, Y11; VPAND Y11, Y8, Y8; VPADDQ Y7, Y7, Y7

#define LAND(SHIFT, white, black) \
	SHIFT Y13, white, Y9; VPAND Y14, Y9, Y9; GATHER(Y9, Y2, Y4) \
	SHIFT Y13, black, Y10; VPAND Y14, Y10, Y10; GATHER(Y10, Y3, Y5)
#define HEAD(n) VMOVDQU (n*heading__size+heading_by)(AX), Y13; VMOVDQU (n*heading__size+heading_lands)(AX), Y14

#define SLIDE(SHIFT, n) \
	HEAD(n); VMOVDQA Y13, Y7; VPANDN Y14, Y6, Y8 \
	SPREAD(SHIFT, Y0, Y1); DOUBLE(SHIFT) \
	SPREAD(SHIFT, Y9, Y10); DOUBLE(SHIFT) \
	SPREAD(SHIFT, Y9, Y10) \
	LAND(SHIFT, Y9, Y10)

#define JUMP(SHIFT, n) HEAD(n); LAND(SHIFT, Y0, Y1)

// JOIN merges the two upper lanes, which are of one kind. Y15 is zero.
#define JOIN(all, twice) VPSHUFD $0x4e, all, Y11; VPBLENDD $0xf0, Y11, Y15, Y11; GATHER(Y11, all, twice)

// STORE writes a side's half of the map. order brings its pawns and knights to lanes 1 and 2.
#define STORE(side, sliders, jumpers, twice, order) \
	BSFQ (Placement_Sets+side+6*8)(SI), AX \
	VPBROADCASTQ (BX)(AX*8), Y13 \
	VPOR sliders, jumpers, Y9 \
	VPOR Y13, Y9, Y9 \
	VPUNPCKLQDQ twice, Y9, Y10 \
	VPUNPCKHQDQ twice, Y9, Y9 \
	VPOR Y10, Y9, Y9 \
	VPERMQ $0x4e, Y9, Y10 \
	VPOR Y10, Y9, Y9 \
	VPERMQ $0x09, sliders, Y10 \
	VPERMQ $order, jumpers, Y11 \
	VPBLENDD $0xc0, Y10, Y11, Y11 \
	VPBLENDD $0x03, Y9, Y11, Y11 \
	VMOVDQU Y11, side(DI) \
	VPBLENDD $0x30, Y13, Y10, Y10 \
	VPBLENDD $0xc0, Y9, Y10, Y10 \
	VMOVDQU Y10, (side+32)(DI)

// LANE loads one set at a time, as a wider load would wait for the move's stores.
#define LANE(piece, lanes, v) VPBROADCASTQ (Placement_Sets+(piece)*8)(SI), Y11; VPBLENDD $lanes, Y11, v, v
#define SLIDERS(side, v) VPBROADCASTQ (Placement_Sets+(side+5)*8)(SI), v; LANE(side+3, 0x03, v); LANE(side+4, 0x0c, v)

TEXT ·findAVX2(SB), NOSPLIT, $0-16
	MOVQ a+0(FP), DI
	MOVQ p+8(FP), SI
	VPXOR Y15, Y15, Y15
	VPBROADCASTQ Placement_Sets(SI), Y6
	VPBROADCASTQ (Placement_Sets+64)(SI), Y7
	VPOR Y7, Y6, Y6
	SLIDERS(0, Y0); SLIDERS(8, Y1)
	VPXOR Y2, Y2, Y2; VPXOR Y3, Y3, Y3; VPXOR Y4, Y4, Y4; VPXOR Y5, Y5, Y5
	LEAQ ·slides(SB), AX
	SLIDE(VPSLLVQ, 0); SLIDE(VPSLLVQ, 1); SLIDE(VPSRLVQ, 2); SLIDE(VPSRLVQ, 3)
	JOIN(Y2, Y4); JOIN(Y3, Y5)
	VMOVDQA Y2, Y6; VMOVDQA Y3, Y7

	VPXOR Y0, Y0, Y0; VPXOR Y1, Y1, Y1; VPXOR Y2, Y2, Y2; VPXOR Y3, Y3, Y3
	LANE(1, 0x03, Y0); LANE(2, 0xf0, Y0); LANE(9, 0x0c, Y1); LANE(10, 0xf0, Y1)
	LEAQ ·jumps(SB), AX
	JUMP(VPSLLVQ, 0); JUMP(VPSLLVQ, 1); JUMP(VPSRLVQ, 2); JUMP(VPSRLVQ, 3)
	JOIN(Y2, Y4); JOIN(Y3, Y5)

	LEAQ ·KingAttacks(SB), BX
	STORE(0, Y6, Y2, Y4, 0x20)
	STORE(64, Y7, Y3, Y5, 0x24)
	VZEROUPPER
	RET
