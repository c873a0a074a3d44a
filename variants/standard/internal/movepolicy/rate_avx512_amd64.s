//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "rate_amd64.h"

// TO_BYTES turns eight sets into a byte for each square, by a transposition of each rank's bits.
#define BYTE_CONSTANTS VMOVDQU64 ·byRanks(SB), Z16; MOVQ $0x8040201008040201, AX; VPBROADCASTQ AX, Z17
#define TO_BYTES(v) VPERMB v, Z16, v; VGF2P8AFFINEQB $0, v, Z17, v

// SETS loads eight sets one at a time, as a wider load would wait for their stores.
#define PAIR(at, x) VMOVQ (at)(SI), x; VPINSRQ $1, (at+8)(SI), x, x
#define SETS(at) \
	PAIR(at, X0); PAIR(at+16, X1); PAIR(at+32, X2); PAIR(at+48, X3) \
	VINSERTI128 $1, X1, Y0, Y0; VINSERTI128 $1, X3, Y2, Y2; VINSERTI64X4 $1, Y2, Z0, Z0
#define INTERLEAVE(at) SETS(at); TO_BYTES(Z0); VPERMB Z0, Z18, Z0; VMOVDQU64 Z0, at(SI)

TEXT ·interleaveAVX512(SB), NOSPLIT, $0-8
	MOVQ s+0(FP), SI
	BYTE_CONSTANTS
	VMOVDQU64 ·byFiles(SB), Z18
	INTERLEAVE(Survey_contest); INTERLEAVE(Survey_terrain)
	VZEROUPPER
	RET

// The frame holds the empty squares that one, two and four steps in each direction
// may cross, for sliders, and then the same as zeros, for the other kinds.
#define OPEN 192

// REACH adds to Z1 the squares that attack a goal of Z0 in one direction (Kogge-Stone).
#define SPREAD(from, by, at) VPROLQ $((by)&63), from, Z3; VPTERNLOGQ.BCST $0xec, (at)(R12), from, Z3
#define REACH(n, by) \
	SPREAD(Z0, by, 8*n); VMOVDQA64 Z3, Z2 \
	SPREAD(Z2, 2*by, 64+8*n); VMOVDQA64 Z3, Z2 \
	SPREAD(Z2, 4*by, 128+8*n) \
	VPROLVQ.BCST (gait_by+8*n)(R13), Z3, Z3 \
	VPTERNLOGQ.BCST $0xf8, (gait_lands+8*n)(R13), Z3, Z1

#define ADD(x) VPMOVSXBD x, Z3; VPADDD Z3, Z8, Z8

// WEIGH adds an aspect's weights, by the low six bits of each move's index. K2 marks the unsafe moves.
#define WEIGH(aspect, offset, index) \
	VPERMB (aspect*256)(BX)(offset*1), index, Z2 \
	VPERMB (UNSAFE+aspect*256)(BX)(offset*1), index, K2, Z2 \
	ADD(X2)

// CONTEST looks up all eight bits of Z5, whose top ones are in K3.
#define CONTEST(sort, v) \
	VMOVDQU64 (sort+const_toContest*256)(BX), v \
	VPERMT2B (sort+const_toContest*256+64)(BX), Z5, v \
	VMOVDQU64 (sort+const_toContest*256+128)(BX), Z3 \
	VPERMT2B (sort+const_toContest*256+192)(BX), Z5, Z3 \
	VMOVDQU8 Z3, K3, v

// listAVX512 rates all of a piece's moves at once. It works back from the goals, to
// the squares from which the piece would newly attack each.
TEXT ·listAVX512(SB), NOSPLIT, $384-64
	MOVQ s+0(FP), SI
	MOVQ movers_base+8(FP), DI
	MOVQ movers_len+16(FP), R8
	MOVQ count+48(FP), CX
	TESTQ R8, R8
	JEQ done
	BYTE_CONSTANTS

	VPBROADCASTQ Survey_occupied(SI), Z0
	VPANDNQ ·gaits+5*gait__size+gait_lands(SB), Z0, Z0
	VMOVDQU64 ·gaits+5*gait__size+gait_by(SB), Z1
	VMOVDQU64 Z0, (SP)
	VPROLVQ Z1, Z0, Z2; VPANDQ Z2, Z0, Z0; VPADDQ Z1, Z1, Z1
	VMOVDQU64 Z0, 64(SP)
	VPROLVQ Z1, Z0, Z2; VPANDQ Z2, Z0, Z0
	VMOVDQU64 Z0, 128(SP)
	VPXOR X0, X0, X0
	VMOVDQU64 Z0, OPEN(SP); VMOVDQU64 Z0, (OPEN+64)(SP); VMOVDQU64 Z0, (OPEN+128)(SP)

	// Z18 has the goals, of which K4 marks the prey and K5 the mover's hanging pieces.
	SETS(Survey_king)
	VMOVDQA64 Z0, Z18
	MOVL $0x0f, AX; KMOVW AX, K4
	MOVL $0x40, AX; KMOVW AX, K5
	VMOVDQU64 ·squares(SB), Z19
	VMOVDQU64 ·byFiles(SB), Z0
	VPERMB Survey_contest(SI), Z0, Z20
	VPERMB Survey_terrain(SI), Z0, Z21
	VPBROADCASTB Survey_place(SI), Z22
	MOVL $7, AX; VPBROADCASTB AX, Z23
	MOVL $8, AX; VPBROADCASTB AX, Z24
	MOVL $100, AX; VPBROADCASTD AX, Z25
	NEGL AX; VPBROADCASTD AX, Z26

