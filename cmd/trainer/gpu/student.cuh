// The input layer of our own network, forward and backward, for the feature set
// "chess-threats" of variants/standard. The two units that meet in a product lie
// side by side, and share a 32-bit word.
#pragma once
#include "board.cuh"

constexpr int ZONE_ROWS = 768, TWO_OF_A_KIND = 6;
// The backward pass sorts uses by row within each chunk of views, whose slopes then fit the cache.
constexpr int CHUNK_VIEWS = 16384, GATHER_USES = 128;

// roundWeights packs each pair as low + 65536*high, so that one addition sums both.
__global__ void roundWeights(const float2* weights, int32_t* rounded) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    rounded[i] = __float2int_rn(weights[i].x * 255) + __float2int_rn(weights[i].y * 255) * 65536;
}

// listStudentRows adds what one side sees on a square, and how it attacks the man there.
__device__ void listStudentRows(const Board& b, int side, int square, const int32_t* zones, const int32_t* pairRows, int firstCommon,
                                RowList* views) {
    const int kind = b.kind(square);
    if (!kind) return;
    const int flips[2] = {b.king(0) & 4 ? 7 : 0, b.king(1) & 4 ? 0xff : 0xf8}, flip = side ? flips[1] : flips[0];
    const int king = (b.king(side) ^ flip) & 63;
    views[side].add(zones[king / 8 * 4 + king % 8] * ZONE_ROWS + (b.side(square) ^ side) * 384 + (kind - PAWN) * 64 + ((square ^ flip) & 63));
    if (kind == KING) return;

    const auto addThreat = [&](int sort) {
        const int row = (sort * 5 + kind - PAWN) << 8 | side << 7 | b.side(square) << 6 | square;
        for (int viewer = 0; viewer < 2; viewer++) views[viewer].add(firstCommon + (row ^ flips[viewer]));
    };
    const Squares attackers = b.attackers(square, b.occupied()) & b.men(side);
    bool twice = false;
    for (int attacker = PAWN; attacker <= KING; attacker++) {
        twice |= several(attackers & b.all(attacker));
        if (attackers & b.all(attacker) && (attacker != PAWN || kind != PAWN)) addThreat(attacker - PAWN);
    }
    if (twice) addThreat(TWO_OF_A_KIND);

    const auto seen = [&](int at) { return ((b.side(at) << 6 | at) ^ flip) & 127; };
    for (Squares set = kind == PAWN ? b.all(PAWN) & nearFiles(square) & (bit(square) - 1) : 0; set; set &= set - 1)
        views[side].add(firstCommon + pairRows[seen(square) * 128 + seen(first(set))]);
}

// sumRows takes a block for each board, with a thread for every eight units of each view and at least 128.
// It leaves the clamped pairs, the rows, and each chunk's counts of their uses for the backward pass.
__global__ void sumRows(const Board* boards, const uint4* weights, int64_t width, const int32_t* zones, const int32_t* pairRows,
                        int64_t firstCommon, int64_t rowCount, float4* products, uint4* clamped, RowList* lists, int32_t* counts) {
    __shared__ RowList views[2];
    const int thread = threadIdx.x, parts = width / 8, viewer = thread / parts, part = thread % parts, view = 2 * blockIdx.x + viewer;
    if (thread < 2) views[thread].count = 0;
    __syncthreads();
    if (thread < 128) listStudentRows(Board(boards[blockIdx.x]), thread / 64, thread % 64, zones, pairRows, firstCommon, views);
    __syncthreads();
    if (viewer > 1) return;

    const int count = views[viewer].size();
    if (!part) lists[view].count = count;
    for (int i = part; i < count; i += parts) {
        lists[view].rows[i] = views[viewer].rows[i];
        atomicAdd(&counts[view / CHUNK_VIEWS * rowCount + views[viewer].rows[i]], 1);
    }
    uint32_t pairs[4] = {};
#pragma unroll 8
    for (int i = 0; i < count; i++) {
        const uint4 u = weights[views[viewer].rows[i] * parts + part];
        pairs[0] += u.x, pairs[1] += u.y, pairs[2] += u.z, pairs[3] += u.w;
    }
    float product[4];
    for (int j = 0; j < 4; j++) {
        const int sum = int16_t(pairs[j]), low = min(max(sum, 0), 255), high = min(max(int32_t(pairs[j] - sum) >> 16, 0), 255);
        pairs[j] = low | high << 16, product[j] = ((low * high + 256) >> 9) / 128.0f;
    }
    clamped[view * parts + part] = {pairs[0], pairs[1], pairs[2], pairs[3]};
    products[view * parts + part] = {product[0], product[1], product[2], product[3]};
}

// findSlopes turns each clamped pair into the slopes of its two sums, as the top halves of floats.
__global__ void findSlopes(const float* productSlopes, uint32_t* pairs) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x, low = pairs[i] & 0xffff, high = pairs[i] >> 16;
    const float slope = productSlopes[i] * (255 / 65536.0f);
    const auto half = [&](int own, int other) { return own > 0 && own < 255 ? (__float_as_uint(slope * other) + 0x8000) >> 16 : 0; };
    pairs[i] = half(low, high) | half(high, low) << 16;
}

struct alignas(8) Use {
    int32_t row, view;
};

// sortUses takes 32 threads for each view. next holds where each chunk's uses of each row begin.
__global__ void sortUses(const RowList* lists, int64_t rowCount, int32_t* next, Use* uses) {
    const int view = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    for (int i = threadIdx.x % 32; i < lists[view].count; i += 32) {
        const int row = lists[view].rows[i];
        uses[atomicAdd(&next[view / CHUNK_VIEWS * rowCount + row], 1)] = {row, view};
    }
}

// gatherSlopes takes a block for every GATHER_USES uses, with a thread for every eight units.
__global__ void gatherSlopes(const Use* uses, const int32_t* useCount, const uint4* slopes, float4* gradients) {
    constexpr int AHEAD = 8;
    __shared__ Use mine[GATHER_USES];
    const int start = blockIdx.x * GATHER_USES, count = min(*useCount - start, GATHER_USES), parts = blockDim.x, part = threadIdx.x;
    if (count <= 0) return;
    for (int i = part; i < GATHER_USES; i += parts) mine[i] = uses[start + min(i, count - 1)];
    __syncthreads();
    float sums[8] = {};
    for (int group = 0; group < count; group += AHEAD) {
        uint4 loaded[AHEAD];
#pragma unroll
        for (int k = 0; k < AHEAD; k++) loaded[k] = slopes[mine[group + k].view * parts + part];
#pragma unroll
        for (int k = 0; k < AHEAD; k++) {
            const int i = group + k;
            if (i >= count) break;
            const uint32_t words[4] = {loaded[k].x, loaded[k].y, loaded[k].z, loaded[k].w};
            for (int j = 0; j < 4; j++) sums[2 * j] += __uint_as_float(words[j] << 16), sums[2 * j + 1] += __uint_as_float(words[j] & 0xffff0000);
            if (i + 1 < count && mine[i + 1].row == mine[i].row) continue;
            float4* gradient = gradients + 2 * (mine[i].row * parts + part);
            atomicAdd(gradient, {sums[0], sums[1], sums[2], sums[3]});
            atomicAdd(gradient + 1, {sums[4], sums[5], sums[6], sums[7]});
            for (float& sum : sums) sum = 0;
        }
    }
}
