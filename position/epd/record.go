package epd

import (
	"fmt"
	"slices"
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
	if state := r.Position.State(); state.HalfmoveClock != 0 || state.MoveNumber() != 1 {
		fmt.Fprintf(&line, " hmvc %d; fmvn %d;", state.HalfmoveClock, state.MoveNumber())
	}
	for _, op := range r.Operations {
		code := strings.ToLower(op.Code)
		if code == "hmvc" || code == "fmvn" {
			continue
		}
		line.WriteString(" " + op.Code)
		// Bare operands beside quoted ones could be taken for opcodes.
		isText := code == "id" || isCommentCode(code) || slices.ContainsFunc(op.Operands, func(operand string) bool {
			return needsQuotes(operand) || isDepthCode(code) && isDepthCode(operand)
		})
		for _, operand := range op.Operands {
			if isText {
				operand = quote(operand)
			}
			line.WriteString(" " + operand)
		}
		line.WriteByte(';')
	}
	return line.String()
}

func needsQuotes(operand string) bool {
	return operand == "" || isKnownCode(operand) || strings.ContainsFunc(operand, func(r rune) bool {
		return r <= ' ' || r > '~' || r == '"' || r == ';'
	})
}

func quote(operand string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, `”`, `\”`, "\n", " ", "\r", " ").Replace(operand) + `"`
}

func isNumber(text string) bool {
	_, err := strconv.ParseInt(text, 10, 64)
	return err == nil
}
