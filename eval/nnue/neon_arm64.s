//go:build !purego

#include "textflag.h"

// A step is 32 values, in four vectors. Each load or store advances its pointer.
#define STEP 32
#define LOAD(from, a, b, c, d) VLD1.P 64(from), [a.H8, b.H8, c.H8, d.H8]
#define STORE(to, a, b, c, d) VST1.P [a.H8, b.H8, c.H8, d.H8], 64(to)

// APPLY adds or subtracts the next step of a row, to or from four vectors.
#define APPLY(OP, row, a, b, c, d) \
	LOAD(row, V28, V29, V30, V31) \
	OP V28.H8, a.H8, a.H8 \
	OP V29.H8, b.H8, b.H8 \
	OP V30.H8, c.H8, c.H8 \
	OP V31.H8, d.H8, d.H8

TEXT ·moveNEON(SB), NOSPLIT, $0-40
	MOVD sum+0(FP), R0
	MOVD parent+8(FP), R1
	MOVD added+16(FP), R2
	MOVD removed+24(FP), R3
	MOVD width+32(FP), R5

next:
	LOAD(R1, V0, V1, V2, V3)
	APPLY(VADD, R2, V0, V1, V2, V3)
	APPLY(VSUB, R3, V0, V1, V2, V3)
	STORE(R0, V0, V1, V2, V3)
	SUBS $STEP, R5
	BGT  next
	RET

TEXT ·captureNEON(SB), NOSPLIT, $0-48
	MOVD sum+0(FP), R0
	MOVD parent+8(FP), R1
	MOVD added+16(FP), R2
	MOVD removed+24(FP), R3
	MOVD taken+32(FP), R4
	MOVD width+40(FP), R5

next:
	LOAD(R1, V0, V1, V2, V3)
	APPLY(VADD, R2, V0, V1, V2, V3)
	APPLY(VSUB, R3, V0, V1, V2, V3)
	APPLY(VSUB, R4, V0, V1, V2, V3)
	STORE(R0, V0, V1, V2, V3)
	SUBS $STEP, R5
	BGT  next
	RET

// TILE moves four steps between memory and V0 to V15.
#define TILE(MOVE, pointer) \
	MOVE(pointer, V0, V1, V2, V3) \
	MOVE(pointer, V4, V5, V6, V7) \
	MOVE(pointer, V8, V9, V10, V11) \
	MOVE(pointer, V12, V13, V14, V15)

// EACH_ROW applies to the tile what each row of a list has at byte offset R7.
#define EACH_ROW(OP, list, count, loop, check) \
	MOVD count, R8 \
	B    check \
loop: \
	MOVD (list)(R8<<3), R9 \
	ADD  R7, R9 \
	APPLY(OP, R9, V0, V1, V2, V3) \
	APPLY(OP, R9, V4, V5, V6, V7) \
	APPLY(OP, R9, V8, V9, V10, V11) \
	APPLY(OP, R9, V12, V13, V14, V15) \
check: \
	SUBS $1, R8 \
	BGE  loop

TEXT ·rebuildNEON(SB), NOSPLIT, $0-72
	MOVD sum+0(FP), R0
	MOVD cache+8(FP), R1
	MOVD added_base+16(FP), R2
	MOVD added_len+24(FP), R3
	MOVD removed_base+40(FP), R4
	MOVD removed_len+48(FP), R6
	MOVD width+64(FP), R5
	MOVD R1, R10
	MOVD ZR, R7

next:
	TILE(LOAD, R1)
	EACH_ROW(VADD, R2, R3, add, added)
	EACH_ROW(VSUB, R4, R6, subtract, subtracted)
	TILE(STORE, R10)
	TILE(STORE, R0)
	ADD  $(8*STEP), R7
	SUBS $(4*STEP), R5
	BGT  next
	RET

// Go's assembler lacks these instructions. They take register numbers, the
// destination last, and 16-bit lanes; SMLAL adds the products of the low four
// lanes to 32-bit ones, and SMLAL2 those of the high four.
#define ENCODE(opcode, m, n, d) WORD $((opcode) | (m)<<16 | (n)<<5 | (d))
#define SMAX(m, n, d) ENCODE(0x4e606400, m, n, d)
#define MULTIPLY(m, n, d) ENCODE(0x4e609c00, m, n, d)
#define SMLAL(m, n, d) ENCODE(0x0e608000, m, n, d)
#define SMLAL2(m, n, d) ENCODE(0x4e608000, m, n, d)

// WEIGH clamps v, which is vector number i, and adds v*w*v to two totals of its
// own. The square of v would not fit 16 bits, but v*w does.
#define WEIGH(v, i) \
	SMAX(30, i, i) \
	VUMIN V31.H8, v.H8, v.H8 \
	MULTIPLY(i, i+4, i+4) \
	SMLAL(i, i+4, i+16) \
	SMLAL2(i, i+4, i+20)

#define WEIGH_STEP(sum, weights) \
	LOAD(sum, V0, V1, V2, V3) \
	LOAD(weights, V4, V5, V6, V7) \
	WEIGH(V0, 0) \
	WEIGH(V1, 1) \
	WEIGH(V2, 2) \
	WEIGH(V3, 3)

#define CLEAR(a, b, c, d) VMOVI $0, a.B16; VMOVI $0, b.B16; VMOVI $0, c.B16; VMOVI $0, d.B16
#define GATHER(a, b, c, d) VADD b.S4, a.S4, a.S4; VADD d.S4, c.S4, c.S4; VADD c.S4, a.S4, a.S4

TEXT ·outputNEON(SB), NOSPLIT, $0-36
	MOVD  ours+0(FP), R0
	MOVD  theirs+8(FP), R1
	MOVD  weights+16(FP), R2
	MOVD  width+24(FP), R5
	ADD   R5<<1, R2, R3
	VMOVI $0, V30.B16
	MOVD  $255, R4
	VDUP  R4, V31.H8
	CLEAR(V16, V17, V18, V19)
	CLEAR(V20, V21, V22, V23)

next:
	WEIGH_STEP(R0, R2)
	WEIGH_STEP(R1, R3)
	SUBS $STEP, R5
	BGT  next

	GATHER(V16, V17, V18, V19)
	GATHER(V20, V21, V22, V23)
	VADD  V20.S4, V16.S4, V16.S4
	VADDV V16.S4, V16
	VMOV  V16.S[0], R0
	MOVW  R0, ret+32(FP)
	RET
