//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA lanes<>+0(SB)/8, $0x0706050403020100
DATA lanes<>+8(SB)/8, $0x0f0e0d0c0b0a0908
GLOBL lanes<>(SB), RODATA|NOPTR, $16

#define SPLAT(value, v) MOVL $(value), AX; VPBROADCASTD AX, v

// END is the function end, for the square in the low nine bits of each lane.
#define END(squares, v) \
	VPSRLD $5, squares, v; VPERMD Z16, v, v; VPRORVD squares, v, v; VPANDD Z17, v, v \
	VPANDD Z18, squares, Z3; VPADDD Z3, Z3, Z3; VPORD Z3, v, v

// FETCH gets 16 bits for each move of K1.
#define FETCH(history, index, x, v) \
	MOVQ history(SI), AX; KMOVW K1, K2; VPXOR x, x, x; VPGATHERDD (AX)(index*2), K2, v; VPSLLD $16, v, v; VPSRAD $16, v, v

TEXT ·scoreAVX512(SB), NOSPLIT, $0-80
	MOVQ h+0(FP), SI
	MOVQ moves_base+8(FP), R8
	MOVQ moves_len+16(FP), DX
	MOVQ ratings_base+32(FP), R9
	MOVQ keys_base+56(FP), DI
	MOVQ Histories_Threats(SI), AX; VMOVDQU32 (AX), Z16
	SPLAT(1, Z17); SPLAT(const_Regions-1, Z18); SPLAT(16, Z19)
	MOVQ Histories_FirstSlot(SI), AX; VPMOVZXWD (AX), Z20
	VPBROADCASTD Histories_PolicyWorth(SI), Z21
	VPMOVZXBD lanes<>(SB), Z22
	VPBROADCASTD DX, Z23
	XORL CX, CX

sixteen:
	VPCMPGTD Z22, Z23, K1
	VMOVDQU32.Z (R8)(CX*4), K1, Z0
	VPSRLD $9, Z0, Z1
	VPSRLD $21, Z0, Z2; VPERMD Z20, Z2, Z2; VPANDD Z18, Z1, Z3; VPADDD Z3, Z2, Z2
	FETCH(Histories_One, Z2, X6, Z6); FETCH(Histories_Two, Z2, X7, Z7); FETCH(Histories_Four, Z2, X8, Z8)
	FETCH(Histories_Pawns, Z2, X10, Z10)
	END(Z0, Z4); END(Z1, Z5)
	VPSLLD $8, Z4, Z4; VPORD Z5, Z4, Z4
	FETCH(Histories_Butterfly, Z4, X9, Z9)

	VPSRLD $31, Z8, Z3; VPADDD Z3, Z8, Z8; VPSRAD $1, Z8, Z8
	VPMULLD.Z (R9)(CX*4), Z21, K1, Z3
	VPSRAD $2, Z10, Z11; VPSUBD Z11, Z10, Z10; VPADDD Z10, Z9, Z9
	VPADDD Z7, Z6, Z6; VPADDD Z8, Z3, Z3; VPADDD Z6, Z3, Z3; VPADDD Z9, Z3, Z3
	VPSLLD $const_IndexBits, Z3, Z3; VPORD Z22, Z3, Z3
	VMOVDQU32 Z3, K1, (DI)(CX*4)
	VPADDD Z19, Z22, Z22
	ADDQ $16, CX
	CMPQ CX, DX
	JLT sixteen
	VZEROUPPER
	RET
