//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "encode_arm64.h"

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

// TILE moves four steps between memory and V0 to V15.
#define TILE(MOVE, pointer) \
	MOVE(pointer, V0, V1, V2, V3) \
	MOVE(pointer, V4, V5, V6, V7) \
	MOVE(pointer, V8, V9, V10, V11) \
	MOVE(pointer, V12, V13, V14, V15)

#define BUCKETED(OP, a, b, c, d) APPLY(OP, R9, a, b, c, d)

// COMMON is APPLY for a row of bytes. SADDW and SSUBW widen eight of them as they go.
#define SADDW 0x0e201000
#define SSUBW 0x0e203000
#define COMMON(OP, first) \
	VLD1.P 32(R9), [V28.B16, V29.B16] \
	ENCODE(OP, 28, first, first) \
	ENCODE(OP|HIGH, 28, first+1, first+1) \
	ENCODE(OP, 29, first+2, first+2) \
	ENCODE(OP|HIGH, 29, first+3, first+3)

#define BUCKETED_TILE(OP) BUCKETED(OP, V0, V1, V2, V3); BUCKETED(OP, V4, V5, V6, V7); BUCKETED(OP, V8, V9, V10, V11); BUCKETED(OP, V12, V13, V14, V15)
#define COMMON_TILE(OP) COMMON(OP, 0); COMMON(OP, 4); COMMON(OP, 8); COMMON(OP, 12)

// EACH_ROW applies to the tile each row of the list at an offset in the delta.
#define EACH_ROW(SORT, OP, offset, table, stride, loop, check) \
	MOVD (offset+list_Count)(R4), R8 \
	ADD  $(offset+list_Rows), R4, R10 \
	B    check \
loop: \
	MOVHU (R10)(R8<<1), R9 \
	MADD  stride, table, R9, R9 \
	SORT(OP) \
check: \
	SUBS $1, R8 \
	BGE  loop

TEXT ·updateNEON(SB), NOSPLIT, $0-48
	MOVD accumulator+0(FP), R0
	MOVD parent+8(FP), R1
	MOVD bucketed+16(FP), R2
	MOVD common+24(FP), R3
	MOVD rows+32(FP), R4
	MOVD width+40(FP), R5
	ADD  R5, R5, R6
	MOVD R5, R7

next:
	TILE(LOAD, R1)
	EACH_ROW(BUCKETED_TILE, VADD, delta_Bucketed+changes_Added, R2, R6, addZoned, addedZoned)
	EACH_ROW(BUCKETED_TILE, VSUB, delta_Bucketed+changes_Removed, R2, R6, subtractZoned, subtractedZoned)
	EACH_ROW(COMMON_TILE, SADDW, delta_Common+changes_Added, R3, R5, addCommon, addedCommon)
	EACH_ROW(COMMON_TILE, SSUBW, delta_Common+changes_Removed, R3, R5, subtractCommon, subtractedCommon)
	TILE(STORE, R0)
	ADD  $(8*STEP), R2
	ADD  $(4*STEP), R3
	SUBS $(4*STEP), R7
	BGT  next
	RET

// These take 16-bit lanes. SMLAL adds the products of the low four lanes to
// 32-bit ones, and SMLAL2 those of the high four.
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

#define WEIGH_STEP(accumulator, weights) \
	LOAD(accumulator, V0, V1, V2, V3) \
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
