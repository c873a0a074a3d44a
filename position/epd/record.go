package epd

import (
	"fmt"
	"strconv"
	"strings"

	"halftwist/position"
)

// Operation is an opcode with its operands, which have lost their quotes.
type Operation struct {
	Code     string
	Operands []string
}

// Record is one line of a file.
type Record struct {
	Position   position.Position
	Operations []Operation
	// Line is where the record stands in its file.
	Line int
}

// Operands returns the operands of every operation with the given opcode,
// whatever its case.
func (r *Record) Operands(code string) []string {
	var operands []string
	for _, op := range r.Operations {
		if strings.EqualFold(op.Code, code) {
			operands = append(operands, op.Operands...)
		}
	}
	return operands
}

// Text returns an opcode's operands as one string.
func (r *Record) Text(code string) string { return strings.Join(r.Operands(code), " ") }

// String writes the record as a line of EPD, with no line end. The counters
// become hmvc and fmvn operations, unless they are 0 and 1.
func (r *Record) String() string {
	var line strings.Builder
	line.WriteString(strings.Join(strings.Fields(r.Position.FEN())[:positionFields], " "))
	if state := r.Position.State(); state.Clock != 0 || state.MoveNumber() != 1 {
		fmt.Fprintf(&line, " hmvc %d; fmvn %d;", state.Clock, state.MoveNumber())
	}
	for _, op := range r.Operations {
		code := strings.ToLower(op.Code)
		if code == "hmvc" || code == "fmvn" {
			continue
		}
		line.WriteString(" " + op.Code)
		for _, operand := range op.Operands {
			line.WriteString(" " + formatOperand(operand, code == "id" || isCommentCode(code)))
		}
		line.WriteByte(';')
	}
	return line.String()
}

func formatOperand(operand string, isText bool) string {
	plain := operand != "" && !isKnownCode(operand) && !strings.ContainsFunc(operand, func(r rune) bool {
		return r <= ' ' || r > '~' || r == '"' || r == ';'
	})
	if plain && !isText {
		return operand
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, `”`, `\”`, "\n", " ", "\r", " ").Replace(operand) + `"`
}

func isNumber(text string) bool {
	_, err := strconv.ParseInt(text, 10, 64)
	return err == nil
}
