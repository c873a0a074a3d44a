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
#define V14 Y14
#define V15 Y15
#define BYTES 32

// EACH_VECTOR applies OP to every vector of 256 bytes, held in V0 and up.
#define EACH_VECTOR(OP) OP(0, Y0); OP(32, Y1); OP(64, Y2); OP(96, Y3); OP(128, Y4); OP(160, Y5); OP(192, Y6); OP(224, Y7)

// ROOT_QUOTIENT divides x by about the square root of y, which it overwrites.
#define ROOT_QUOTIENT(x, y) VRSQRTPS y, y; VMULPS y, x, x

// KEEP_BELOW clears the 16-bit values of x whose key is not below limit.
#define KEEP_BELOW(x, key, limit) VPCMPGTW key, limit, key; VPAND key, x, x

// KEEP_LESS clears the floats of x unless a is less than b. It overwrites V3.
#define KEEP_LESS(x, a, b) VCMPPS $1, b, a, Y3; VANDPS Y3, x, x

// STORE_BYTES stores the 16-bit values of V0 as bytes.
#define STORE_BYTES(to) VEXTRACTI128 $1, Y0, X1; VPACKSSWB X1, X0, X0; VMOVUPS X0, to

// FOLD sums the 128-bit parts of V8 into X8.
#define FOLD VEXTRACTF128 $1, Y8, X9; VADDPS X9, X8, X8

// DOT adds the products of four inputs and an AffineGroup to the sums in Y0 and Y1.
#define DOT(group, sum) \
	VPBROADCASTD (group*4)(SI), Y8 \
	VPMADDUBSW   (group*64)(R9), Y8, Y9 \
	VPMADDUBSW   (group*64+32)(R9), Y8, Y10 \
	VPMADDWD     Y15, Y9, Y9 \
	VPMADDWD     Y15, Y10, Y10 \
	VPADDD       Y9, Y0, Y0 \
	VPADDD       Y10, Y1, Y1

#define STORE_DOTS VPADDD (DI), Y0, Y0; VPADDD 32(DI), Y1, Y1; VMOVUPS Y0, (DI); VMOVUPS Y1, 32(DI)

#include "bodies_amd64.h"
#include "matrix_amd64.h"

TEXT ·applyRowsAVX2(SB), NOSPLIT, $0-80
	MOVQ sum+0(FP), DI
	MOVQ rows_base+8(FP), SI
	MOVQ added_base+32(FP), R8
	MOVQ added_len+40(FP), R9
	MOVQ removed_base+56(FP), R10
	MOVQ removed_len+64(FP), R11
	APPLY_ROWS(ADD, SUBTRACT, 11)
	VZEROUPPER
	RET

TEXT ·applyBytesAVX2(SB), NOSPLIT, $0-80
	MOVQ sum+0(FP), DI
	MOVQ rows_base+8(FP), SI
	MOVQ added_base+32(FP), R8
	MOVQ added_len+40(FP), R9
	MOVQ removed_base+56(FP), R10
	MOVQ removed_len+64(FP), R11
	APPLY_ROWS(ADD_BYTES, SUBTRACT_BYTES, 10)
	VZEROUPPER
	RET

TEXT ·multiplyPairsAVX2(SB), NOSPLIT, $0-24
	MOVQ products+0(FP), DI
	MOVQ sum+8(FP), SI
	MOVQ bits+16(FP), R8
	MULTIPLY_PAIRS
	VZEROUPPER
	RET

TEXT ·affineAVX2(SB), NOSPLIT, $0-56
	MOVQ outputs+0(FP), DI
	MOVQ inputs_base+8(FP), SI
	MOVQ inputs_len+16(FP), R8
	MOVQ weights_base+32(FP), R9
	AFFINE
	VZEROUPPER
	RET

