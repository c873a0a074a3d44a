// The rules of chess, as far as quick games and the networks' inputs need them.
#pragma once
#include <cstdint>

using Squares = uint64_t;
enum Kind { NO_KIND, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING };

constexpr Squares FILE_A = 0x0101010101010101, FILE_H = FILE_A << 7, RANK_1 = 0xff;

__device__ inline Squares bit(int square) { return Squares(1) << square; }
__device__ inline int first(Squares set) { return __ffsll(set) - 1; }
__device__ inline bool several(Squares set) { return set & (set - 1); }
__device__ inline Squares sideways(Squares set) { return (set & ~FILE_A) >> 1 | (set & ~FILE_H) << 1; }
__device__ inline Squares nearFiles(int square) { return (7 << square % 8 >> 1 & RANK_1) * FILE_A; }

__device__ inline Squares upsideDown(Squares set) {
    return Squares(__byte_perm(uint32_t(set), 0, 0x0123)) << 32 | __byte_perm(uint32_t(set >> 32), 0, 0x0123);
}

// Subtracting a slider from the men on its line flips all squares up to the nearest.
__device__ inline Squares slide(int from, Squares occupied, Squares line) {
    line &= ~bit(from);
    occupied &= line;
    return ((occupied - bit(from)) ^ __brevll(__brevll(occupied) - bit(from ^ 63))) & line;
}

__device__ inline Squares raised(Squares set, int ranks) { return ranks >= 0 ? set << 8 * ranks : set >> -8 * ranks; }

__device__ inline Squares reach(int kind, int side, int from, Squares occupied) {
    const int file = from % 8, rank = from / 8;
    const Squares man = bit(from), near = sideways(man), far = sideways(near) & ~man;
    if (kind == PAWN) return side ? near >> 8 : near << 8;
    if (kind == KNIGHT) return near << 16 | near >> 16 | far << 8 | far >> 8;
    if (kind == KING) return near | (near | man) << 8 | (near | man) >> 8;
    Squares set = 0;
    if (kind != ROOK)
        set |= slide(from, occupied, raised(0x8040201008040201, rank - file)) |
               slide(from, occupied, raised(0x0102040810204080, rank + file - 7));
    if (kind != BISHOP) set |= slide(from, occupied, FILE_A << file) | slide(from, occupied, RANK_1 << 8 * rank);
    return set;
}

// A Move castles if it takes the mover's own rook. A pawn always becomes a queen.
struct Move {
    uint8_t from, to;
};

// A Board is turned so that side 0 is to move, up the board. Each plane holds one
// bit of every man: three for the kind, and then the side.
struct alignas(16) Board {
    Squares planes[4];

    __device__ Squares occupied() const { return planes[0] | planes[1] | planes[2]; }
    __device__ Squares men(int side) const { return side ? planes[3] : occupied() & ~planes[3]; }
    __device__ Squares all(int kind) const {
        return (kind & 1 ? planes[0] : ~planes[0]) & (kind & 2 ? planes[1] : ~planes[1]) & (kind & 4 ? planes[2] : ~planes[2]);
    }
    __device__ int kind(int square) const {
        return (planes[0] >> square & 1) | (planes[1] >> square & 1) << 1 | (planes[2] >> square & 1) << 2;
    }
    __device__ int side(int square) const { return planes[3] >> square & 1; }
    __device__ int king(int side) const { return first(all(KING) & men(side)); }
    __device__ int count() const { return __popcll(occupied()); }
    __device__ int head() const { return (count() - 1) / 4; }
    __device__ bool dead() const { return count() <= 3 && !(all(PAWN) | all(ROOK) | all(QUEEN)); }

