// The body of the kernel that updates both accumulators, written once for any vector width.
// A tile names each of its places with a vector for either side. The accumulators' pointers are
// at DI and their parents' at SI, the tables in R8 and R9, the deltas in R10 and the width in DX.
// CX is the tile's offset in bytes, and AX and R12 are each side's row.

#define LOAD_BOTH(n, a, b) VMOVUPS (n*BYTES)(AX)(CX*1), a; VMOVUPS (n*BYTES)(R12)(CX*1), b
#define STORE_BOTH(n, a, b) VMOVUPS a, (n*BYTES)(AX)(CX*1); VMOVUPS b, (n*BYTES)(R12)(CX*1)
#define ADD_WORDS(n, a, b) VPADDW (n*BYTES)(AX), a, a; VPADDW (n*BYTES)(R12), b, b
#define SUBTRACT_WORDS(n, a, b) VPSUBW (n*BYTES)(AX), a, a; VPSUBW (n*BYTES)(R12), b, b
#define WIDEN(n) VPMOVSXBW (n*BYTES/2)(AX), V12; VPMOVSXBW (n*BYTES/2)(R12), V13
#define ADD_BYTES(n, a, b) WIDEN(n); VPADDW V12, a, a; VPADDW V13, b, b
#define SUBTRACT_BYTES(n, a, b) WIDEN(n); VPSUBW V12, a, a; VPSUBW V13, b, b

#define EACH_PAIR(TILE, OP, offset, table, stride, loop, done) \
	MOVQ (offset+list_Count)(R10), BX \
	TESTQ BX, BX \
	JEQ done \
loop: \
	MOVWLZX (offset+list_Rows-2)(R10)(BX*2), AX \
	MOVWLZX (delta__size+offset+list_Rows-2)(R10)(BX*2), R12 \
	IMULQ stride, AX \
	IMULQ stride, R12 \
	ADDQ table, AX \
	ADDQ table, R12 \
	TILE(OP) \
	DECQ BX \
	JNE loop \
done:

// BOTH_TILES updates tiles of so many vectors while one fits. The other arguments are its labels.
#define BOTH_TILES(TILE, vectors, tile, done, a, b, c, d, e, f, g, h) \
tile: \
	LEAQ (vectors*BYTES)(CX), R13 \
	CMPQ R13, R11 \
	JGT done \
	MOVQ (SI), AX; MOVQ 8(SI), R12 \
	TILE(LOAD_BOTH) \
	EACH_PAIR(TILE, ADD_WORDS, delta_Bucketed+changes_Added, R8, R11, a, b) \
	EACH_PAIR(TILE, SUBTRACT_WORDS, delta_Bucketed+changes_Removed, R8, R11, c, d) \
	EACH_PAIR(TILE, ADD_BYTES, delta_Common+changes_Added, R9, DX, e, f) \
	EACH_PAIR(TILE, SUBTRACT_BYTES, delta_Common+changes_Removed, R9, DX, g, h) \
	MOVQ (DI), AX; MOVQ 8(DI), R12 \
	TILE(STORE_BOTH) \
	ADDQ $(vectors*BYTES), R8 \
	ADDQ $(vectors*BYTES/2), R9 \
	MOVQ R13, CX \
	JMP tile \
done:

#define PAIRS4(OP) OP(0, V0, V1); OP(1, V2, V3); OP(2, V4, V5); OP(3, V6, V7)
#define PAIRS6(OP) PAIRS4(OP); OP(4, V8, V9); OP(5, V10, V11)

#define UPDATE_BOTH \
	LEAQ (DX)(DX*1), R11 \
	XORL CX, CX \
	WIDEST_PAIRS \
	BOTH_TILES(PAIRS4, 4, tile4, done4, a4, b4, c4, d4, e4, f4, g4, h4)
