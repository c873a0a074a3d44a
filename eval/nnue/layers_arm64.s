//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "encode_arm64.h"

// A name ends in the size of the lanes that it reads: bytes, halves or words.
#define SQXTUN_H 0x2e212800
#define UMULL_B 0x2e20c000
#define SMULL_B 0x0e20c000
#define SMULL_H 0x0e60c000
#define SMLAL_H 0x0e608000
#define SADALP_H 0x4e606800
#define SMAX_W 0x4ea06400
#define SMIN_W 0x4ea06c00
#define MUL_W 0x4ea09c00
#define ROUND_OFF_9_BITS_H 0x6f172400
#define DROP_10_BITS_W 0x4f360400

// ACTIVATIONS writes one side's at R6.
#define ACTIVATIONS(sum, loop) \
	MOVD R5, R8 \
loop: \
	VLD1.P 32(sum), [V0.H8, V1.H8] \
	ENCODE(SQXTUN_H, 0, 0, 2) \
	ENCODE(SQXTUN_H|HIGH, 0, 1, 2) \
	ENCODE(UMULL_B, 2, 2, 0) \
	ENCODE(UMULL_B|HIGH, 2, 2, 1) \
	ENCODE(ROUND_OFF_9_BITS_H, 0, 0, 0) \
	ENCODE(ROUND_OFF_9_BITS_H, 0, 1, 1) \
	VUZP1  V1.B16, V0.B16, V0.B16 \
	VST1.P [V0.B16], 16(R6) \
	SUBS   $16, R8 \
	BGT    loop

// These apply OP to each vector that holds a layer's sums, by number and by name.
#define FIRST_UNITS(OP) OP(0, V0); OP(1, V1); OP(2, V2); OP(3, V3)
#define SECOND_UNITS(OP) FIRST_UNITS(OP); OP(4, V4); OP(5, V5); OP(6, V6); OP(7, V7)
#define LOAD(n, v) VLD1.P 16(R9), [v.S4]
#define STORE(n, v) VST1.P [v.S4], 16(R9)

// FIRST and SECOND weigh the inputs in V16 by the next weights at R9.
#define WIDEN(OP) VLD1.P 16(R9), [V17.B16]; ENCODE(OP, 16, 17, 18); ENCODE(OP|HIGH, 16, 17, 19)
#define FIRST(n, v) WIDEN(SMULL_B); VADDP V19.H8, V18.H8, V18.H8; ENCODE(SADALP_H, 0, 18, n)
#define SECOND(n, v) WIDEN(SMULL_H); VADDP V19.S4, V18.S4, V18.S4; VADD V18.S4, v.S4, v.S4
#define RESCALE(n, v) ENCODE(DROP_10_BITS_W, 0, n, n)

// ACTIVATE turns sums into pairs of outputs, and weighs them by the last layer at R10
// into V28. V29, V30 and V31 hold -1, 0 and 1.
#define ACTIVATE(n, v) \
	ENCODE(SMAX_W, 29, n, n) \
	ENCODE(SMIN_W, 31, n, n) \
	ENCODE(MUL_W, n, n, 16) \
	ENCODE(SMAX_W, 30, n, n) \
	VUSHR  $13, V16.S4, V16.S4 \
	VSLI   $16, V16.S4, v.S4 \
	VLD1.P 16(R10), [V17.H8] \
	ENCODE(SMLAL_H, 17, n, 28) \
	ENCODE(SMLAL_H|HIGH, 17, n, 28)

TEXT ·layersNEON(SB), NOSPLIT, $0-52
	MOVD ours+0(FP), R0
	MOVD theirs+8(FP), R1
	MOVD first+16(FP), R2
	MOVD later+24(FP), R3
	MOVD work+32(FP), R4
	MOVD width+40(FP), R5
	ADD  $layerWork_activations, R4, R6
	ACTIVATIONS(R0, ours)
	ACTIVATIONS(R1, theirs)

	// Every group is written to the list, and only a busy one is counted.
	ADD  $layerWork_activations, R4, R6
	ADD  $layerWork_busy, R4, R7
	LSR  $1, R5
	MOVD $0, R8

list:
	SUB   $1, R5
	MOVWU (R6)(R5<<2), R9
	MOVH  R5, (R7)(R8<<1)
	CMP   $0, R9
	CINC  NE, R8, R8
	CBNZ  R5, list

	ADD $laterLayers_FirstBiases, R3, R9
	FIRST_UNITS(LOAD)
	CBZ R8, activate

group:
	MOVHU.P 2(R7), R9
	ADD     R9<<2, R6, R10
	VLD1R   (R10), [V16.S4]
	ADD     R9<<6, R2, R9
	FIRST_UNITS(FIRST)
	SUB     $1, R8
	CBNZ    R8, group

activate:
	VMOV  V0.S[0], R11
	VMOVI $0, V28.B16
	VMOVI $0, V30.B16
	MOVD  $const_hiddenUnit, R9
	VDUP  R9, V31.S4
	VSUB  V31.S4, V30.S4, V29.S4
	ADD   $laterLayers_Last, R3, R10
	FIRST_UNITS(ACTIVATE)
	ADD   $layerWork_hidden, R4, R6
	MOVD  R6, R9
	FIRST_UNITS(STORE)
	ADD   $laterLayers_SecondBiases, R3, R9
	SECOND_UNITS(LOAD)
	ADD   $laterLayers_Second, R3, R9
	MOVD  $const_FirstUnits, R8

second:
	VLD1R.P 4(R6), [V16.S4]
	SECOND_UNITS(SECOND)
	SUB     $1, R8
	CBNZ    R8, second

	SECOND_UNITS(RESCALE)
	SECOND_UNITS(ACTIVATE)
	VADDV V28.S4, V28
	VMOV  V28.S[0], R0
	ADDW  R11<<10, R0
	MOVW  R0, ret+48(FP)
	RET
