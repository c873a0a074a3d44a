// The kernels' bodies, written once for any vector width. V0 to V15 are vectors
// of BYTES bytes. Each comment names the arguments in DI, SI and R8 upward.

#define SPLAT(value, x, v) MOVL $value, AX; VMOVD AX, x; VPBROADCASTD x, v
#define ZERO(offset, v) VXORPS v, v, v
#define LOAD(offset, v) VMOVUPS offset(DI), v
#define STORE(offset, v) VMOVUPS v, offset(DI)
#define ADD(offset, v) VPADDW offset(AX), v, v
#define ADD_SATURATING(offset, v) VPADDSW offset(AX), v, v
#define ADD_BYTES(offset, v) VPMOVSXBW (offset/2)(AX), V10; VPADDW V10, v, v
#define SUBTRACT(offset, v) VPSUBW offset(AX), v, v
#define SUBTRACT_BYTES(offset, v) VPMOVSXBW (offset/2)(AX), V10; VPSUBW V10, v, v

// EACH_ROW applies OP to the rows that a list names, each of 1<<log bytes.
#define EACH_ROW(OP, list, count, rows, log, loop, done) \
	XORL CX, CX \
	TESTQ count, count \
	JEQ done \
loop: \
	MOVWLZX (list)(CX*2), AX \
	SHLQ $log, AX \
	ADDQ rows, AX \
	EACH_VECTOR(OP) \
	INCQ CX \
	CMPQ CX, count \
	JLT loop \
done:

// JOIN rounds two vectors of floats into the halves of low's lanes.
#define JOIN(low, high) \
	VCVTPS2DQ low, low \
	VCVTPS2DQ high, high \
	VPSLLD $16, low, low \
	VPSLLD $16, high, high \
	VPSRLD $16, low, low \
	VORPS high, low, low

// SPLIT is the inverse of JOIN.
#define SPLIT(v, low, high) \
	VPSLLD $16, v, low \
	VPSRAD $16, v, high \
	VPSRAD $16, low, low \
	VCVTDQ2PS low, low \
	VCVTDQ2PS high, high

#define FETCH(offset) PREFETCHT0 offset(BX); PREFETCHT0 (offset+64)(BX); PREFETCHT0 (offset+128)(BX); PREFETCHT0 (offset+192)(BX)

// FETCH_ROWS asks for the whole of each row in a list, which is quicker than part by part.
#define FETCH_ROWS(list, count, log, row, part, done) \
	MOVQ count, CX \
row: \
	DECQ CX \
	JLT done \
	MOVWLZX (list)(CX*2), BX \
	SHLQ $log, BX \
	ADDQ SI, BX \
	LEAQ (1<<log)(BX), AX \
part: \
	FETCH(0); FETCH(256); FETCH(512); FETCH(768) \
	ADDQ $1024, BX \
	CMPQ BX, AX \
	JLT part \
	JMP row \
done:

// sum, rows, added, its length, removed, its length.
#define APPLY_ROWS(PLUS, MINUS, log) \
	FETCH_ROWS(R8, R9, log, newRow, newPart, fetched) \
	LEAQ 2048(DI), BX \
part: \
	EACH_VECTOR(LOAD) \
	EACH_ROW(PLUS, R8, R9, SI, log, add, added) \
	EACH_ROW(MINUS, R10, R11, SI, log, subtract, subtracted) \
	EACH_VECTOR(STORE) \
	ADDQ $256, DI \
	ADDQ $(1<<(log-3)), SI \
	CMPQ DI, BX \
	JLT part

#define PRODUCT(offset, v) \
	VPMAXSW (offset)(SI)(CX*1), V14, v \
	VPMAXSW (offset+1024)(SI)(CX*1), V14, V2 \
	VPMINSW V15, v, v \
	VPMINSW V15, V2, V2 \
	VPMULLW V2, v, v \
	VPSRLW X13, v, v

// products, sum, bits.
#define MULTIPLY_PAIRS \
	ZERO(0, V14) \
	XORL AX, AX \
	BTSL R8, AX \
	DECL AX \
	VMOVD AX, X15 \
	VPBROADCASTW X15, V15 \
	LEAQ -7(R8)(R8*1), AX \
	VMOVQ AX, X13 \
	XORL CX, CX \
next: \
	PRODUCT(0, V0) \
	PRODUCT(512, V1) \
	VPSLLW $8, V1, V1 \
	VORPS V1, V0, V0 \
	VMOVUPS V0, (DI)(CX*1) \
	ADDQ $BYTES, CX \
	CMPQ CX, $512 \
	JLT next

// outputs, inputs, their number, weights.
#define AFFINE \
	SPLAT(0x00010001, X15, V15) \
	ZERO(0, V0); ZERO(0, V1); ZERO(0, V2); ZERO(0, V3) \
	ZERO(0, V4); ZERO(0, V5); ZERO(0, V6); ZERO(0, V7) \
