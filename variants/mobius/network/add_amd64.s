//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// AVX2 multiplies only the low half of a word, so the high halves are read from
// four bytes further on, summed apart in Y1 and Y3, and shifted in at the end.

// func addTermsAVX2(own, other *view, terms *[TermLimit]packedTerm, inputs []Input, force int) int
TEXT ·addTermsAVX2(SB), NOSPLIT, $0-64
	MOVQ    own+0(FP), R8
	MOVQ    other+8(FP), R9
	MOVQ    terms+16(FP), DI
	MOVQ    inputs_base+24(FP), SI
	MOVQ    inputs_len+32(FP), CX
	MOVQ    force+48(FP), R10
	VMOVDQU (R8), Y0
	VMOVDQU (R9), Y2
	VPXOR   Y1, Y1, Y1
	VPXOR   Y3, Y3, Y3
	XORQ    AX, AX
	TESTQ   CX, CX
	JZ      done

next:
	MOVWQZX      Input_Term(SI), BX
	MOVWQZX      Input_Amount(SI), DX
	VPBROADCASTD (SI), Y4
	VPSRLD       $16, Y4, Y4
	ANDQ         $(const_TermLimit-1), BX
	IMUL3Q       $packedTerm__size, BX, BX
	ADDQ         DI, BX
	VPMULUDQ     packedTerm_own(BX), Y4, Y5
	VPMULUDQ     (packedTerm_own+4)(BX), Y4, Y6
	VPMULUDQ     packedTerm_other(BX), Y4, Y7
	VPMULUDQ     (packedTerm_other+4)(BX), Y4, Y8
	VPADDQ       Y5, Y0, Y0
	VPADDQ       Y6, Y1, Y1
	VPADDQ       Y7, Y2, Y2
	VPADDQ       Y8, Y3, Y3
	MOVLQSX      packedTerm_linear(BX)(R10*4), R11
	IMULQ        DX, R11
	ADDQ         R11, AX
	ADDQ         $Input__size, SI
	DECQ         CX
	JNZ          next

done:
	VPSLLQ  $32, Y1, Y1
	VPSLLQ  $32, Y3, Y3
	VPADDQ  Y1, Y0, Y0
	VPADDQ  Y3, Y2, Y2
	VMOVDQU Y0, (R8)
	VMOVDQU Y2, (R9)
	VZEROUPPER
	MOVQ    AX, ret+56(FP)
	RET
