// What both kernels share. R10 and R11 are the two perspectives' changes.

// NO_KINGS gives AX the pieces that count as targets. NO_PAWNS then leaves those of a pawn.
#define NO_KINGS(pieces) \
	MOVQ placement_Sets(pieces), AX \
	ORQ (placement_Sets+8*8)(pieces), AX \
	XORQ (placement_Sets+6*8)(pieces), AX \
	XORQ (placement_Sets+14*8)(pieces), AX
#define NO_PAWNS(pieces) XORQ (placement_Sets+1*8)(pieces), AX; XORQ (placement_Sets+9*8)(pieces), AX

#define COUNT(lists) MOVQ CX, (lists+list_Count)(R10); MOVQ CX, (lists+list_Count)(R11)