    __device__ Squares attackers(int square, Squares present) const {
        return present & (all(PAWN) & (reach(PAWN, 0, square, 0) & planes[3] | reach(PAWN, 1, square, 0) & ~planes[3]) |
                          all(KNIGHT) & reach(KNIGHT, 0, square, 0) | all(KING) & reach(KING, 0, square, 0) |
                          (all(BISHOP) | all(QUEEN)) & reach(BISHOP, 0, square, present) |
                          (all(ROOK) | all(QUEEN)) & reach(ROOK, 0, square, present));
    }
    __device__ bool inCheck(int side) const { return attackers(king(side), occupied()) & men(!side); }

    __device__ void put(int square, int kind) {
        for (int i = 0; i < 4; i++) planes[i] = planes[i] & ~bit(square) | Squares(kind >> i & 1) << square;
    }
    __device__ bool promotes(Move m) const { return m.to >= 56 && kind(m.from) == PAWN; }
    __device__ bool noisy(Move m) const { return side(m.to) || promotes(m); }

    __device__ Board after(Move m) const {
        Board next = *this;
        next.put(m.from, NO_KIND);
        if (men(0) & bit(m.to)) {
            next.put(m.to, NO_KIND);
            next.put(m.to > m.from ? 6 : 2, KING);
            next.put(m.to > m.from ? 5 : 3, ROOK);
        } else {
            if (kind(m.from) == PAWN && (m.from ^ m.to) & 7 && !side(m.to)) next.put(m.to - 8, NO_KIND);
            next.put(m.to, promotes(m) ? QUEEN : kind(m.from));
        }
        next.planes[3] = next.men(0);
        for (Squares& plane : next.planes) plane = upsideDown(plane);
        return next;
    }
    __device__ bool legal(Move m) const { return !after(m).inCheck(1); }

    // goals leaves out castling, and does not mind checks. A pawn may take on passant too.
    __device__ Squares goals(int from, Squares passant = 0) const {
        const Squares hit = reach(kind(from), 0, from, occupied());
        if (kind(from) != PAWN) return hit & ~men(0);
        const Squares step = bit(from) << 8 & ~occupied();
        return hit & (men(1) | passant) | step | (step & RANK_1 << 16) << 8 & ~occupied();
    }

    __device__ bool mayCastle(int rook) const {
        const int from = king(0);
        const auto span = [](int a, int b) { return 2 * bit(max(a, b)) - bit(min(a, b)); };
        const Squares path = span(from, rook > from ? 6 : 2);
        if ((path | span(rook, rook > from ? 5 : 3)) & occupied() & ~bit(from) & ~bit(rook)) return false;
        for (Squares set = path; set; set &= set - 1)
            if (attackers(first(set), occupied()) & men(1)) return false;
        return true;
    }

    // exchange returns the pawns that a move wins, if each side takes back while that pays.
    __device__ int exchange(Move m) const {
        const auto worth = [](int kind) { return 0x63090503030100 >> 8 * kind & 0xff; };
        if (men(0) & bit(m.to)) return 0;
        int balance = worth(kind(m.to)) + (promotes(m) ? worth(QUEEN) - worth(PAWN) : 0);
        int atStake = worth(promotes(m) ? QUEEN : kind(m.from)), least = -1000, most = 1000;
        Squares present = occupied() & ~bit(m.from) & ~bit(m.to);
        for (int turn = 1;; turn ^= 1) {
            // The side in turn may stop here.
            turn ? most = min(most, balance) : least = max(least, balance);
            const Squares takers = attackers(m.to, present) & men(turn);
            if (!takers || least >= most) return turn ? max(most, least) : min(least, most);
            int taker = PAWN;
            while (!(takers & all(taker))) taker++;
            balance += turn ? -atStake : atStake;
            atStake = worth(taker);
            present &= ~bit(first(takers & all(taker)));
        }
    }
};

// A RowList is filled by the threads of a block together.
struct RowList {
    static constexpr int MOST = 192;
    int count;
    uint16_t rows[MOST];

    __device__ void add(int row) { rows[min(atomicAdd(&count, 1), MOST - 1)] = row; }
    __device__ int size() const { return min(count, MOST); }
};
