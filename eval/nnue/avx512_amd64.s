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
#define V13 Z13
#define BYTES 64

// FOLD accumulators the 128-bit parts of V0 into X0.
#define FOLD VEXTRACTI64X4 $1, Z0, Y1; VPADDD Y1, Y0, Y0; VEXTRACTI128 $1, Y0, X1; VPADDD X1, X0, X0

#define TILE16(OP) TILE12(OP); OP(12, Z16); OP(13, Z17); OP(14, Z18); OP(15, Z19)
#define WIDEST_TILES EACH_TILE(TILE16, 16, tile16, done16, a16, b16, c16, d16, e16, f16, g16, h16)

#define PAIRS12(OP) PAIRS6(OP); OP(6, Z16, Z17); OP(7, Z18, Z19); OP(8, Z20, Z21); OP(9, Z22, Z23); OP(10, Z24, Z25); OP(11, Z26, Z27)
#define WIDEST_PAIRS BOTH_TILES(PAIRS12, 12, tile12, done12, a12, b12, c12, d12, e12, f12, g12, h12)

#define FIRST_UNITS(OP) OP(0, V0)
#define SECOND_UNITS(OP) OP(0, V0); OP(1, V1)

// IN_ORDER undoes the mixing of 64-bit parts by which V0 was packed. Z12 holds their order.
#define IN_ORDER VPERMQ Z0, Z12, Z0
#define MARK_BUSY VPTESTMD Z0, Z0, K1; KMOVW K1, (R12)

#include "bodies_amd64.h"
#include "both_amd64.h"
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

TEXT ·updateBothAVX512(SB), NOSPLIT, $0-48
	MOVQ accumulators+0(FP), DI
	MOVQ parents+8(FP), SI
	MOVQ bucketed+16(FP), R8
	MOVQ common+24(FP), R9
	MOVQ rows+32(FP), R10
	MOVQ width+40(FP), DX
	UPDATE_BOTH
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

// PACK lists one side's busy groups at count BX: their activations, and where their weights lie.
// Z12 has those offsets, in the order in which the groups come out of packing.
#define PACK(sum, loop) \
	MOVQ DX, CX \
loop: \
	SQUARE(0, sum, Z0) \
	SQUARE(64, sum, Z1) \
	VPACKUSWB Z1, Z0, Z0 \
	VPTESTMD Z0, Z0, K1 \
	VPCOMPRESSD.Z Z0, K1, Z0 \
	VPCOMPRESSD.Z Z12, K1, Z1 \
	VMOVDQU32 Z0, layerWork_activations(R10)(BX*4) \
	VMOVDQU32 Z1, layerWork_busy(R10)(BX*4) \
	KMOVW K1, AX \
	POPCNTL AX, AX \
	ADDQ AX, BX \
	VPADDD Z13, Z12, Z12 \
	ADDQ $128, sum \
	SUBQ $64, CX \
	JGT loop

#define DOT(n, v) \
	MOVL (layerWork_busy+4*n)(R10)(CX*4), AX \
	VPBROADCASTD (layerWork_activations+4*n)(R10)(CX*4), Z8 \
	VPDPBUSD (R8)(AX*1), Z8, v

DATA packedGroups<>+0(SB)/8, $0x0b0a030209080100
DATA packedGroups<>+8(SB)/8, $0x0f0e07060d0c0504
GLOBL packedGroups<>(SB), RODATA|NOPTR, $16

// layersVNNI takes the busy groups eight at a time, into sums that do not wait for each other.
TEXT ·layersVNNI(SB), NOSPLIT, $0-52
	MOVQ ours+0(FP), DI
	MOVQ theirs+8(FP), SI
	MOVQ first+16(FP), R8
	MOVQ later+24(FP), R9
	MOVQ work+32(FP), R10
	MOVQ width+40(FP), DX
	ZERO(0, X10)
	SPLAT(0xff00ff, X11, Z11)
	SPLAT(16*64, X13, Z13)
	VPMOVZXBD packedGroups<>(SB), Z12
	VPSLLD $6, Z12, Z12
	XORL BX, BX
	PACK(DI, ours); PACK(SI, theirs)
	VMOVDQU32 Y10, layerWork_activations(R10)(BX*4)
	VMOVDQU32 Y10, layerWork_busy(R10)(BX*4)

	FIRST_BIAS(0, Z0)
	ZERO(0, X1); ZERO(0, X2); ZERO(0, X3); ZERO(0, X4); ZERO(0, X5); ZERO(0, X6); ZERO(0, X7)
	XORL CX, CX

eight:
	DOT(0, Z0); DOT(1, Z1); DOT(2, Z2); DOT(3, Z3); DOT(4, Z4); DOT(5, Z5); DOT(6, Z6); DOT(7, Z7)
	ADDQ $8, CX
	CMPQ CX, BX
	JLT eight
	VPADDD Z1, Z0, Z0; VPADDD Z3, Z2, Z2; VPADDD Z5, Z4, Z4; VPADDD Z7, Z6, Z6
	VPADDD Z2, Z0, Z0; VPADDD Z6, Z4, Z4; VPADDD Z4, Z0, Z0
	ZERO(0, X7)
	LATER_LAYERS
	MOVL AX, ret+48(FP)
	VZEROUPPER
	RET
