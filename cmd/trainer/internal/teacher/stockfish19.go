package teacher

import (
	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/internal/memory"
)

const version19 = 0x6a448afa

type stack19 struct {
	first, second dense
	last          lastLayer
}

func (n *Network) read19(r *reader) {
	// At this share its scores best match those of Stockfish 15.1.
	n.activationBits, n.percent = 8, 78
	readPacked(r, n.bias[:])
	if r.err != nil {
		return
	}
	n.relations, n.relationDirect = memory.Aligned[kernel.TeacherBytes](relationRows), make([]linear, relationRows)
	for _, part := range [][2]int{{0, threatRows}, {threatRows, relationRows}} {
		for row := part[0]; row < part[1]; row++ {
			r.plain(n.relations[row][:])
		}
		readPacked(r, numbers[int32](n.relationDirect[part[0]:part[1]]))
	}
	readPacked(r, numbers[int16](n.rows))
	readPacked(r, numbers[int32](n.direct))
	for i := range n.stacks {
		r.plain(make([]byte, hashLength))
		n.stacks[i] = &stack19{readDense(r, 32, kernel.TeacherWidth, productPlace), readDense(r, 32, 64, inOrder), readLastLayer(r, 128)}
	}
}

// propagate's last layer sees both earlier ones, and two raw outputs of the first.
func (s *stack19) propagate(k *kernel.Set, work *scratch) int32 {
	outputs := s.first.apply(k, work.products[:], work)
	direct := outputs[30] - outputs[31]
	activate(work.hidden[:], outputs, 7)
	activate(work.hidden[64:], s.second.apply(k, work.hidden[:64], work), 6)
	return int32(int64(direct+s.last.apply(work.hidden[:])) * 600 * 16 / (128 * 128))
}
