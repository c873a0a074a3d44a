//go:build !purego

#include "textflag.h"

#define V0 Z0
#define V1 Z1
#define V2 Z2
#define V3 Z3
#define V4 Z4
#define V5 Z5
#define V6 Z6
#define V7 Z7
#define V8 Z8
#define V9 Z9
#define V10 Z10
#define V11 Z11
#define BYTES 64

// These macros are described beside their AVX2 forms.
#define MULTIPLY_ADD(a, b, total) VPDPWSSD a, b, total
#define FOLD VEXTRACTI64X4 $1, Z0, Y1; VPADDD Y1, Y0, Y0; VEXTRACTI128 $1, Y0, X1; VPADDD X1, X0, X0

#include "bodies_amd64.h"

TEXT ·moveAVX512(SB), NOSPLIT, $0-40
	MOVQ sum+0(FP), DI
	MOVQ parent+8(FP), SI
	MOVQ added+16(FP), R8
	MOVQ removed+24(FP), R9
	MOVQ width+32(FP), DX
	MOVE
	VZEROUPPER
	RET

TEXT ·captureAVX512(SB), NOSPLIT, $0-48
	MOVQ sum+0(FP), DI
	MOVQ parent+8(FP), SI
	MOVQ added+16(FP), R8
	MOVQ removed+24(FP), R9
	MOVQ taken+32(FP), R10
	MOVQ width+40(FP), DX
	CAPTURE
	VZEROUPPER
	RET

TEXT ·rebuildAVX512(SB), NOSPLIT, $0-72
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

TEXT ·outputAVX512(SB), NOSPLIT, $0-36
	MOVQ ours+0(FP), DI
	MOVQ theirs+8(FP), SI
	MOVQ weights+16(FP), R8
	MOVQ width+24(FP), DX
	OUTPUT
	MOVL AX, ret+32(FP)
	VZEROUPPER
	RET
