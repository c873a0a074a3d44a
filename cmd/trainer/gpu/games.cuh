// The one-ply games of ../internal/label, with a thread for each, but blunders are taken
// back. A game stops at every position that needs the teacher's score, and goes on at the next call.
#pragma once
#include "board.cuh"

// These are explained in ../internal/label/game.go and habits.go.
constexpr int DISAPPOINTMENT = 70, WHIM = 100, ESCAPE_BONUS = 300, GENEROUS_LEAD = 500, DECIDED = 1400, FEW_MEN = 10;
constexpr int MAX_IDLE_PLIES = 20, MAX_PLIES = 260, MAX_QUIET_PLY = 10, WORST_LOSS = -250, BEST_GAIN = 50, HABIT_MEMORY = 64;
constexpr float BLIND_CHANCE = 0.5f, GENEROUS_CHANCE = 0.35f, END_CHANCE = 0.12f, FEW_MEN_CHANCE = 0.03f, UNQUIET_CHANCE = 0.4f;
// A good capture is always tried, and a move that loses material only blindly or in need.
constexpr int MATE = 30000, GOOD_CAPTURE = 20000, UNSOUND = -20000, MOST_MOVES = 96;
// A move is taken back if its answer leaves it this far below another that was tried.
constexpr int REGRET = 80, MOST_TRIED = 40;

struct Opening {
    Board board;
    Squares castlers;
    int64_t randomPlies;
};

// Setting is what all games share.
struct Setting {
    const Opening* openings;
    int64_t openingCount, tries;
    // habits holds what each quiet move usually gains. Games race to update it, which does no harm.
    float* habits;

    __device__ float& habit(const Board& board, Move m) const {
        return habits[((board.count() / 12 * 8 + board.kind(m.from)) * 64 + m.from) * 64 + m.to];
    }
};

struct Rated {
    Move move;
    int16_t score;
};

// A Turn is a position of a game, and the moves that have been tried there.
struct Turn {
    Board board;
    Squares castlers, passant;
    int ply, idlePlies, expected, triedCount;
    Rated tried[MOST_TRIED];

    __device__ void play(Move m, int score) {
        const int kind = board.kind(m.from);
        idlePlies = kind == PAWN || board.noisy(m) ? 0 : idlePlies + 1;
        castlers = upsideDown(castlers & ~(bit(m.from) | bit(m.to) | (kind == KING ? RANK_1 : 0)));
        passant = kind == PAWN && m.to - m.from == 16 ? bit((m.from + 8) ^ 56) : 0;
        board = board.after(m), expected = -score, triedCount = 0;
        ply++;
    }

    __device__ Rated& closest(int score) {
        int found = 0;
        for (int i = 1; i < triedCount; i++)
            if (abs(tried[i].score - score) < abs(tried[found].score - score)) found = i;
        return tried[found];
    }
};

// A Game that is all zeros but for its seed is ready to begin.
struct alignas(1024) Game : Turn {
    uint64_t seed;
    // before lacks the move that was played.
    Turn before;
    // aim is the score that both sides look for.
    int aim;

    Rated waiting[MOST_MOVES];
    int waitingCount, quietCount, best;

    // The score on its way belongs to trying, with this sign. It is 0 if no move needs the score.
    int sign;
    Move trying;
    bool teachesHabit;
    // unquiet is a position on the way to the last leaf, which is to be scored too.
    bool hasUnquiet;
    Board unquiet;

    __device__ uint32_t below(uint32_t limit) {
        seed = seed * 6364136223846793005 + 1442695040888963407;
        return (seed >> 32) * limit >> 32;
    }
    __device__ bool chance(float odds) { return below(1 << 20) < odds * (1 << 20); }

    __device__ void listMoves(const Setting& s) {
        const Board b = board;
        waitingCount = quietCount = 0, best = -MATE;
        for (Squares men = b.men(0); men; men &= men - 1) {
            Squares goals = b.goals(first(men), passant);
            for (Squares rooks = b.kind(first(men)) == KING ? castlers & RANK_1 : 0; rooks; rooks &= rooks - 1)
                if (b.mayCastle(first(rooks))) goals |= bit(first(rooks));
            for (; goals && waitingCount < MOST_MOVES; goals &= goals - 1) {
                const Move m{uint8_t(first(men)), uint8_t(first(goals))};
                if (!b.legal(m)) continue;
                const int hope = b.exchange(m) < 0 ? UNSOUND : b.noisy(m) ? GOOD_CAPTURE : int(s.habit(b, m));
                waiting[waitingCount++] = {m, int16_t(hope + below(WHIM))};
            }
        }
    }

    // finishPly plays the chosen move, and returns false if the game is over instead.
    __device__ bool finishPly() {
        if (!triedCount) return false;
        if (before.triedCount && best > expected + REGRET && -best + REGRET < min(int(before.closest(aim).score), aim)) *(Turn*)this = before;
        Rated& place = closest(aim);
        const Rated chosen = place;
        if (chance(abs(chosen.score) > DECIDED ? END_CHANCE : board.count() <= FEW_MEN ? FEW_MEN_CHANCE : 0)) return false;
        place = tried[--triedCount];
        before = *this;
        play(chosen.move, chosen.score);
        return ply < MAX_PLIES && idlePlies <= MAX_IDLE_PLIES && !board.dead();
    }

