// The kernels' bodies, written once for any vector width. V0 to V12 are vectors
// of BYTES bytes. Arguments are in DI, SI and R8 upward, and the width in DX.

// FOUR applies OP to the four vectors at offset CX.
#define FOUR(OP) OP(0, V0); OP(BYTES, V1); OP(2*BYTES, V2); OP(3*BYTES, V3)

#define BEGIN ADDQ DX, DX; XORL CX, CX
#define REPEAT(label) ADDQ $(4*BYTES), CX; CMPQ CX, DX; JLT label

// A tile is the part of a accumulator that stays in vectors while all rows pass by. The
// larger it is, the more of a row is fetched at once, and the fewer loops end.
#define TILE4(OP) OP(0, V0); OP(1, V1); OP(2, V2); OP(3, V3)
#define TILE8(OP) TILE4(OP); OP(4, V4); OP(5, V5); OP(6, V6); OP(7, V7)
#define TILE12(OP) TILE8(OP); OP(8, V8); OP(9, V9); OP(10, V10); OP(11, V11)
#define LOAD(n, v) VMOVUPS (n*BYTES)(SI), v
#define STORE(n, v) VMOVUPS v, (n*BYTES)(DI)
#define ADD_BUCKETED(n, v) VPADDW (n*BYTES)(AX), v, v
#define SUBTRACT_BUCKETED(n, v) VPSUBW (n*BYTES)(AX), v, v
#define ADD_COMMON(n, v) VPMOVSXBW (n*BYTES/2)(AX), V12; VPADDW V12, v, v
#define SUBTRACT_COMMON(n, v) VPMOVSXBW (n*BYTES/2)(AX), V12; VPSUBW V12, v, v

// EACH_ROW applies OP to the tile, for each row of the list at an offset in the delta.
#define EACH_ROW(TILE, OP, offset, table, stride, loop, done) \
	MOVQ (offset+list_Count)(R10), BX \
	TESTQ BX, BX \
	JEQ done \
loop: \
	MOVWLZX (offset+list_Rows-2)(R10)(BX*2), AX \
	IMULQ stride, AX \
	ADDQ table, AX \
	TILE(OP) \
	DECQ BX \
	JNE loop \
done:

#define BUCKETED_ROW(list, i, to) MOVWLZX (delta_Bucketed+list+list_Rows+2*i)(R10), to; IMULQ R11, to; ADDQ R8, to
#define MOVE(offset, v) VMOVUPS (offset)(SI)(CX*1), v; VPADDW (offset)(R12)(CX*1), v, v; VPSUBW (offset)(R13)(CX*1), v, v
#define TAKE(offset, v) VPSUBW (offset)(AX)(CX*1), v, v
#define PUT(offset, v) VMOVUPS v, (offset)(DI)(CX*1)

// PLAIN_MOVE spares the lists' loops where one bucketed row replaces one or two, and
// no common row changes. Without common rows, nearly every move is like that.
#define PLAIN_MOVE(otherwise) \
	MOVQ (delta_Bucketed+changes_Removed+list_Count)(R10), BX \
	LEAQ -1(BX), AX \
	SHRQ $1, AX \
	MOVQ (delta_Bucketed+changes_Added+list_Count)(R10), CX \
	DECQ CX \
	ORQ (delta_Common+changes_Added+list_Count)(R10), AX \
	ORQ (delta_Common+changes_Removed+list_Count)(R10), AX \
	ORQ AX, CX \
	JNE otherwise \
	BUCKETED_ROW(changes_Added, 0, R12) \
	BUCKETED_ROW(changes_Removed, 0, R13) \
	MOVQ R11, DX \
	DECQ BX \
	JEQ move \
	BUCKETED_ROW(changes_Removed, 1, AX) \
capture: \
	FOUR(MOVE); FOUR(TAKE); FOUR(PUT) \
	REPEAT(capture) \
	JMP finished \
move: \
	FOUR(MOVE); FOUR(PUT) \
	REPEAT(move) \
	JMP finished

// EACH_TILE updates tiles of so many vectors while CX, the bytes left, holds one.
// The other arguments are its labels.
#define EACH_TILE(TILE, vectors, tile, done, a, b, c, d, e, f, g, h) \
tile: \
	CMPQ CX, $(vectors*BYTES) \
	JLT done \
	TILE(LOAD) \
	EACH_ROW(TILE, ADD_BUCKETED, delta_Bucketed+changes_Added, R8, R11, a, b) \
	EACH_ROW(TILE, SUBTRACT_BUCKETED, delta_Bucketed+changes_Removed, R8, R11, c, d) \
	EACH_ROW(TILE, ADD_COMMON, delta_Common+changes_Added, R9, DX, e, f) \
	EACH_ROW(TILE, SUBTRACT_COMMON, delta_Common+changes_Removed, R9, DX, g, h) \
	TILE(STORE) \
	ADDQ $(vectors*BYTES), DI \
	ADDQ $(vectors*BYTES), SI \
	ADDQ $(vectors*BYTES), R8 \
	ADDQ $(vectors*BYTES/2), R9 \
	SUBQ $(vectors*BYTES), CX \
	JMP tile \
done:

#define UPDATE \
	LEAQ (DX)(DX*1), R11 \
	PLAIN_MOVE(lists) \
lists: \
	MOVQ R11, CX \
	WIDEST_TILES \
	EACH_TILE(TILE12, 12, tile12, done12, a12, b12, c12, d12, e12, f12, g12, h12) \
	EACH_TILE(TILE8, 8, tile8, done8, a8, b8, c8, d8, e8, f8, g8, h8) \
	EACH_TILE(TILE4, 4, tile4, finished, a4, b4, c4, d4, e4, f4, g4, h4)

// WEIGH adds v*w*v to total. The square of v would not fit 16 bits, but v*w does.
#define WEIGH(offset, accumulator, weights, total) \
	VPMAXSW (offset)(accumulator)(CX*1), V10, V8 \
	VPMINSW V11, V8, V8 \
	VPMULLW (offset)(weights)(CX*1), V8, V9 \
	VPMADDWD V8, V9, V9 \
	VPADDD V9, total, total

#define WEIGH_BOTH(offset, v) WEIGH(offset, DI, R8, v); WEIGH(offset, SI, R9, v)
#define ZERO(offset, v) VXORPS v, v, v

// TOTAL leaves the accumulator of V0's lanes in AX.
#define TOTAL \
	FOLD \
	VPSHUFD $0x4e, X0, X1 \
	VPADDD X1, X0, X0 \
	VPSHUFD $0xb1, X0, X1 \
	VPADDD X1, X0, X0 \
	VMOVD X0, AX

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
	TOTAL
