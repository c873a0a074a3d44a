//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// APPEND adds the rows in Z2 that a mask picks to a list, whose length is in count.
#define APPEND(mask, side, which, count) \
	VPCOMPRESSW.Z Z2, mask, Z3                        \
	VMOVDQU64     Z3, (which+list_Rows)(side)(count*2) \
	KMOVD         mask, AX                            \
	POPCNTL       AX, AX                              \
	ADDQ          AX, count

// LIST takes the facts that K1 marks and that have a row, and deals them to both sides.
#define LIST(facts, which, whiteCount, blackCount) \
	VPSRLW    $1, facts, Z2          \
	VPTESTMW  Z2, Z2, K1, K2         \
	VPTESTMW  Z4, facts, K2, K3      \
	KXORD     K3, K2, K2             \
	APPEND(K2, R8, which, whiteCount) \
	APPEND(K3, R9, which, blackCount)

TEXT ·listCommonAVX512(SB), NOSPLIT, $0-32
	MOVQ         fresh+0(FP), SI
	MOVQ         old+8(FP), DI
	MOVQ         white+16(FP), R8
	MOVQ         black+24(FP), R9
	MOVL         $1, AX
	VPBROADCASTW AX, Z4
	XORL         CX, CX
	XORL         R10, R10
	XORL         R11, R11
	XORL         R12, R12
	XORL         R13, R13

vector:
	VMOVDQU64 (SI)(CX*1), Z0
	VMOVDQU64 (DI)(CX*1), Z1
	VPCMPW    $4, Z0, Z1, K1
	LIST(Z0, changes_Added, R10, R11)
	LIST(Z1, changes_Removed, R12, R13)
	ADDL      $64, CX
	CMPL      CX, $const_usedBytes
	JB        vector

	MOVQ R10, (changes_Added+list_Count)(R8)
	MOVQ R11, (changes_Added+list_Count)(R9)
	MOVQ R12, (changes_Removed+list_Count)(R8)
	MOVQ R13, (changes_Removed+list_Count)(R9)
	VZEROUPPER
	RET