mover:
	// R9 is the origin, R10 the kind, and R11 the targets.
	ORIGIN(R10)
	MOVQ Mover_Targets(DI), R11

	VPBROADCASTQ Mover_Reach(DI), Z0
	VPANDNQ Z18, Z0, Z0
	VPANDQ.BCST Survey_prey(SI)(R10*8), Z0, K4, Z0
	MOVQ $-1, AX; BTRQ R9, AX; VPBROADCASTQ AX, Z1
	VPANDQ Z1, Z0, K5, Z0
	// Knights and kings, the kinds 2 and 6, do not slide.
	LEAQ (SP), R12; LEAQ OPEN(SP), AX
	LEAL 2(R10), DX; TESTL $3, DX; CMOVQEQ AX, R12
	IMUL3Q $gait__size, R10, R13; LEAQ ·gaits(SB), AX; ADDQ AX, R13
	VPXOR X1, X1, X1
	REACH(0, 1); REACH(1, 63); REACH(2, 8); REACH(3, 56); REACH(4, 9); REACH(5, 7); REACH(6, 57); REACH(7, 55)
	TO_BYTES(Z1)

	// From here on a lane is a move. Z4 has their destinations.
	KMOVQ R11, K1
	VPXOR X4, X4, X4 // AMD's processors would wait for its old value
	VPCOMPRESSB.Z Z19, K1, Z4
	MOVQ Survey_unsafe(SI)(R10*8), AX; PEXTQ R11, AX, AX; KMOVQ AX, K2
	MOVQ R10, BX; SHLQ $11, BX; ADDQ ·weights(SB), BX

	SUM_LEAVING
	VPBROADCASTD R12, Z8
	VPBROADCASTD R13, K2, Z8

	ANDL $0xc0, R10
	VPXORD Z22, Z4, Z5; WEIGH(const_toPlace, R10, Z5)
	XORL AX, AX
	VPERMB Z21, Z4, Z5; WEIGH(const_toTerrain, AX, Z5)
	VPERMB Z20, Z4, Z5; VPMOVB2M Z5, K3
	CONTEST(0, Z2); CONTEST(UNSAFE, Z6); VMOVDQU8 Z6, K2, Z2; ADD(X2)

	STAKES(DX)
	VPERMB Z1, Z4, Z5; WEIGH(const_threat, DX, Z5)
	MOVQ Survey_hanging(SI), AX; SHRXQ R9, AX, AX; ANDL $1, AX; SHLL $4, AX; ADDL AX, DX
	VPSRLW $3, Z5, Z6; VPANDD Z23, Z5, Z5; VPTERNLOGD $0xf8, Z24, Z6, Z5; WEIGH(const_duty, DX, Z5)

	VPSRAD $1, Z8, Z8; VPMINSD Z25, Z8, Z8; VPMAXSD Z26, Z8, Z8
	MOVQ ratings+40(FP), AX
	VMOVDQU32 Z8, (AX)(CX*4)
	VPMOVZXBD X4, Z4; VPSLLD $9, Z4, Z4; VPORD.BCST Mover_Origin(DI), Z4, Z4
	MOVQ moves+32(FP), AX
	VMOVDQU32 Z4, (AX)(CX*4)
	POPCNTQ R11, AX; ADDQ AX, CX

	ADDQ $Mover__size, DI
	DECQ R8
	JNE mover
	VZEROUPPER

done:
	MOVQ CX, ret+56(FP)
	RET
