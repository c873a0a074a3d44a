//go:build !purego

#include "go_asm.h"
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
#define V12 Z12
#define BYTES 64

// FOLD accumulators the 128-bit parts of V0 into X0.
#define FOLD VEXTRACTI64X4 $1, Z0, Y1; VPADDD Y1, Y0, Y0; VEXTRACTI128 $1, Y0, X1; VPADDD X1, X0, X0

#define TILE16(OP) TILE12(OP); OP(12, Z16); OP(13, Z17); OP(14, Z18); OP(15, Z19)
#define WIDEST_TILES EACH_TILE(TILE16, 16, tile16, done16, a16, b16, c16, d16, e16, f16, g16, h16)

#define FIRST_UNITS(OP) OP(0, V0)
#define SECOND_UNITS(OP) OP(0, V0); OP(1, V1)

// IN_ORDER undoes the mixing of 64-bit parts by which V0 was packed. Z12 holds their order.
#define IN_ORDER VPERMQ Z0, Z12, Z0
#define MARK_BUSY VPTESTMD Z0, Z0, K1; KMOVW K1, (R12)

#include "bodies_amd64.h"
#include "layers_amd64.h"

TEXT ·updateAVX512(SB), NOSPLIT, $0-48
	MOVQ accumulator+0(FP), DI
	MOVQ parent+8(FP), SI
	MOVQ bucketed+16(FP), R8
	MOVQ common+24(FP), R9
	MOVQ rows+32(FP), R10
	MOVQ width+40(FP), DX
	UPDATE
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

TEXT ·layersAVX512(SB), NOSPLIT, $0-52
	MOVQ ours+0(FP), DI
	MOVQ theirs+8(FP), SI
	MOVQ first+16(FP), R8
	MOVQ later+24(FP), R9
	MOVQ work+32(FP), R10
	MOVQ width+40(FP), DX
	MOVQ $0x0705030106040200, AX
	VMOVQ AX, X12
	VPMOVZXBQ X12, Z12
	LAYERS
	MOVL AX, ret+48(FP)
	VZEROUPPER
	RET
