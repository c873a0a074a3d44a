// The body of the kernel for layered outputs, written once for any vector width.
// FIRST_UNITS(OP) and SECOND_UNITS(OP) apply OP to each of the vectors, from V0, that hold a layer's sums.
// It takes the accumulators in DI and SI, the first weights in R8, the later layers in R9,
// the work in R10 and the width in DX, and leaves the total in AX.

#define SPLAT(value, x, v) MOVL $value, AX; VMOVD AX, x; VPBROADCASTD x, v

#define SQUARE(offset, sum, v) \
	VPMAXSW (offset)(sum), V10, v \
	VPMINSW V11, v, v \
	VPSLLW $6, v, V8 \
	VPMULHRSW V8, v, v

// ACTIVATIONS writes one side's at R11, and at R12 a bit for each group of them.
#define ACTIVATIONS(sum, loop) \
	MOVQ DX, CX \
loop: \
	SQUARE(0, sum, V0) \
	SQUARE(BYTES, sum, V1) \
	VPACKUSWB V1, V0, V0 \
	IN_ORDER \
	VMOVUPS V0, (R11) \
	MARK_BUSY \
	ADDQ $(2*BYTES), sum \
	ADDQ $BYTES, R11 \
	ADDQ $(BYTES/32), R12 \
	SUBQ $BYTES, CX \
	JGT loop

#define FIRST_BIAS(n, v) VMOVUPS (laterLayers_FirstBiases+n*BYTES)(R9), v
#define FIRST(n, v) VPMADDUBSW (n*BYTES)(AX), V8, V9; VPMADDWD V11, V9, V9; VPADDD V9, v, v

// FIRST_LAYER takes the busy groups, 64 at a time.
#define FIRST_LAYER \
	SPLAT(0x10001, X11, V11) \
	FIRST_UNITS(FIRST_BIAS) \
	LEAQ layerWork_activations(R10), R11 \
	LEAQ layerWork_busy(R10), R12 \
word: \
	MOVQ (R12), BX \
	TESTQ BX, BX \
	JEQ wordDone \
group: \
	TZCNTQ BX, AX \
	VPBROADCASTD (R11)(AX*4), V8 \
	SHLQ $6, AX \
	ADDQ R8, AX \
	FIRST_UNITS(FIRST) \
	LEAQ -1(BX), AX \
	ANDQ AX, BX \
	JNE group \
wordDone: \
	ADDQ $8, R12 \
	ADDQ $(64*4), R11 \
	ADDQ $(64*64), R8 \
	SUBQ $(64*4/2), DX \
	JGT word

// ACTIVATE turns sums into pairs of outputs, and weighs them by the last layer at R12 into V7.
#define ACTIVATE(n, v) \
	VPABSD v, V8 \
	VPMINUD V11, V8, V8 \
	VPMADDWD V8, V8, V8 \
	VPSRLD $13, V8, V8 \
	VPSLLD $16, V8, V8 \
	VPMAXSD V10, v, v \
	VPMINSD V11, v, v \
	VPADDD V8, v, v \
	VPMADDWD (n*BYTES)(R12), v, V8 \
	VPADDD V8, V7, V7

#define KEEP(n, v) VMOVUPS v, (layerWork_hidden+n*BYTES)(R10)
#define SECOND_BIAS(n, v) VMOVUPS (laterLayers_SecondBiases+n*BYTES)(R9), v
#define SECOND(n, v) VPMADDWD (n*BYTES)(AX), V8, V9; VPADDD V9, v, v
#define SECOND_INPUT(i) VPBROADCASTD (layerWork_hidden+4*i)(R10)(CX*4), V8; SECOND_UNITS(SECOND); ADDQ $128, AX
#define RESCALE(n, v) VPSRAD $10, v, v

#define LAYERS \
	ZERO(0, X10); ZERO(0, X7) \
	SPLAT(0xff00ff, X11, V11) \
	LEAQ layerWork_activations(R10), R11 \
	LEAQ layerWork_busy(R10), R12 \
	ACTIVATIONS(DI, ours) \
	ACTIVATIONS(SI, theirs) \
	FIRST_LAYER \
	LATER_LAYERS

// LATER_LAYERS takes the first layer's sums to the total. V7 and V10 must be zero.
#define LATER_LAYERS \
	VMOVD X0, BX \
	SPLAT(const_hiddenUnit, X11, V11) \
	LEAQ laterLayers_Last(R9), R12 \
	FIRST_UNITS(ACTIVATE); FIRST_UNITS(KEEP); SECOND_UNITS(SECOND_BIAS) \
	LEAQ laterLayers_Second(R9), AX \
	XORL CX, CX \
second: \
	SECOND_INPUT(0); SECOND_INPUT(1); SECOND_INPUT(2); SECOND_INPUT(3) \
	ADDQ $4, CX \
	CMPQ CX, $const_FirstUnits \
	JLT second \
	ADDQ $(4*const_FirstUnits), R12 \
	SECOND_UNITS(RESCALE); SECOND_UNITS(ACTIVATE) \
	VMOVUPS V7, V0 \
	TOTAL \
	SHLL $10, BX \
	ADDL BX, AX
