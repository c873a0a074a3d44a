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
#define V14 Z14
#define V15 Z15
#define BYTES 64

// These macros are described beside their AVX2 forms.
#define EACH_VECTOR(OP) OP(0, Z0); OP(64, Z1); OP(128, Z2); OP(192, Z3)
#define ROOT_QUOTIENT(x, y) VRSQRT14PS y, y; VMULPS y, x, x
#define KEEP_BELOW(x, key, limit) VPCMPGTW key, limit, K1; VMOVDQU16.Z x, K1, x
#define KEEP_LESS(x, a, b) VCMPPS $1, b, a, K1; VMOVUPS.Z x, K1, x
#define STORE_BYTES(to) VPMOVWB Z0, to
#define FOLD VEXTRACTF64X4 $1, Z8, Y9; VADDPS Y9, Y8, Y8; VEXTRACTF128 $1, Y8, X9; VADDPS X9, X8, X8
#define DOT(group, sum) VPBROADCASTD (group*4)(SI), Z8; VPDPBUSD (group*64)(R9), Z8, sum
#define STORE_DOTS \
	VPADDD Z1, Z0, Z0; VPADDD Z3, Z2, Z2; VPADDD Z5, Z4, Z4; VPADDD Z7, Z6, Z6 \
	VPADDD Z2, Z0, Z0; VPADDD Z6, Z4, Z4; VPADDD Z4, Z0, Z0; VPADDD (DI), Z0, Z0; VMOVUPS Z0, (DI)

#include "bodies_amd64.h"
#include "matrix_amd64.h"

TEXT ·applyRowsAVX512(SB), NOSPLIT, $0-80
	MOVQ sum+0(FP), DI
	MOVQ rows_base+8(FP), SI
	MOVQ added_base+32(FP), R8
	MOVQ added_len+40(FP), R9
	MOVQ removed_base+56(FP), R10
	MOVQ removed_len+64(FP), R11
	APPLY_ROWS(ADD, SUBTRACT, 11)
	VZEROUPPER
	RET

TEXT ·applyBytesAVX512(SB), NOSPLIT, $0-80
	MOVQ sum+0(FP), DI
	MOVQ rows_base+8(FP), SI
	MOVQ added_base+32(FP), R8
	MOVQ added_len+40(FP), R9
	MOVQ removed_base+56(FP), R10
	MOVQ removed_len+64(FP), R11
	APPLY_ROWS(ADD_BYTES, SUBTRACT_BYTES, 10)
	VZEROUPPER
	RET

TEXT ·multiplyPairsAVX512(SB), NOSPLIT, $0-24
	MOVQ products+0(FP), DI
	MOVQ sum+8(FP), SI
	MOVQ bits+16(FP), R8
	MULTIPLY_PAIRS
	VZEROUPPER
	RET

TEXT ·affineVNNI(SB), NOSPLIT, $0-56
	MOVQ outputs+0(FP), DI
	MOVQ inputs_base+8(FP), SI
	MOVQ inputs_len+16(FP), R8
	MOVQ weights_base+32(FP), R9
	AFFINE
	VZEROUPPER
	RET

TEXT ·forwardAVX512(SB), NOSPLIT, $0-168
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

TEXT ·backwardAVX512(SB), NOSPLIT, $0-144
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

TEXT ·gatherAVX512(SB), NOSPLIT, $0-96
	MOVQ gradients_base+0(FP), DI
	MOVQ slopes_base+24(FP), SI
	MOVQ uses_base+48(FP), R8
	MOVQ uses_len+56(FP), R9
	MOVQ users_base+72(FP), R10
	GATHER
	VZEROUPPER
	RET

TEXT ·multiplyAVX512(SB), NOSPLIT, $0-24
	MOVQ sums+0(FP), DI
	MOVQ left+8(FP), SI
	MOVQ right+16(FP), R8
	MULTIPLY
	VZEROUPPER
	RET

TEXT ·screluAVX512(SB), NOSPLIT, $0-56
	MOVQ activations+0(FP), DI
	MOVQ accumulators_base+8(FP), SI
	MOVQ perspectives_base+32(FP), R8
	MOVQ perspectives_len+40(FP), R9
	SCRELU
	VZEROUPPER
	RET

TEXT ·screluSlopesAVX512(SB), NOSPLIT, $0-56
	MOVQ slopes+0(FP), DI
	MOVQ accumulators_base+8(FP), SI
	MOVQ perspectives_base+32(FP), R8
	MOVQ perspectives_len+40(FP), R9
	SCRELU_SLOPES
	VZEROUPPER
	RET

TEXT ·activateAVX512(SB), NOSPLIT, $0-16
	MOVQ outputs+0(FP), DI
	MOVQ sums+8(FP), SI
	EACH_SUM(OUTPUTS)
	VZEROUPPER
	RET

TEXT ·sumSlopesAVX512(SB), NOSPLIT, $0-16
	MOVQ outputSlopes+0(FP), DI
	MOVQ sums+8(FP), SI
	EACH_SUM(SUM_SLOPE)
	VZEROUPPER
	RET

TEXT ·stepsAVX512(SB), NOSPLIT, $0-80
	MOVQ steps_base+0(FP), DI
	MOVQ steps_len+8(FP), SI
	MOVQ moments_base+24(FP), R8
	MOVQ gradients_base+48(FP), R9
	MOVQ adam+72(FP), R10
	STEPS
	VZEROUPPER
	RET

TEXT ·updateAVX512(SB), NOSPLIT, $0-152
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

TEXT ·updateCommonAVX512(SB), NOSPLIT, $0-128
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

// The first processors with AVX-512 lack VPDPBUSD.
#undef DOT
#define DOT(group, sum) VPBROADCASTD (group*4)(SI), Z8; VPMADDUBSW (group*64)(R9), Z8, Z8; VPMADDWD Z15, Z8, Z8; VPADDD Z8, sum, sum

TEXT ·affineAVX512(SB), NOSPLIT, $0-56
	MOVQ outputs+0(FP), DI
	MOVQ inputs_base+8(FP), SI
	MOVQ inputs_len+16(FP), R8
	MOVQ weights_base+32(FP), R9
	AFFINE
	VZEROUPPER
	RET