TEXT ·forwardAVX2(SB), NOSPLIT, $0-168
	MOVQ outputs_base+0(FP), DI
	MOVQ accumulators_base+24(FP), SI
	MOVQ perspectives_base+48(FP), R8
	MOVQ perspectives_len+56(FP), R9
	MOVQ bucketed_base+96(FP), R10
	MOVQ outputWeights_base+144(FP), R11
	MOVQ lists_base+72(FP), R12
	MOVQ common_base+120(FP), R13
	FORWARD
	VZEROUPPER
	RET

TEXT ·backwardAVX2(SB), NOSPLIT, $0-144
	MOVQ slopes_base+0(FP), DI
	MOVQ accumulators_base+24(FP), SI
	MOVQ perspectives_base+48(FP), R8
	MOVQ perspectives_len+56(FP), R9
	MOVQ errors_base+72(FP), R10
	MOVQ outputWeights_base+96(FP), R11
	MOVQ outputGradients_base+120(FP), R12
	BACKWARD
	VZEROUPPER
	RET

TEXT ·gatherAVX2(SB), NOSPLIT, $0-96
	MOVQ gradients_base+0(FP), DI
	MOVQ slopes_base+24(FP), SI
	MOVQ uses_base+48(FP), R8
	MOVQ uses_len+56(FP), R9
	MOVQ users_base+72(FP), R10
	GATHER
	VZEROUPPER
	RET

TEXT ·multiplyAVX2(SB), NOSPLIT, $0-24
	MOVQ sums+0(FP), DI
	MOVQ left+8(FP), SI
	MOVQ right+16(FP), R8
	MULTIPLY
	VZEROUPPER
	RET

TEXT ·screluAVX2(SB), NOSPLIT, $0-56
	MOVQ activations+0(FP), DI
	MOVQ accumulators_base+8(FP), SI
	MOVQ perspectives_base+32(FP), R8
	MOVQ perspectives_len+40(FP), R9
	SCRELU
	VZEROUPPER
	RET

TEXT ·screluSlopesAVX2(SB), NOSPLIT, $0-56
	MOVQ slopes+0(FP), DI
	MOVQ accumulators_base+8(FP), SI
	MOVQ perspectives_base+32(FP), R8
	MOVQ perspectives_len+40(FP), R9
	SCRELU_SLOPES
	VZEROUPPER
	RET

TEXT ·activateAVX2(SB), NOSPLIT, $0-16
	MOVQ outputs+0(FP), DI
	MOVQ sums+8(FP), SI
	EACH_SUM(OUTPUTS)
	VZEROUPPER
	RET

TEXT ·sumSlopesAVX2(SB), NOSPLIT, $0-16
	MOVQ outputSlopes+0(FP), DI
	MOVQ sums+8(FP), SI
	EACH_SUM(SUM_SLOPE)
	VZEROUPPER
	RET

TEXT ·stepsAVX2(SB), NOSPLIT, $0-80
	MOVQ steps_base+0(FP), DI
	MOVQ steps_len+8(FP), SI
	MOVQ moments_base+24(FP), R8
	MOVQ gradients_base+48(FP), R9
	MOVQ adam+72(FP), R10
	STEPS
	VZEROUPPER
	RET

TEXT ·updateAVX2(SB), NOSPLIT, $0-152
	MOVQ weights_base+0(FP), DI
	MOVQ weights_len+8(FP), SI
	MOVQ moments_base+48(FP), R8
	MOVQ gradients_base+72(FP), R9
	MOVQ adam+144(FP), R10
	MOVQ rounded_base+24(FP), R11
	MOVQ sharedGradients_base+96(FP), R12
	MOVQ sharedSteps_base+120(FP), R13
	UPDATE
	VZEROUPPER
	RET

TEXT ·updateCommonAVX2(SB), NOSPLIT, $0-128
	MOVQ weights_base+0(FP), DI
	MOVQ rows_len+104(FP), SI
	MOVQ rows_base+96(FP), DX
	MOVQ gradients_base+72(FP), R9
	MOVQ adam+120(FP), R10
	MOVQ rounded_base+24(FP), R12
	MOVQ moments_base+48(FP), R13
	UPDATE_COMMON
	VZEROUPPER
	RET