next: \
	DOT(0, V0); DOT(1, V1); DOT(2, V2); DOT(3, V3) \
	DOT(4, V4); DOT(5, V5); DOT(6, V6); DOT(7, V7) \
	ADDQ $32, SI \
	ADDQ $512, R9 \
	SUBQ $32, R8 \
	JGT next \
	STORE_DOTS

#define ACTIVATE(offset, v) \
	VPMAXSW V14, v, v \
	VPMINSW V15, v, v \
	VMOVUPS v, offset(SI) \
	SPLIT(v, V10, V11) \
	VMULPS V10, V10, V10 \
	VMULPS V11, V11, V11 \
	VFMADD231PS offset(BX), V10, V8 \
	VFMADD231PS (offset+256)(BX), V11, V9

// outputs, accumulators, perspectives, their number, bucketed, outputWeights, lists, common.
#define FORWARD \
	ZERO(0, V14) \
	SPLAT(0x00ff00ff, X15, V15) \
	JMP check \
perspective: \
	EACH_VECTOR(ZERO) \
	MOVWLZX Perspective_Bucketed(R8), DX \
	MOVL Perspective_Start(R8), BX \
	LEAQ (R12)(BX*2), BX \
	EACH_ROW(ADD, BX, DX, R10, 8, add, added) \
	LEAQ (BX)(DX*2), BX \
	MOVWLZX Perspective_Common(R8), DX \
	EACH_ROW(ADD_BYTES, BX, DX, R13, 7, addCommon, addedCommon) \
	MOVWLZX Perspective_OutputRow(R8), BX \
	SHLQ $9, BX \
	ADDQ R11, BX \
	ZERO(0, V8); ZERO(0, V9) \
	EACH_VECTOR(ACTIVATE) \
	VADDPS V9, V8, V8 \
	FOLD \
	VMOVHLPS X8, X8, X9 \
	VADDPS X9, X8, X8 \
	VMOVSHDUP X8, X9 \
	VADDSS X9, X8, X8 \
	VMOVSS X8, (DI) \
	ADDQ $4, DI \
	ADDQ $256, SI \
	ADDQ $Perspective__size, R8 \
check: \
	DECQ R9 \
	JGE perspective

// SLOPE turns the accumulators in a into their slopes.
#define SLOPE(offset, a) \
	VMULPS V14, a, V12 \
	VFMADD213PS (offset)(R12)(BX*1), V12, a \
	VMOVUPS a, (offset)(R12)(BX*1) \
	VMULPS (offset)(R11)(BX*1), V12, a

#define SLOPES(offset, v) \
	PREFETCHT0 (offset+2048)(SI) \
	VMOVUPS offset(SI), v \
	SPLIT(v, V10, V11) \
	SLOPE(offset, V10) \
	SLOPE(offset+256, V11) \
	JOIN(V10, V11) \
	KEEP_BELOW(V10, v, V15) \
	STORE(offset, V10)

// slopes, accumulators, perspectives, their number, errors, outputWeights, outputGradients.
#define BACKWARD \
	SPLAT(0x00ff00ff, X15, V15) \
	JMP check \
perspective: \
	VBROADCASTSS (R10), V14 \
	MOVWLZX Perspective_OutputRow(R8), BX \
	SHLQ $9, BX \
	EACH_VECTOR(SLOPES) \
	ADDQ $256, DI \
	ADDQ $256, SI \
	ADDQ $Perspective__size, R8 \
	ADDQ $4, R10 \
check: \
	DECQ R9 \
	JGE perspective

#define ACCUMULATE(offset, v) \
	SPLIT(v, V10, V11) \
	VADDPS offset(BX), V10, V10 \
	VADDPS (offset+256)(BX), V11, V11 \
	VMOVUPS V10, offset(BX) \
	VMOVUPS V11, (offset+256)(BX)

#define GRADIENT(use) MOVWLZX ((use)*Use__size+Use_Row)(R8), BX; SHLQ $9, BX; ADDQ DI, BX

// gradients, slopes, uses, their number, users.
#define GATHER \
	JMP check \
row: \
	GRADIENT(const_LookAhead) \
	FETCH(0); FETCH(256) \
	MOVWLZX Use_Count(R8), DX \
	EACH_VECTOR(ZERO) \
	EACH_ROW(ADD_SATURATING, R10, DX, SI, 8, add, added) \
	GRADIENT(0) \
	EACH_VECTOR(ACCUMULATE) \
	LEAQ (R10)(DX*2), R10 \
	ADDQ $Use__size, R8 \
check: \
	DECQ R9 \
	JGE row

