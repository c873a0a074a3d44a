//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "threats_amd64.h"

// TARGETS gives each kind of attacker, in its lane, the pieces that count as its targets.
#define TARGETS(pieces, to) \
	NO_KINGS(pieces); VPBROADCASTQ.Z AX, K6, to \
	NO_PAWNS(pieces); VPBROADCASTQ AX, K7, to

// COMPRESS clears its destination, for whose old value AMD's processors would wait.
#define COMPRESS(from, mask, x, z) VPXOR x, x, x; VPCOMPRESSB.Z from, mask, z

// ROWS appends a row for each bit of one side's eight sets, at count CX. It packs the
// bytes that have any bits, and eight of those then serve as a mask by which to pack
// the bits' numbers. It takes four if eight would give more rows than a vector holds.
#define ROWS(sets, side, mailbox, lists, again, few) \
	VPTESTMB sets, sets, K1 \
	KMOVQ K1, BX \
again: \
	COMPRESS(sets, K1, X8, Z8) \
	COMPRESS(Z16, K1, X9, Z9) \
	VPERMB Z9, Z17, Z9 \
	VMOVQ X8, AX \
	MOVQ $-256, R12 \
	POPCNTQ AX, DX \
	CMPQ DX, $32 \
	JLE few \
	MOVL AX, AX \
	MOVQ $-16, R12 \
	POPCNTQ AX, DX \
few: \
	KMOVQ AX, K2 \
	VPCOMPRESSB.Z Z9, K2, Z9 \
	COMPRESS(Z18, K2, X10, Z10) \
	VPMOVZXBW Y9, Z9 \
	VPMOVZXBW Y10, Z10 \
	VPSLLW $3, Z9, Z11 \
	VPTERNLOGD $0xec, Z19, Z10, Z11 \
	VPERMB mailbox, Z11, Z10 \
	VPERMW Z20, Z10, Z10 \
	VPSRLW $3, Z9, Z9 \
	VPERMW side, Z9, Z9 \
	VPADDW Z11, Z10, Z10 \
	VPADDW Z9, Z10, Z10 \
	VPXORD Z23, Z10, Z9 \
	VPXORD Z24, Z10, Z10 \
	VMOVDQU64 Z9, (lists+list_Rows)(R10)(CX*2) \
	VMOVDQU64 Z10, (lists+list_Rows)(R11)(CX*2) \
	ADDQ DX, CX \
	PDEPQ BX, R12, BX \
	KMOVQ BX, K1 \
	TESTQ BX, BX \
	JNE again

// NEW keeps the attacks on targets that the other scene lacks, or has on another piece (Z25).
#define NEW(own, other, targets, to) VMOVDQA64 own, to; VPTERNLOGQ $0xb0, Z25, other, to; VPANDQ targets, to, to

TEXT ·listThreatsAVX512(SB), NOSPLIT, $0-40
	MOVQ t+0(FP), R12
	MOVQ before+8(FP), SI
	MOVQ now+16(FP), DI
	MOVQ attacksBefore+24(FP), R8
	MOVQ attacksNow+32(FP), R9
	MOVQ twinLists_a(R12), R10
	MOVQ twinLists_b(R12), R11
	VPBROADCASTW twinLists_flipA(R12), Z23
	VPBROADCASTW twinLists_flipB(R12), Z24

	// Z16 numbers the bytes, Z17 their eights and Z18 their places in an eight.
	VMOVDQU64 ·squares(SB), Z16
	MOVL $7, AX
	VPBROADCASTB AX, Z18
	VPSRLW $3, Z16, Z17
	VPANDD Z18, Z17, Z17
	VPANDD Z16, Z18, Z18
	MOVL $63, AX
	VPBROADCASTW AX, Z19
	VMOVDQU64 ·targetPlanes(SB), Y20
	VMOVDQU64 ·attackerPlanes(SB), X21
	VMOVDQU64 ·attackerPlanes+16(SB), X22
	MOVL $0xfc, AX
	KMOVW AX, K6
	MOVL $0x02, AX
	KMOVW AX, K7

	VMOVDQU64 placement_Mailbox(SI), Z26
	VMOVDQU64 placement_Mailbox(DI), Z27
	VPCMPB $4, Z26, Z27, K1
	KMOVQ K1, AX
	VPBROADCASTQ AX, Z25
	VMOVDQU64 (R8), Z0; VMOVDQU64 64(R8), Z1; VMOVDQU64 (R9), Z2; VMOVDQU64 64(R9), Z3
	TARGETS(SI, Z28); TARGETS(DI, Z29)
	NEW(Z2, Z0, Z29, Z4); NEW(Z3, Z1, Z29, Z5); NEW(Z0, Z2, Z28, Z6); NEW(Z1, Z3, Z28, Z7)

	XORL CX, CX
	ROWS(Z4, Z21, Z27, changes_Added, again1, few1)
	ROWS(Z5, Z22, Z27, changes_Added, again2, few2)
	COUNT(changes_Added)
	XORL CX, CX
	ROWS(Z6, Z21, Z26, changes_Removed, again3, few3)
	ROWS(Z7, Z22, Z26, changes_Removed, again4, few4)
	COUNT(changes_Removed)
	VZEROUPPER
	RET
