//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "rate_amd64.h"

// The frame holds what a piece's moves share: both sums for leaving, and the bits by which
// to turn over the aspects threat and duty.
#define THREAT 8
#define DUTY 12

#define SPLAT(value, x) MOVL $(value), AX; VMOVD AX, x
#define WEIGH(aspect, index) MOVBLSX (aspect*256)(R12)(index*1), index; ADDL index, R13

// RATE lists the move to R11, from where the piece attacks the squares in each lane of Y0.
// Packing keeps a lane of goals from being zero, so one comparison tells which are missed.
#define RATE(next) \
	SHRXQ R11, R10, R12; ANDL $1, R12 \
	MOVL (SP)(R12*4), R13 \
	IMUL3Q $UNSAFE, R12, R12; ADDQ BX, R12 \
	MOVL R11, AX; SHLL $9, AX; ORL Mover_Origin(DI), AX; MOVL AX, (R14)(CX*4) \
	MOVBLZX Survey_place(SI), AX; XORL R11, AX; WEIGH(const_toPlace, AX) \
	LEAQ ·byFiles(SB), AX; MOVBLZX (AX)(R11*1), R11 \
	MOVBLZX Survey_contest(SI)(R11*1), AX; WEIGH(const_toContest, AX) \
	MOVBLZX Survey_terrain(SI)(R11*1), AX; WEIGH(const_toTerrain, AX) \
	VPAND Y6, Y0, Y1; VPAND Y7, Y0, Y0; VPACKSSDW Y0, Y1, Y0; VPCMPEQD Y13, Y0, Y0; VMOVMSKPS Y0, AX \
	MOVL AX, DX; ANDL $63, DX; XORL THREAT(SP), DX; WEIGH(const_threat, DX) \
	MOVL AX, DX; SHRL $3, DX; ANDL $8, DX; ANDL $7, AX; ORL DX, AX; XORL DUTY(SP), AX; WEIGH(const_duty, AX) \
	SARL $1, R13; VMOVD R13, X0; VPMINSD X14, X0, X0; VPMAXSD X15, X0, X0; VMOVD X0, (R8)(CX*4) \
	INCQ CX \
	BLSRQ R9, R9 \
	JNE next

// listAVX2 rates a move at a time, with a lane for each line through its destination.
TEXT ·listAVX2(SB), NOSPLIT, $16-64
	MOVQ s+0(FP), SI
	MOVQ movers_base+8(FP), DI
	MOVQ moves+32(FP), R14
	MOVQ ratings+40(FP), R8
	MOVQ count+48(FP), CX
	VPBROADCASTQ Survey_occupied(SI), Y8
	VMOVDQU ·raySteps(SB), Y9; VPADDQ Y9, Y9, Y10; VPADDQ Y10, Y10, Y11
	VPCMPEQB Y12, Y12, Y12
	VPXOR X13, X13, X13
	SPLAT(100, X14); SPLAT(-100, X15)
	SUBQ $Mover__size, DI

mover:
	ADDQ $Mover__size, DI
	DECQ movers_len+16(FP)
	JLT done
	ORIGIN(R11)
	MOVQ R11, BX; SHLQ $11, BX; ADDQ ·weights(SB), BX
	SUM_LEAVING
	MOVL R12, (SP); MOVL R13, 4(SP)

	STAKES(DX)
	LEAL 63(DX), AX; MOVL AX, THREAT(SP)
	MOVQ Survey_hanging(SI), R12; SHRXQ R9, R12, AX; ANDL $1, AX; SHLL $4, AX
	LEAL 15(DX)(AX*1), AX; MOVL AX, DUTY(SP)

	// Y6 and Y7 have the goals that the piece does not attack yet, two from each in turn.
	MOVQ Mover_Reach(DI), AX; BTSQ R9, AX; ANDNQ R12, AX, AX; VMOVQ AX, X3
	VPBROADCASTQ Mover_Reach(DI), Y0
	VPBROADCASTQ Survey_prey(SI)(R11*8), Y1
	VPANDN Y1, Y0, Y1; VPAND Survey_king(SI), Y1, Y1
	VPANDN Survey_pressed(SI), X0, X0
	VINSERTI128 $1, X0, Y1, Y6
	VPERM2I128 $0x21, Y3, Y1, Y7

	MOVQ Mover_Targets(DI), R9
	MOVQ Survey_unsafe(SI)(R11*8), R10
	// Knights and kings, the kinds 2 and 6, do not slide.
	LEAL 2(R11), AX; TESTL $3, AX
	JEQ leaper
	SHLL $5, R11; LEAQ ·raysUsed(SB), AX; VMOVDQU (AX)(R11*1), Y5
	LEAQ ·rays(SB), R15

slide:
	TZCNTQ R9, R11
	MOVL R11, AX; SHLL $6, AX
	// Up the board, a subtraction finds the first blocker. Down it, the blockers' shadows are filled in.
	VMOVDQU star_up(R15)(AX*1), Y2; VMOVDQU star_down(R15)(AX*1), Y3
	VPAND Y8, Y2, Y0; VPADDQ Y12, Y0, Y1; VPXOR Y1, Y0, Y0; VPAND Y2, Y0, Y0
	VPAND Y8, Y3, Y1; VPSRLVQ Y9, Y1, Y1
	VPSRLVQ Y9, Y1, Y2; VPOR Y2, Y1, Y1
	VPSRLVQ Y10, Y1, Y2; VPOR Y2, Y1, Y1
	VPSRLVQ Y11, Y1, Y2; VPOR Y2, Y1, Y1
	VPANDN Y3, Y1, Y1; VPOR Y1, Y0, Y0; VPAND Y5, Y0, Y0
	VPERMQ $0x4e, Y0, Y1; VPOR Y1, Y0, Y0; VPSHUFD $0x4e, Y0, Y1; VPOR Y1, Y0, Y0
	RATE(slide)
	JMP mover

leaper:
	SHRL $2, R11; SHLL $9, R11; LEAQ ·leaps(SB), R15; ADDQ R11, R15

leap:
	TZCNTQ R9, R11
	VPBROADCASTQ (R15)(R11*8), Y0
	RATE(leap)
	JMP mover

done:
	MOVQ CX, ret+56(FP)
	VZEROUPPER
	RET
