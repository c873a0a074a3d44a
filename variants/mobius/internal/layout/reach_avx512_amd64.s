//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "reach_amd64.h"

// Truth tables for VPTERNLOGQ c, b, a.
#define A 0xf0
#define B 0xcc
#define C 0xaa
#define NOT(x) (0xff^x)

// LOOK is WINDOW, and also leaves what a slider attacks along its lane in Z0, and what PLACE needs.
// The lane's reach is the ranks that are not below the lower neighbour and not above the
// upper one. If it wraps round the ring, either will do.
#define LOOK \
	ENDS                                          \
	VPBROADCASTQ DX, Z0                           \
	VMOVDQU64    kernelTables_below(BX)(R9*1), Z2 \
	VPTERNLOGQ   $(NOT(B)&C | NOT(A)&(NOT(B)|C)), kernelTables_below+64(BX)(R8*1), Z2, Z0 \
	WINDOW                                        \
	VMOVDQU64    kernelTables_below(BX)(R8*1), Z2 \
	VPTERNLOGQ   $(A&NOT((B^C))), kernelTables_below+64(BX)(R8*1), Z2, Z0 \
	VMOVDQU64    kernelTables_near(BX)(R8*1), Z1  \
	VPANDQ       kernelTables_lanes(BX)(R9*1), Z0, Z0

// PLACE adds the Window in DX to a set.
#define PLACE(set) \
	ROLQ         CX, DX \
	VPBROADCASTQ DX, Z2 \
	VPTERNLOGQ   $(A | B&C), Z1, Z2, set

#define ADD_ATTACKS(out) VPORQ Z0, out, out; PLACE(out)

// SLIDERS sets out to what one kind attacks.
#define SLIDERS(side, kind, rays, out, next, done) \
	VPXORQ    out, out, out                                     \
	EACH_SLIDER(side, kind, rays, ADD_ATTACKS(out), next, done) \
	VMOVDQU64 out, OF(side, Reach_Sliders+64*(kind-ROOK))

// KING finds a king's steps, and the squares from which each kind would attack it.
#define KING(side, steps, byRook, byQueen) \
	MOVWLZX   (Layout_Kings+2*side)(SI), AX   \
	LOOK                                      \
	VMOVDQA64 Z0, byRook                      \
	VMOVDQA64 Z0, byQueen                     \
	MOVL      DX, R8                          \
	PLACE(byQueen)                            \
	MOVL      R8, DX                          \
	ANDL      $const_centreRank, DX           \
	PLACE(byRook)                             \
	VPXORQ    steps, steps, steps             \
	MOVL      kernelTables_steps(BX)(AX*4), DX \
	PLACE(steps)

// PAWNS puts the first arc's pawns in Z0 and the rest in Z1. It moves the rising ones up a
// rank and the falling ones down, and takes the squares beside them.
#define PAWNS(side, rising, falling, out) \
	VMOVDQU64  (kernelTables_below+40*64)(BX), Z0       \
	VPANDNQ    (Layout_Pawns+64*side)(SI), Z0, Z1       \
	VPANDQ     (Layout_Pawns+64*side)(SI), Z0, Z0       \
	VPERMQ     rising, Z12, Z2                          \
	VPERMQ     falling, Z13, Z3                         \
	VPSHLDQ    $4, Z2, rising, Z2                       \
	VPSHRDQ    $4, Z3, falling, Z3                      \
	VPORQ      Z2, Z3, Z2                               \
	VPANDNQ    Z2, Z14, out                             \
	VPSRLQ     $1, out, out                             \
	VPSLLQ     $1, Z2, Z2                               \
	VPTERNLOGQ $(A | B&NOT(C)), Z14, Z2, out            \
	VMOVDQU64  out, OF(side, Reach_Pawns)

#define UNITE(side, pawns, rooks, queens, steps, pieces, all) \
	VMOVDQA64  pawns, pieces                    \
	VPTERNLOGQ $(A|B|C), rooks, queens, pieces  \
	VPORQ      steps, pieces, all               \
	VMOVDQU64  pieces, OF(side, Reach_Pieces)   \
	VMOVDQU64  all, OF(side, Reach_All)

// COUNT adds the number of squares in a set to a byte of the Tally in Z4.
#define COUNT(set, field) \
	VPOPCNTQ set, Z5            \
	VPSLLQ   $(8*(field)), Z5, Z5 \
	VPORQ    Z5, Z4, Z4

