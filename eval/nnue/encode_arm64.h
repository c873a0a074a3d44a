// ENCODE spells an instruction that Go's assembler lacks. It takes register
// numbers, the destination last.
#define ENCODE(opcode, m, n, d) WORD $((opcode) | (m)<<16 | (n)<<5 | (d))

// HIGH turns an instruction that widens or narrows from a vector's low half to its high one.
#define HIGH 0x40000000
