// The kernels' bodies, written once for any vector width. V0 to V11 are vectors
// of BYTES bytes. Arguments are in DI, SI and R8 upward, and the width in DX.

// FOUR applies OP to the four vectors at offset CX.
#define FOUR(OP) OP(0, V0); OP(BYTES, V1); OP(2*BYTES, V2); OP(3*BYTES, V3)

#define BEGIN ADDQ DX, DX; XORL CX, CX
#define REPEAT(label) ADDQ $(4*BYTES), CX; CMPQ CX, DX; JLT label

#define LOAD(offset, v) VMOVUPS (offset)(SI)(CX*1), v
#define STORE(offset, v) VMOVUPS v, (offset)(DI)(CX*1)
#define ONE_FOR_ONE(offset, v) VPADDW (offset)(R8)(CX*1), v, v; VPSUBW (offset)(R9)(CX*1), v, v
#define TAKE(offset, v) VPSUBW (offset)(R10)(CX*1), v, v

#define MOVE \
	BEGIN \
next: \
	FOUR(LOAD) \
	FOUR(ONE_FOR_ONE) \
	FOUR(STORE) \
	REPEAT(next)

#define CAPTURE \
	BEGIN \
next: \
	FOUR(LOAD) \
	FOUR(ONE_FOR_ONE) \
	FOUR(TAKE) \
	FOUR(STORE) \
	REPEAT(next)

#define ADD(offset, v) VPADDW (offset)(AX)(CX*1), v, v
#define SUBTRACT(offset, v) VPSUBW (offset)(AX)(CX*1), v, v
#define STORE_CACHE(offset, v) VMOVUPS v, (offset)(SI)(CX*1)

#define EACH_ROW(OP, list, count, loop, check) \
	MOVQ count, BX \
	JMP check \
loop: \
	MOVQ (list)(BX*8), AX \
	FOUR(OP) \
check: \
	DECQ BX \
	JGE loop

#define REBUILD \
	BEGIN \
next: \
	FOUR(LOAD) \
	EACH_ROW(ADD, R8, R9, add, added) \
	EACH_ROW(SUBTRACT, R10, R11, subtract, subtracted) \
	FOUR(STORE_CACHE) \
	FOUR(STORE) \
	REPEAT(next)

// WEIGH adds v*w*v to total. The square of v would not fit 16 bits, but v*w does.
#define WEIGH(offset, sum, weights, total) \
	VPMAXSW (offset)(sum)(CX*1), V10, V8 \
	VPMINSW V11, V8, V8 \
	VPMULLW (offset)(weights)(CX*1), V8, V9 \
	MULTIPLY_ADD(V8, V9, total)

#define WEIGH_BOTH(offset, v) WEIGH(offset, DI, R8, v); WEIGH(offset, SI, R9, v)
#define ZERO(offset, v) VXORPS v, v, v

// The total is left in AX.
#define OUTPUT \
	BEGIN \
	LEAQ (R8)(DX*1), R9 \
	ZERO(0, X0); ZERO(0, X1); ZERO(0, X2); ZERO(0, X3); ZERO(0, X10) \
	MOVL $255, AX \
	VMOVD AX, X11 \
	VPBROADCASTW X11, V11 \
next: \
	FOUR(WEIGH_BOTH) \
	REPEAT(next) \
	VPADDD V1, V0, V0 \
	VPADDD V3, V2, V2 \
	VPADDD V2, V0, V0 \
	FOLD \
	VPSHUFD $0x4e, X0, X1 \
	VPADDD X1, X0, X0 \
	VPSHUFD $0xb1, X0, X1 \
	VPADDD X1, X0, X0 \
	VMOVD X0, AX
