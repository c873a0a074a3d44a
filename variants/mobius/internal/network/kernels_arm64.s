//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// MLA adds to vector d the products of vectors n and m, in 16 bits. Go's assembler lacks it.
#define MLA(m, n, d) WORD $(0x4e609400 | m<<16 | n<<5 | d)

// func addTerms(own, other *view, terms *[TermLimit]Term, inputs []Input, force int) int
TEXT ·addTerms(SB), NOSPLIT, $0-64
	MOVD own+0(FP), R0
	MOVD other+8(FP), R1
	MOVD terms+16(FP), R2
	MOVD inputs_base+24(FP), R3
	MOVD inputs_len+32(FP), R4
	MOVD force+48(FP), R5
	VLD1 (R0), [V0.H8, V1.H8]
	VLD1 (R1), [V2.H8, V3.H8]
	MOVD $Term__size, R6
	MOVD ZR, R7
	CBZ  R4, done

next:
	MOVHU Input_Term(R3), R8
	MOVHU Input_Amount(R3), R9
	AND   $(const_TermLimit-1), R8
	MADD  R6, R2, R8, R8
	VDUP  R9, V8.H8

	// A Term is Own, Other and then Linear.
	VLD1.P 64(R8), [V4.H8, V5.H8, V6.H8, V7.H8]
	MLA(8, 4, 0)
	MLA(8, 5, 1)
	MLA(8, 6, 2)
	MLA(8, 7, 3)
	MOVW   (R8)(R5<<2), R10
	MADD   R9, R7, R10, R7

	ADD  $Input__size, R3
	SUBS $1, R4
	BNE  next

done:
	VST1 [V0.H8, V1.H8], (R0)
	VST1 [V2.H8, V3.H8], (R1)
	MOVD R7, ret+56(FP)
	RET
