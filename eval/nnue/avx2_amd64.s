//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define V0 Y0
#define V1 Y1
#define V2 Y2
#define V3 Y3
#define V4 Y4
#define V5 Y5
#define V6 Y6
#define V7 Y7
#define V8 Y8
#define V9 Y9
#define V10 Y10
#define V11 Y11
#define V12 Y12
#define BYTES 32

// FOLD sums the 128-bit parts of V0 into X0.
#define FOLD VEXTRACTI128 $1, Y0, X1; VPADDD X1, X0, X0

#include "bodies_amd64.h"

TEXT ·updateAVX2(SB), NOSPLIT, $0-48
	MOVQ sum+0(FP), DI
	MOVQ parent+8(FP), SI
	MOVQ zoned+16(FP), R8
	MOVQ common+24(FP), R9
	MOVQ rows+32(FP), R10
	MOVQ width+40(FP), DX
	UPDATE
	VZEROUPPER
	RET

TEXT ·outputAVX2(SB), NOSPLIT, $0-36
	MOVQ ours+0(FP), DI
	MOVQ theirs+8(FP), SI
	MOVQ weights+16(FP), R8
	MOVQ width+24(FP), DX
	OUTPUT
	MOVL AX, ret+32(FP)
	VZEROUPPER
	RET