#define LOAD_ADAM \
	VBROADCASTSS Adam_MeanRate(R10), V15 \
	VBROADCASTSS Adam_SquareRate(R10), V14 \
	VBROADCASTSS Adam_Epsilon(R10), V13 \
	VBROADCASTSS Adam_Rate(R10), V12 \
	ZERO(0, V11)

// ADAM reads and clears the gradient in V4, and leaves the step in v. CX is the
// offset within a row, and BX that plus the row's own.
#define ADAM(offset, v) \
	VMOVUPS (offset)(R9)(BX*1), V4 \
	VMOVUPS V11, (offset)(R9)(BX*1) \
	VMOVUPS (offset)(R8)(CX*1), v \
	VMOVUPS (offset+512)(R8)(CX*1), V2 \
	VSUBPS v, V4, V3 \
	VFMADD231PS V15, V3, v \
	VSUBPS V2, V13, V3 \
	VFMADD231PS V4, V4, V3 \
	VFMADD231PS V14, V3, V2 \
	VMOVUPS v, (offset)(R8)(CX*1) \
	VMOVUPS V2, (offset+512)(R8)(CX*1) \
	ROOT_QUOTIENT(v, V2) \
	VMULPS V12, v, v

// steps, their number, moments, gradients, adam.
#define STEPS \
	LOAD_ADAM \
	XORL BX, BX \
	JMP check \
row: \
	XORL CX, CX \
next: \
	ADAM(0, V0) \
	VMOVUPS V0, (DI)(BX*1) \
	ADDQ $BYTES, BX \
	ADDQ $BYTES, CX \
	CMPQ CX, $512 \
	JLT next \
	ADDQ $Moments__size, R8 \
check: \
	DECQ SI \
	JGE row

// SHARE passes the gradient on to the shared row, and adds that row's step to v.
#define SHARE(offset, v) \
	VADDPS (offset)(R12)(BX*1), V4, V4 \
	VMOVUPS V4, (offset)(R12)(BX*1) \
	VADDPS (offset)(R13)(BX*1), v, v

#define ALONE(offset, v) PREFETCHT0 (offset+2048)(R9)(BX*1)

#define MOVE_WEIGHT(SHARING, offset, v) \
	PREFETCHT0 (offset+4096)(R8)(CX*1) \
	PREFETCHT0 (offset+4608)(R8)(CX*1) \
	PREFETCHT0 (offset+2048)(DI)(BX*1) \
	ADAM(offset, v) \
	SHARING(offset, v) \
	VFMSUB231PS (offset)(DI)(BX*1), V10, v \
	VMINPS V9, v, v \
	VMAXPS V8, v, v \
	VMOVUPS v, (offset)(DI)(BX*1) \
	VMULPS V7, v, v

#define LOAD_LIMITS \
	VBROADCASTSS Adam_Keep(R10), V10 \
	VBROADCASTSS Adam_Clip(R10), V9 \
	VSUBPS V9, V11, V8 \
	SPLAT(const_One, X7, V7) \
	VCVTDQ2PS V7, V7

#define KEEP_SHORTS VMOVUPS V0, (R11); ADDQ $BYTES, R11
#define KEEP_BYTES STORE_BYTES((R11)); ADDQ $(BYTES/2), R11

// MOVE_ROW updates the row at offset BX, whose moments are at R8, and rounds it to R11.
#define MOVE_ROW(SHARING, KEEP) \
	XORL CX, CX \
next: \
	MOVE_WEIGHT(SHARING, 0, V0) \
	MOVE_WEIGHT(SHARING, 256, V1) \
	JOIN(V0, V1) \
	KEEP \
	ADDQ $BYTES, BX \
	ADDQ $BYTES, CX \
	CMPQ CX, $256 \
	JLT next

// weights, their number, moments, gradients, adam, rounded, sharedGradients, sharedSteps.
#define UPDATE \
	LOAD_ADAM \
	LOAD_LIMITS \
	XORL BX, BX \
	JMP check \
row: \
	MOVE_ROW(SHARE, KEEP_SHORTS) \
	ADDQ $256, BX \
	ADDQ $Moments__size, R8 \
check: \
	DECQ SI \
	JGE row

// weights, the number of rows, nothing, gradients, adam, nothing, rounded, moments.
// The list of rows is in DX.
#define UPDATE_COMMON \
	LOAD_ADAM \
	LOAD_LIMITS \
	JMP check \
row: \
	MOVWLZX (DX), BX \
	SHLQ $7, BX \
	LEAQ (R12)(BX*1), R11 \
	LEAQ (R13)(BX*8), R8 \
	SHLQ $2, BX \
	MOVE_ROW(ALONE, KEEP_BYTES) \
	ADDQ $2, DX \
check: \
	DECQ SI \
	JGE row
