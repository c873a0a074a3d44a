package bitboard

import "math/bits"

// Sliders' attacks come from magic multiplication. A rook's rank and file are
// looked up apart: its one table would take 800 kB, and crowd the network and
// the histories out of the cache.

// magic finds a bishop's attacks from one square: the blockers in mask, times
// the multiplier, give an index into the square's part of diagonalAttacks.
type magic struct {
	mask, multiplier uint64
	offset, shift    uint32
}

const (
	// diagonalSlots is a power of two, so that indexing needs no bounds check.
	diagonalSlots = 1 << 13
	// fileMultiplier gathers a2 to a7 in the top six bits.
	fileMultiplier = 0x0004081020408000
)

// The tables are filled once, at start-up.
var (
	bishopMagics    [64]magic
	diagonalAttacks [diagonalSlots]uint64
	// rankAttacks and fileAttacks are for rank 1 and file a, by the rook's place
	// on the line and the blockers on its six inner squares.
	rankAttacks [8][64]uint8
	fileAttacks [8][64]uint64
	// RookReach and BishopReach are the attacks on an empty board.
	RookReach   [64]uint64
	BishopReach [64]uint64
)

// RookAttacks returns what a rook reaches, up to the first occupied square each way.
func RookAttacks(sq square, occupied uint64) uint64 {
	file, rank := sq&7, sq&56
	return uint64(rankAttacks[file][occupied>>rank>>1&63])<<rank | fileAttacks[rank/8][fileSlot(occupied>>file)]<<file
}

func fileSlot(occupied uint64) uint64 { return occupied & (FileA &^ LastRanks) * fileMultiplier >> 58 }

// BishopAttacks is like RookAttacks.
func BishopAttacks(sq square, occupied uint64) uint64 {
	return diagonalAttacks[bishopMagics[sq&63].slot(occupied)]
}

func (m *magic) slot(occupied uint64) uint64 {
	return (occupied&m.mask*m.multiplier>>(m.shift&63) + uint64(m.offset)) % diagonalSlots
}

func fillSliders() {
	for place := range square(8) {
		eachSubset(Rank1&^(FileA|FileH), func(blockers uint64) {
			rankAttacks[place][blockers>>1] = uint8(walk(place, straight, blockers))
		})
		eachSubset(FileA&^LastRanks, func(blockers uint64) {
			fileAttacks[place][fileSlot(blockers)] = walk(8*place, straight, blockers) & FileA
		})
	}
	offset := uint32(0)
	for sq := range square(64) {
		RookReach[sq], BishopReach[sq] = walk(sq, straight, 0), walk(sq, diagonal, 0)
		m := &bishopMagics[sq]
		*m = magic{multiplier: bishopMultipliers[sq], offset: offset}
		// A piece on the edge blocks nothing.
		m.mask = BishopReach[sq] &^ (LastRanks | FileA | FileH)
		m.shift = uint32(64 - bits.OnesCount64(m.mask))
		eachSubset(m.mask, func(blockers uint64) { diagonalAttacks[m.slot(blockers)] = walk(sq, diagonal, blockers) })
		offset += 1 << (64 - m.shift)
	}
}

func eachSubset(set uint64, do func(subset uint64)) {
	for subset := set; subset != 0; subset = (subset - 1) & set {
		do(subset)
	}
	do(0)
}

// Each multiplier, found by random trial, maps the blockers of one square to
// slots with no harmful collision.
var bishopMultipliers = [64]uint64{
	0x0002082208840300, 0x61a0020885210800, 0x6004880600420090, 0x11022092032e0000,
	0x12108820000a08b0, 0x0001100804000000, 0x0004220124200000, 0x0880410090108204,
	0x81284124a9040102, 0x94a0102400809210, 0x0107048404004008, 0x0004082052480400,
	0x200002021008003c, 0xc820020822090100, 0x4209004104104000, 0x1002020044020902,
	0x8341010842080205, 0x1004006098808106, 0x00d6450404048202, 0x0090211808401000,
	0x6006100401040000, 0x0040402200500422, 0x1049000088211021, 0x4040410034040400,
	0x1020302020049900, 0x005010bc0a140340, 0x00e5480004102400, 0x0a1608000403c088,
	0x8041001001004000, 0x0428860008221003, 0x0004005029082240, 0x0001020401144104,
	0xa022201210210202, 0x10825022011c0807, 0x0404004800040020, 0x0400020080080081,
	0x8048010010040204, 0x8026080140420040, 0x0064080082304409, 0x1008022022244114,
	0x0004010808444004, 0x0261880829000220, 0x0802008020920400, 0x0820050401014820,
	0x8808202049021080, 0x0040080080200100, 0x0602309405000080, 0x00a1621891004200,
	0x0404024804040000, 0x0011820c82200840, 0x1004848401212240, 0x8600c45842021420,
	0x9688404010410000, 0x82051042306103a0, 0x0022045902140200, 0x100ab00206810c10,
	0x0004250400844040, 0x4100810080842000, 0x0000020101094100, 0x0000010020420a19,
	0x00100080080f0c00, 0x4040294002840100, 0x000410101080a480, 0x0010020808208010,
}
