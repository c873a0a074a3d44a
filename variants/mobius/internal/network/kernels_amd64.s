//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A view fills one vector.
#define VIEW_BYTES (2*const_Hidden)

// func addTermsAVX2(own, other *view, terms *[TermLimit]Term, inputs []Input, force int) int
TEXT ·addTermsAVX2(SB), NOSPLIT, $0-64
	MOVQ  own+0(FP), R8
	MOVQ  other+8(FP), R9
	MOVQ  terms+16(FP), DI
	MOVQ  inputs_base+24(FP), SI
	MOVQ  inputs_len+32(FP), CX
	MOVQ  force+48(FP), R10
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	XORQ  AX, AX
	TESTQ CX, CX
	JZ    done

next:
	MOVWQZX      Input_Term(SI), BX
	MOVWQZX      Input_Amount(SI), DX
	VPBROADCASTW Input_Amount(SI), Y2
	ANDQ         $(const_TermLimit-1), BX
	IMUL3Q       $Term__size, BX, BX
	ADDQ         DI, BX
	VPMULLW      Term_Own(BX), Y2, Y3
	VPMULLW      Term_Other(BX), Y2, Y4
	VPADDW       Y3, Y0, Y0
	VPADDW       Y4, Y1, Y1
	MOVLQSX      Term_Linear(BX)(R10*4), R11
	IMULQ        DX, R11
	ADDQ         R11, AX
	ADDQ         $Input__size, SI
	DECQ         CX
	JNZ          next

done:
	VPADDW  (R8), Y0, Y0
	VPADDW  (R9), Y1, Y1
	VMOVDQU Y0, (R8)
	VMOVDQU Y1, (R9)
	VZEROUPPER
	MOVQ    AX, ret+56(FP)
	RET

// WEIGH adds to Y0 the activations of the views at offset CX, times their weights.
#define WEIGH(weights) \
	VPADDW       Sums_views(R8)(CX*1), Y3, Y1 \
	VPADDW       Sums_views(R9)(CX*1), Y1, Y1 \
	VPADDW       Sums_views(R10)(CX*1), Y1, Y1 \
	VPMAXSW      Y4, Y1, Y1 \
	VPMINSW      Y5, Y1, Y1 \
	VEXTRACTI128 $1, Y1, X2 \
	VPMOVZXWD    X1, Y1 \
	VPMOVZXWD    X2, Y2 \
	VPMULLD      (weights)(DI), Y1, Y1 \
	VPMULLD      (weights+32)(DI), Y2, Y2 \
	VPADDD       Y1, Y0, Y0 \
	VPADDD       Y2, Y0, Y0

// func weighAVX2(head *Head, a, b, c *Sums, mover int) int32
TEXT ·weighAVX2(SB), NOSPLIT, $0-44
	MOVQ         head+0(FP), DI
	MOVQ         a+8(FP), R8
	MOVQ         b+16(FP), R9
	MOVQ         c+24(FP), R10
	MOVQ         mover+32(FP), CX
	IMUL3Q       $VIEW_BYTES, CX, CX
	VMOVDQU      Head_Bias(DI), Y3
	VPXOR        Y0, Y0, Y0
	VPXOR        Y4, Y4, Y4
	MOVL         $const_Ceiling, AX
	VMOVD        AX, X5
	VPBROADCASTW X5, Y5

	WEIGH(Head_Output)
	XORQ $VIEW_BYTES, CX
	WEIGH(Head_Output+4*const_Hidden)

	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, AX
	VZEROUPPER
	MOVL         AX, ret+40(FP)
	RET
