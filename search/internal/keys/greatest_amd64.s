//go:build !purego

#include "textflag.h"

DATA lanes<>+0(SB)/8, $0x0706050403020100
GLOBL lanes<>(SB), RODATA|NOPTR, $8

// EIGHT takes the keys that lie before the end, which Y1 counts down to in each lane.
#define EIGHT(offset, v) VPCMPGTD Y2, Y1, v; VPBLENDVB v, offset(SI), Y4, v; VPSUBD Y3, Y1, Y1

// Most lists take one round, so that its end is easy to guess.
TEXT ·greatestAVX2(SB), NOSPLIT, $0-20
	MOVQ keys+0(FP), SI
	MOVQ count+8(FP), CX
	VMOVD CX, X1
	VPBROADCASTD X1, Y1
	VPMOVZXBD lanes<>(SB), Y2
	MOVL $8, AX
	VMOVD AX, X3
	VPBROADCASTD X3, Y3
	VPBROADCASTD (SI), Y4

round:
	EIGHT(0, Y5); EIGHT(32, Y6); EIGHT(64, Y7); EIGHT(96, Y8)
	VPMAXSD Y6, Y5, Y5
	VPMAXSD Y8, Y7, Y7
	VPMAXSD Y7, Y5, Y5
	VPMAXSD Y5, Y4, Y4
	ADDQ $128, SI
	SUBQ $32, CX
	JGT round
	VEXTRACTI128 $1, Y4, X0
	VPMAXSD X4, X0, X0
	VPSHUFD $0x4e, X0, X1
	VPMAXSD X1, X0, X0
	VPSHUFD $0xb1, X0, X1
	VPMAXSD X1, X0, X0
	VMOVD X0, AX
	MOVL AX, ret+16(FP)
	VZEROUPPER
	RET
