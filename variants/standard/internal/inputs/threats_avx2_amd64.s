//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "threats_amd64.h"

// TARGETS gives each kind of attacker, in its lane of Y8 or Y9, the pieces that count as its targets.
#define TARGETS(pieces) \
	NO_KINGS(pieces); VMOVQ AX, X9; VPBROADCASTQ X9, Y9 \
	NO_PAWNS(pieces); VMOVQ AX, X8; VPSLLDQ $8, X8, X8; VPBLENDD $0xf0, Y9, Y8, Y8

// NEW stores four sets of the attacks on targets that the other scene lacks, or has on
// another piece than before (not Y7). It marks the bytes that have none.
#define NEW(own, other, at, targets, frame, empty) \
	VPAND (at)(other), Y7, Y0; VPANDN (at)(own), Y0, Y0; VPAND targets, Y0, Y0 \
	VMOVDQU Y0, (frame+at)(SP) \
	VPCMPEQB Y6, Y0, Y0; VPMOVMSKB Y0, empty

#define SIDE(own, other, at, frame, ranks) \
	NEW(own, other, at, Y8, frame, ranks); NEW(own, other, at+32, Y9, frame, AX) \
	SHLQ $32, AX; ORQ AX, ranks; NOTQ ranks

// ROWS lists a row for each bit of the sixteen sets, a rank of a set at a time. The bits
// of white and black mark those ranks. Multiplying a piece takes its kind and its colour
// to their places in a row.
#define ROWS(pieces, frame, white, black, lists, next, done) \
	XORL CX, CX \
	MOVQ white, AX; ORQ black, AX \
	JEQ done \
next: \
	TZCNTQ black, R15; ADDL $64, R15; TZCNTQ white, AX; CMOVLCS R15, AX \
	MOVBLZX (frame)(SP)(AX*1), R15 \
	VMOVQ (R8)(R15*8), X0 \
	VPBROADCASTW (R9)(AX*2), X2 \
	ANDL $7, AX \
	VMOVQ placement_Mailbox(pieces)(AX*8), X1 \
	VPSHUFB X0, X1, X1; VPMOVZXBW X1, X1; VPMULLW X12, X1, X1; VPAND X13, X1, X1 \
	VPMOVZXBW X0, X0; VPADDW X2, X0, X0; VPADDW X1, X0, X0 \
	VPXOR X10, X0, X1; VMOVDQU X1, (lists+list_Rows)(R10)(CX*2) \
	VPXOR X11, X0, X1; VMOVDQU X1, (lists+list_Rows)(R11)(CX*2) \
	POPCNTL R15, R15; ADDQ R15, CX \
	MOVQ white, AX; MOVQ black, R15; SUBQ $1, AX; SBBQ $0, R15 \
	ANDQ AX, white; ANDQ R15, black \
	MOVQ white, AX; ORQ black, AX \
	JNE next \
done: \
	COUNT(lists)

#define SAME(at, to) VMOVDQU (placement_Mailbox+at)(SI), Y0; VPCMPEQB (placement_Mailbox+at)(DI), Y0, Y0; VPMOVMSKB Y0, to
#define SPLAT(value, x) MOVL $(value), AX; VMOVD AX, x; VPBROADCASTW x, x

TEXT ·listThreatsAVX2(SB), NOSPLIT, $256-40
	MOVQ t+0(FP), R12
	MOVQ before+8(FP), SI
	MOVQ now+16(FP), DI
	MOVQ attacksBefore+24(FP), R8
	MOVQ attacksNow+32(FP), R9
	MOVQ twinLists_a(R12), R10
	MOVQ twinLists_b(R12), R11
	VPBROADCASTW twinLists_flipA(R12), X10
	VPBROADCASTW twinLists_flipB(R12), X11
	SPLAT(0x108, X12); SPLAT(0x740, X13)
	VPXOR X6, X6, X6

	SAME(0, AX); SAME(32, BX)
	SHLQ $32, BX; ORQ BX, AX; VMOVQ AX, X7; VPBROADCASTQ X7, Y7
	TARGETS(DI); SIDE(R9, R8, 0, 0, BX); SIDE(R9, R8, 64, 0, DX)
	TARGETS(SI); SIDE(R8, R9, 0, 128, R12); SIDE(R8, R9, 64, 128, R13)

	LEAQ ·filesOf(SB), R8
	LEAQ ·rankRows(SB), R9
	ROWS(DI, 0, BX, DX, changes_Added, next1, done1)
	ROWS(SI, 128, R12, R13, changes_Removed, next2, done2)
	VZEROUPPER
	RET
