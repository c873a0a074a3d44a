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
#define V13 Y13
#define BYTES 32

// FOLD accumulators the 128-bit parts of V0 into X0.
#define FOLD VEXTRACTI128 $1, Y0, X1; VPADDD X1, X0, X0

// There are no vectors for a tile beyond twelve.
#define WIDEST_TILES

// Tiles of six serve only a width that divides by three.
#define WIDEST_PAIRS \
	MOVQ R11, AX; IMUL3Q $0xaaab, AX, AX; SHRQ $17, AX; LEAQ (AX)(AX*2), AX; CMPQ AX, R11; JNE done6 \
	BOTH_TILES(PAIRS6, 6, tile6, done6, a6, b6, c6, d6, e6, f6, g6, h6)

#define FIRST_UNITS(OP) OP(0, V0); OP(1, V1)
#define SECOND_UNITS(OP) TILE4(OP)

// IN_ORDER undoes the mixing of 64-bit parts by which V0 was packed.
#define IN_ORDER VPERMQ $0xd8, Y0, Y0
#define MARK_BUSY VPCMPGTD Y10, Y0, Y0; VMOVMSKPS Y0, AX; MOVB AX, (R12)

#include "bodies_amd64.h"
#include "both_amd64.h"
#include "layers_amd64.h"

TEXT ·updateAVX2(SB), NOSPLIT, $0-48
	MOVQ accumulator+0(FP), DI
	MOVQ parent+8(FP), SI
	MOVQ bucketed+16(FP), R8
	MOVQ common+24(FP), R9
	MOVQ rows+32(FP), R10
	MOVQ width+40(FP), DX
	UPDATE
	VZEROUPPER
	RET

TEXT ·updateBothAVX2(SB), NOSPLIT, $0-48
	MOVQ accumulators+0(FP), DI
	MOVQ parents+8(FP), SI
	MOVQ bucketed+16(FP), R8
	MOVQ common+24(FP), R9
	MOVQ rows+32(FP), R10
	MOVQ width+40(FP), DX
	UPDATE_BOTH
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

TEXT ·layersAVX2(SB), NOSPLIT, $0-52
	MOVQ ours+0(FP), DI
	MOVQ theirs+8(FP), SI
	MOVQ first+16(FP), R8
	MOVQ later+24(FP), R9
	MOVQ work+32(FP), R10
	MOVQ width+40(FP), DX
	LAYERS
	MOVL AX, ret+48(FP)
	VZEROUPPER
	RET
