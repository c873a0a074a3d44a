package teacher

import "halftwist/cmd/trainer/internal/kernel"

const version15 = 0x7af32f20

type stack15 struct {
	first, second dense
	last          lastLayer
}

// read15 reads a network whose unit, 361 to a pawn, serves as eval.Scale's.
func (n *Network) read15(r *reader) {
	n.activationBits, n.percent = 7, 100
	r.plain(n.bias[:])
	for i := range n.rows {
		r.plain(n.rows[i][:])
	}
	r.plain(numbers[int32](n.direct))
	for i := range n.stacks {
		r.plain(make([]byte, hashLength))
		n.stacks[i] = &stack15{readDense(r, 16, kernel.TeacherWidth, productPlace), readDense(r, 32, 32, inOrder), readLastLayer(r, 32)}
	}
}

func (s *stack15) propagate(k *kernel.Set, work *scratch) int32 {
	const bypass = 15 // this output of the first layer skips the others
	outputs := s.first.apply(k, work.products[:], work)
	direct := int32(int64(outputs[bypass]) * 600 * 16 / (127 * 64))
	activate(work.hidden[:], outputs[:bypass], 6)
	for i, x := range s.second.apply(k, work.hidden[:32], work) {
		work.hidden[32+i] = uint8(min(max(x>>6, 0), 127))
	}
	return direct + s.last.apply(work.hidden[32:])
}