// TALLY_PAWNS and TALLY_RING take this side's sets, and then the other's.
#define TALLY_PAWNS(side, all, theirPawns, theirAll) \
	VPANDNQ    (Layout_Pawns+64*side)(SI), all, Z0                    \
	VPXORQ     Z4, Z4, Z4                                             \
	COUNT(Z0, Tally_Loose)                                            \
	VPANDQ     (Layout_Pawns+64*(1-side))(SI), all, Z0                \
	VPANDNQ    Z0, theirAll, Z1                                       \
	COUNT(Z1, Tally_Hanging)                                          \
	VPTERNLOGQ $(A&B&NOT(C)), theirPawns, theirAll, Z0                \
	COUNT(Z0, Tally_Pressed)

// TALLY_RING leaves the side's pieces in Z3.
#define TALLY_RING(side, steps, pieces, theirAll) \
	VMOVDQU64  (Layout_Sides+64*side)(SI), Z3       \
	VPANDQ     steps, theirAll, Z0                  \
	COUNT(Z0, Tally_RingAttacks)                    \
	VPANDNQ    Z0, pieces, Z0                       \
	COUNT(Z0, Tally_Holes)                          \
	VPORQ      Z3, theirAll, Z0                     \
	VPANDNQ    steps, Z0, Z0                        \
	COUNT(Z0, Tally_Flights)

#define CONTACTS(pawns, rooks, queens, steps, theirSteps, theirPieces, byRook) \
	VPORQ      Z3, theirPieces, Z0           \
	VPANDNQ    theirSteps, Z0, Z0            \
	VPORQ      pawns, steps, Z1              \
	VPANDQ     Z0, queens, Z2                \
	VPTERNLOGQ $(A&(B|C)), rooks, Z1, Z2     \
	COUNT(Z2, Tally_Contacts+1)              \
	VPTERNLOGQ $(A&B&C), rooks, byRook, Z0   \
	VPTERNLOGQ $(A&(B|C)), queens, Z1, Z0    \
	COUNT(Z0, Tally_Contacts)

#define CHECKS(side, kind, checking, sliders, theirAll) \
	VPORQ      Z3, theirAll, Z0                           \
	VPTERNLOGQ $(NOT(A)&B&C), sliders, checking, Z0       \
	VMOVDQU64  Z0, OF(side, Reach_Checks+64*(kind-ROOK))  \
	VPTESTMQ   Z0, Z0, K1                                 \
	KMOVB      K1, OF(side, Reach_CheckWords+kind-ROOK)

#define STORE_TALLY(side) \
	VEXTRACTI64X4 $1, Z4, Y5    \
	VPADDQ        Y5, Y4, Y4    \
	VEXTRACTI128  $1, Y4, X5    \
	VPADDQ        X5, X4, X4    \
	VPSHUFD       $0x4e, X4, X5 \
	VPADDQ        X5, X4, X4    \
	VMOVQ         X4, OF(side, Reach_Tally)

// White's pawns, rooks, queens and king attack Z16 to Z19, of which Z20 and Z21 are Pieces
// and All. Its king is checked from Z22 and Z23. Black's are Z24 to Z31.
TEXT ·findReachesAVX512(SB), NOSPLIT, $0-24
	MOVQ      l+0(FP), SI
	MOVQ      reaches+8(FP), DI
	MOVQ      t+16(FP), BX
	VMOVDQU64 kernelTables_earlier(BX), Z12
	VMOVDQU64 kernelTables_later(BX), Z13
	VMOVDQU64 kernelTables_lanes(BX), Z14

	KING(0, Z19, Z22, Z23)
	KING(1, Z27, Z30, Z31)
	SLIDERS(0, ROOK, const_centreRank, Z17, whiteRook, whiteRooks)
	SLIDERS(0, QUEEN, -1, Z18, whiteQueen, whiteQueens)
	SLIDERS(1, ROOK, const_centreRank, Z25, blackRook, blackRooks)
	SLIDERS(1, QUEEN, -1, Z26, blackQueen, blackQueens)
	PAWNS(0, Z0, Z1, Z16)
	PAWNS(1, Z1, Z0, Z24)
	UNITE(0, Z16, Z17, Z18, Z19, Z20, Z21)
	UNITE(1, Z24, Z25, Z26, Z27, Z28, Z29)

	TALLY_PAWNS(0, Z21, Z24, Z29)
	TALLY_RING(0, Z19, Z20, Z29)
	CONTACTS(Z16, Z17, Z18, Z19, Z27, Z28, Z30)
	CHECKS(0, ROOK, Z30, Z17, Z29)
	CHECKS(0, QUEEN, Z31, Z18, Z29)
	STORE_TALLY(0)

	TALLY_PAWNS(1, Z29, Z16, Z21)
	TALLY_RING(1, Z27, Z28, Z21)
	CONTACTS(Z24, Z25, Z26, Z27, Z19, Z20, Z22)
	CHECKS(1, ROOK, Z22, Z25, Z21)
	CHECKS(1, QUEEN, Z23, Z26, Z21)
	STORE_TALLY(1)
	VZEROUPPER
	RET
