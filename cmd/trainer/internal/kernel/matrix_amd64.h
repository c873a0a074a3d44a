// The bodies of the kernels for matrices, written like those of bodies_amd64.h.

// ROW_BYTES finds how far apart a matrix's rows lie.
#define ROW_BYTES(matrix, to) MOVQ Matrix_RowStep(matrix), to; SHLQ $2, to

#define EIGHT(OP) OP(V0); OP(V1); OP(V2); OP(V3); OP(V4); OP(V5); OP(V6); OP(V7)
#define LOAD_SUM(v) VMOVUPS (AX), v; ADDQ CX, AX
#define STORE_SUM(v) VMOVUPS v, (AX); ADDQ CX, AX
#define ADD_PRODUCT(factor, v) VBROADCASTSS factor, V9; VFMADD231PS V9, V8, v
#define ADD_PRODUCTS(first, a, b, c, d) \
	ADD_PRODUCT((first), a) \
	ADD_PRODUCT((first)(R9*1), b) \
	ADD_PRODUCT((first)(R9*2), c) \
	ADD_PRODUCT((first)(R10*1), d) \
	LEAQ (first)(R13*4), first

// FIND_SUMS points AX at row R11 and column R12, and leaves the bytes of a row in CX.
#define FIND_SUMS ROW_BYTES(DI, CX); MOVQ R11, AX; IMULQ CX, AX; LEAQ (AX)(R12*4), AX; ADDQ Matrix_Data(DI), AX

// sums, left, right. Eight rows of one vector stay in V0 to V7 while the factors pass by.
#define MULTIPLY \
	ROW_BYTES(SI, R9) \
	LEAQ (R9)(R9*2), R10 \
	MOVQ Matrix_ColumnStep(SI), R13 \
	ROW_BYTES(R8, R15) \
	XORL R11, R11 \
rows: \
	XORL R12, R12 \
columns: \
	FIND_SUMS \
	EIGHT(LOAD_SUM) \
	MOVQ R11, AX \
	IMULQ R9, AX \
	ADDQ Matrix_Data(SI), AX \
	LEAQ (AX)(R9*4), BX \
	MOVQ Matrix_Data(R8), DX \
	LEAQ (DX)(R12*4), DX \
	MOVQ Matrix_Columns(SI), CX \
factors: \
	VMOVUPS (DX), V8 \
	ADD_PRODUCTS(AX, V0, V1, V2, V3) \
	ADD_PRODUCTS(BX, V4, V5, V6, V7) \
	ADDQ R15, DX \
	DECQ CX \
	JNE factors \
	FIND_SUMS \
	EIGHT(STORE_SUM) \
	ADDQ $(BYTES/4), R12 \
	CMPQ R12, Matrix_Columns(DI) \
	JLT columns \
	ADDQ $const_BlockRows, R11 \
	CMPQ R11, Matrix_Rows(DI) \
	JLT rows

// EACH_PERSPECTIVE applies OP to the accumulators at AX, and to their row of the matrix at BX.
// It takes the matrix, accumulators, perspectives and their number.
#define EACH_PERSPECTIVE(OP) \
	MOVQ Matrix_Data(DI), BX \
	ROW_BYTES(DI, CX) \
	JMP check \
perspective: \
	MOVL (R8), AX \
	SHLQ $8, AX \
	ADDQ SI, AX \
	EACH_VECTOR(OP) \
	ADDQ $4, R8 \
	ADDQ CX, BX \
check: \
	DECQ R9 \
	JGE perspective

// V14 holds 2¹⁶, where floats lie 1/128 apart. V15 holds just over 1/2¹⁶, so that halves round up.
#define PUT_SQUARE(offset, v) VMULPS v, v, v; VFMADD213PS V14, V15, v; VSUBPS V14, v, v; VMOVUPS v, (offset)(BX)
#define SQUARE(offset, v) VMOVUPS offset(AX), v; SPLIT(v, V10, V11); PUT_SQUARE(offset, V10); PUT_SQUARE(offset+256, V11)

// The accumulators have left the cache, so SCRELU first asks for all of them.
#define SCRELU \
	MOVQ R9, CX \
	JMP fetched \
fetch: \
	MOVL (R8)(CX*4), BX \
	SHLQ $8, BX \
	ADDQ SI, BX \
	FETCH(0) \
fetched: \
	DECQ CX \
	JGE fetch \
	SPLAT(0x47800000, X14, V14); SPLAT(0x37800001, X15, V15) \
	EACH_PERSPECTIVE(SQUARE)

#define SQUARE_SLOPE(offset, v) \
	VMOVUPS offset(AX), v \
	SPLIT(v, V10, V11) \
	VMULPS offset(BX), V10, V10 \
	VMULPS (offset+256)(BX), V11, V11 \
	JOIN(V10, V11) \
	KEEP_BELOW(V10, v, V15) \
	VMOVUPS V10, offset(AX)

#define SCRELU_SLOPES SPLAT(0x00ff00ff, X15, V15); EACH_PERSPECTIVE(SQUARE_SLOPE)

// EACH_SUM applies OP to the sums at AX, and to their outputs at BX and R9, all
// indexed by CX. It takes the outputs and the sums. V14 and V15 hold 0 and 1.
#define EACH_SUM(OP) \
	ZERO(0, V14) \
	SPLAT(0x3f800000, X15, V15) \
	MOVQ Matrix_Data(SI), AX \
	MOVQ Matrix_Data(DI), BX \
	MOVQ Matrix_Rows(SI), DX \
	MOVQ Matrix_Columns(SI), R8 \
	ROW_BYTES(SI, R10) \
	ROW_BYTES(DI, R11) \
row: \
	LEAQ (BX)(R8*4), R9 \
	XORL CX, CX \
next: \
	VMOVUPS (AX)(CX*4), V0 \
	VMULPS V0, V0, V1 \
	OP \
	ADDQ $(BYTES/4), CX \
	CMPQ CX, R8 \
	JLT next \
	ADDQ R10, AX \
	ADDQ R11, BX \
	DECQ DX \
	JNE row

#define OUTPUTS \
	VMAXPS V14, V0, V0 \
	VMINPS V15, V0, V0 \
	VMINPS V15, V1, V1 \
	VMOVUPS V0, (BX)(CX*4) \
	VMOVUPS V1, (R9)(CX*4)

#define SUM_SLOPE \
	VMOVUPS (BX)(CX*4), V2 \
	KEEP_LESS(V2, V14, V0) \
	VADDPS V0, V0, V0 \
	VFMADD231PS (R9)(CX*4), V0, V2 \
	KEEP_LESS(V2, V1, V15) \
	VMOVUPS V2, (AX)(CX*4)
