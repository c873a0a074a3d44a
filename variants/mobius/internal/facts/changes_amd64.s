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

// PACK appends the words of a vector that the eight bits in AX choose.
#define PACK(words, end, count) \
	POPCNTL AX, DX               \
	SHLL    $4, AX               \
	VPSHUFB (BX)(AX*1), words, X3 \
	VMOVDQU X3, end              \
	ADDQ    DX, count

// The frame has two lists of changed facts, each with room for a vector beyond usedBytes.
#define COME(index) 0(SP)(index*2)
#define GONE(index) (const_usedBytes+16)(SP)(index*2)

// CHANGED packs the eight pairs of facts in X0 and X1 whose bits are at a place in R12.
#define CHANGED(place) \
	MOVL    R12, AX              \
	SHRL    $place, AX           \
	MOVBLZX AX, AX               \
	POPCNTL AX, DX               \
	SHLL    $4, AX               \
	VPSHUFB (BX)(AX*1), X0, X0   \
	VPSHUFB (BX)(AX*1), X1, X1   \
	VMOVDQU X0, COME(R10)        \
	VMOVDQU X1, GONE(R10)        \
	ADDQ    DX, R10

// DEAL takes eight facts in X0, and deals those that have a row to both sides.
#define DEAL(which, whiteCount, blackCount) \
	VPSRLW    $1, X0, X1                                 \
	VPCMPGTW  X4, X1, X2                                 \
	VPSLLW    $15, X0, X0                                \
	VPACKSSWB X0, X2, X2                                 \
	VPMOVMSKB X2, AX                                     \
	MOVL      AX, R14                                    \
	SHRL      $8, R14                                    \
	ANDL      AX, R14                                    \
	XORL      R14, AX                                    \
	MOVBLZX   AX, AX                                     \
	PACK(X1, (which+list_Rows)(R8)(whiteCount*2), whiteCount) \
	MOVL      R14, AX                                    \
	PACK(X1, (which+list_Rows)(R9)(blackCount*2), blackCount)

// Few facts change, so they are packed together before they are dealt.
TEXT ·listCommonAVX2(SB), NOSPLIT, $672-32
	MOVQ  fresh+0(FP), SI
	MOVQ  old+8(FP), DI
	MOVQ  white+16(FP), R8
	MOVQ  black+24(FP), R9
	LEAQ  ·packers(SB), BX
	VPXOR X4, X4, X4
	XORL  CX, CX
	XORL  R10, R10

compare:
	VMOVDQU   (SI)(CX*1), Y0
	VMOVDQU   (DI)(CX*1), Y1
	VPCMPEQW  Y0, Y1, Y2
	VPACKSSWB Y2, Y2, Y2
	VPMOVMSKB Y2, R12
	NOTL      R12
	CHANGED(0)
	VMOVDQU   16(SI)(CX*1), X0
	VMOVDQU   16(DI)(CX*1), X1
	CHANGED(16)
	ADDL      $32, CX
	CMPL      CX, $const_usedBytes
	JB        compare

	VMOVDQU X4, COME(R10)
	VMOVDQU X4, GONE(R10)
	XORL    CX, CX
	XORL    SI, SI
	XORL    DI, DI
	XORL    R12, R12
	XORL    R13, R13

deal:
	VMOVDQU COME(CX), X0
	DEAL(changes_Added, SI, DI)
	VMOVDQU GONE(CX), X0
	DEAL(changes_Removed, R12, R13)
	ADDL    $8, CX
	CMPL    CX, R10
	JB      deal

	MOVQ SI, (changes_Added+list_Count)(R8)
	MOVQ DI, (changes_Added+list_Count)(R9)
	MOVQ R12, (changes_Removed+list_Count)(R8)
	MOVQ R13, (changes_Removed+list_Count)(R9)
	VZEROUPPER
	RET