    __device__ void nextPly(const Setting& s) {
        int randomPlies = 0;
        if (!finishPly()) {
            const Opening& opening = s.openings[below(s.openingCount)];
            board = opening.board, castlers = opening.castlers, randomPlies = below(opening.randomPlies + 1);
            passant = ply = idlePlies = expected = triedCount = before.triedCount = 0;
            aim = chance(GENEROUS_CHANCE) ? GENEROUS_LEAD : MATE;
        }
        for (;;) {
            listMoves(s);
            if (!randomPlies-- || !waitingCount) return;
            play(waiting[below(waitingCount)].move, 0);
        }
    }

    // pick sets trying, and returns false if the ply has tried enough.
    __device__ bool pick(const Setting& s) {
        if (!waitingCount || triedCount == MOST_TRIED) return false;
        int chosen = 0;
        for (int i = 1; i < waitingCount; i++)
            if (waiting[i].score > waiting[chosen].score) chosen = i;
        if (waiting[chosen].score < GOOD_CAPTURE) {
            const bool content = quietCount >= s.tries && best >= expected - DISAPPOINTMENT;
            if (!quietCount++ && chance(BLIND_CHANCE))
                chosen = below(waitingCount);
            else if (triedCount && (content || waiting[chosen].score < UNSOUND / 2))
                return false;
        }
        trying = waiting[chosen].move;
        waiting[chosen] = waiting[--waitingCount];
        return true;
    }

    __device__ void note(int score) {
        tried[triedCount++] = {trying, int16_t(score)};
        best = max(best, score);
    }

    // forcedMove finds the winning capture that takes most with least, or else some way out of check.
    __device__ bool forcedMove(const Setting& s, const Board& b, bool inCheck, Move& found) {
        int bestRank = -MATE;
        for (Squares men = b.men(0); men; men &= men - 1) {
            const int from = first(men);
            const Squares wanted = inCheck ? ~Squares(0) : b.men(1) | (b.kind(from) == PAWN ? RANK_1 << 56 : 0);
            for (Squares goals = b.goals(from) & wanted; goals; goals &= goals - 1) {
                const Move m{uint8_t(from), uint8_t(first(goals))};
                if (!b.legal(m)) continue;
                const int gain = b.exchange(m);
                const int rank = gain > 0   ? GOOD_CAPTURE + 8 * (b.kind(m.to) + QUEEN * b.promotes(m)) - b.kind(from)
                                 : !inCheck ? -MATE
                                 : gain < 0 ? UNSOUND
                                            : int(s.habit(b, m)) + int(below(WHIM));
                if (rank > bestRank) bestRank = rank, found = m;
            }
        }
        return bestRank > -MATE;
    }

    // quiesce follows trying to a quiet leaf, and returns false if the rules scored it on the way.
    __device__ bool quiesce(const Setting& s, Board& leaf) {
        leaf = board.after(trying), sign = -1, teachesHabit = !board.noisy(trying);
        for (int depth = 1; depth < MAX_QUIET_PLY && !leaf.dead(); depth++, sign = -sign) {
            const bool inCheck = leaf.inCheck(0);
            Move reply;
            if (!forcedMove(s, leaf, inCheck, reply)) {
                if (inCheck) note(-sign * MATE);
                return !inCheck;
            }
            if (depth == 1 && leaf.noisy(reply)) {
                const int taken = reply.to ^ 56;
                for (int i = 0; i < waitingCount; i++)
                    if (waiting[i].move.from == taken && abs(waiting[i].score) < GOOD_CAPTURE / 2 && taken != trying.to)
                        waiting[i].score += ESCAPE_BONUS;
                teachesHabit = false, unquiet = leaf, hasUnquiet = !inCheck && chance(UNQUIET_CHANCE);
            }
            leaf = leaf.after(reply);
        }
        note(0);
        return false;
    }

    // advance takes the score of the last position that it gave, and gives the next.
    __device__ Board advance(const Setting& s, int score) {
        if (sign) note(sign * score);
        if (sign && teachesHabit) {
            float& habit = s.habit(board, trying);
            habit += (min(max(sign * score - expected, WORST_LOSS), BEST_GAIN) - habit) / HABIT_MEMORY;
        }
        if (hasUnquiet) {
            sign = 0, hasUnquiet = false;
            return unquiet;
        }
        for (Board leaf;;) {
            if (!pick(s))
                nextPly(s);
            else if (quiesce(s, leaf))
                return leaf;
        }
    }
};
static_assert(sizeof(Game) == 1024, "games.py allots this much");

__global__ void advanceGames(Game* games, Board* leaves, const int16_t* scores, const Opening* openings, int64_t openingCount,
                             int64_t tries, float* habits) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    leaves[i] = games[i].advance({openings, openingCount, tries, habits}, scores[i]);
}

// keepPositions files each position in its head's ring, over the oldest there.
__global__ void keepPositions(const Board* boards, const int16_t* scores, int64_t count, Board* keptBoards, int16_t* keptScores,
                              const int64_t* starts, const int64_t* sizes, unsigned long long* totals) {
    const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (i >= count) return;
    const int head = boards[i].head();
    const int64_t place = starts[head] + atomicAdd(&totals[head], 1ull) % sizes[head];
    keptBoards[place] = boards[i], keptScores[place] = scores[i];
}
