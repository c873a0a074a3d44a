//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define SPLAT(value, x, v) MOVL $(value), AX; VMOVD AX, x; VPBROADCASTD x, v

// LOOK_UP picks from sixteen lanes, by the four bits of each move from a shift up.
#define LOOK_UP(shift, low, high, v) \
	VPSRLD $(shift), Y0, Y3; VPERMD low, Y3, v; VPERMD high, Y3, Y4; VPSLLD $28, Y3, Y3; VBLENDVPS Y3, Y4, v, v

// END is the function end, for the square in the nine bits from a shift up. Y1 gets its region.
#define END(shift, v) \
	LOOK_UP(shift+5, Y8, Y9, v) \
	VPSRLD $(shift), Y0, Y1; VPAND Y12, Y1, Y1 \
	VPANDN Y12, Y1, Y3; VPSLLD $27, Y3, Y3; VPSRLD $27, Y3, Y3 \
	VPSLLVD Y3, v, v; VPSRLD $31, v, v \
	VPADDD Y1, v, v; VPADDD Y1, v, v

// FETCH gets one move's histories. Gathers are slower, on many processors with only AVX2.
#define FETCH(n) \
	MOVL (4*n)(SP), AX; MOVL (32+4*n)(SP), BX \
	VPINSRW $n, (R10)(AX*2), X0, X0; VPINSRW $n, (R11)(AX*2), X1, X1; VPINSRW $n, (R12)(AX*2), X2, X2 \
	VPINSRW $n, (R13)(AX*2), X3, X3; VPINSRW $n, (R15)(BX*2), X4, X4

TEXT ·scoreAVX2(SB), NOSPLIT, $64-80
	MOVQ h+0(FP), SI
	MOVQ moves_base+8(FP), R8
	MOVQ moves_len+16(FP), DX
	MOVQ ratings_base+32(FP), R9
	MOVQ keys_base+56(FP), DI
	MOVQ Histories_Threats(SI), AX; VMOVDQU (AX), Y8; VMOVDQU 32(AX), Y9
	MOVQ Histories_FirstSlot(SI), AX; VPMOVZXWD (AX), Y10; VPMOVZXWD 16(AX), Y11
	MOVQ Histories_One(SI), R10; MOVQ Histories_Two(SI), R11; MOVQ Histories_Four(SI), R12
	MOVQ Histories_Pawns(SI), R13; MOVQ Histories_Butterfly(SI), R15
	SPLAT(const_Regions-1, X12, Y12); SPLAT(8, X13, Y13)
	MOVQ $0x0706050403020100, AX; VMOVQ AX, X14; VPMOVZXBD X14, Y14
	VMOVD DX, X15; VPBROADCASTD X15, Y15
	VPBROADCASTD Histories_PolicyWorth(SI), Y7
	XORL CX, CX

eight:
	VPCMPGTD Y14, Y15, Y0; VPAND (R8)(CX*4), Y0, Y0
	END(0, Y5); END(9, Y6)
	VPSLLD $8, Y5, Y5; VPOR Y6, Y5, Y5; VMOVDQU Y5, 32(SP)
	LOOK_UP(21, Y10, Y11, Y2); VPADDD Y1, Y2, Y2; VMOVDQU Y2, (SP)
	FETCH(0); FETCH(1); FETCH(2); FETCH(3); FETCH(4); FETCH(5); FETCH(6); FETCH(7)

	VPSRLW $15, X2, X5; VPADDW X5, X2, X2; VPSRAW $1, X2, X2
	VPSRAW $2, X3, X5; VPSUBW X5, X3, X3
	VPMOVSXWD X0, Y0; VPMOVSXWD X1, Y1; VPMOVSXWD X2, Y2; VPMOVSXWD X3, Y3; VPMOVSXWD X4, Y4
	VPMULLD (R9)(CX*4), Y7, Y5
	VPADDD Y1, Y0, Y0; VPADDD Y3, Y2, Y2; VPADDD Y5, Y4, Y4; VPADDD Y2, Y0, Y0; VPADDD Y4, Y0, Y0
	VPSLLD $const_IndexBits, Y0, Y0; VPOR Y14, Y0, Y0
	VMOVDQU Y0, (DI)(CX*4)
	VPADDD Y13, Y14, Y14
	ADDQ $8, CX
	CMPQ CX, DX
	JLT eight
	VZEROUPPER
	RET
