//go:build !purego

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
#define BYTES 32

// MULTIPLY_ADD adds the products of a and b, in pairs, to total. It overwrites b.
#define MULTIPLY_ADD(a, b, total) VPMADDWD a, b, b; VPADDD b, total, total

// FOLD sums the 128-bit parts of V0 into X0.
#define FOLD VEXTRACTI128 $1, Y0, X1; VPADDD X1, X0, X0

#include "bodies_amd64.h"

TEXT ·moveAVX2(SB), NOSPLIT, $0-40
	MOVQ sum+0(FP), DI
	MOVQ parent+8(FP), SI
	MOVQ added+16(FP), R8
	MOVQ removed+24(FP), R9
	MOVQ width+32(FP), DX
	MOVE
	VZEROUPPER
	RET

TEXT ·captureAVX2(SB), NOSPLIT, $0-48
	MOVQ sum+0(FP), DI
	MOVQ parent+8(FP), SI
	MOVQ added+16(FP), R8
	MOVQ removed+24(FP), R9
	MOVQ taken+32(FP), R10
	MOVQ width+40(FP), DX
	CAPTURE
	VZEROUPPER
	RET

TEXT ·rebuildAVX2(SB), NOSPLIT, $0-72
	MOVQ sum+0(FP), DI
	MOVQ cache+8(FP), SI
	MOVQ added_base+16(FP), R8
	MOVQ added_len+24(FP), R9
	MOVQ removed_base+40(FP), R10
	MOVQ removed_len+48(FP), R11
	MOVQ width+64(FP), DX
	REBUILD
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
