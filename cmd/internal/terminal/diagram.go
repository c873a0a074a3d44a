package terminal

import (
	"fmt"
	"slices"
	"strings"

	"halftwist/cmd/internal/game"
	"halftwist/position"
)

// Colours are numbers in the 256-colour palette, which terminal themes leave alone.
const (
	whitePiece = 231
	blackPiece = 16
	checked    = 196
)

// shades are the backgrounds of a dark and a light square. All are mid-tones, on
// which both a white and a black piece stand out.
type shades [2]int

var (
	plainSquare     = shades{65, 108}
	lastMoveSquare  = shades{130, 172}
	promotionSquare = shades{61, 104}
)

const (
	cellWidth  = 3
	labelWidth = 3
	panelGap   = "    "
)

// diagram is a picture of a board, which need not hold a legal position.
type diagram struct {
	rules  *position.Rules
	pieces game.Pieces
	// lastMove and checkedKing are the squares to highlight.
	lastMove, checkedKing []position.Square
	// flipped turns a flat board round, and swaps the panels of a strip.
	flipped bool
	color   bool
	// height is the number of lines to fit into by folding empty rows; 0 is any.
	height int
}

func (d diagram) panels() int { return d.rules.Rows / d.rules.PanelRows }

// turned reports whether the board is seen from Black's end.
func (d diagram) turned() bool { return d.flipped && !d.rules.Twisted }

// String draws the panels side by side.
func (d diagram) String() string {
	var lines []string
	if d.rules.Twisted {
		lines = append(lines, d.across(func(panel int) string { return d.seam(panel, +1) }))
	}
	folded := d.foldedRows()
	order := countTo(d.rules.PanelRows, !d.turned())
	for i, row := range order {
		switch {
		case !folded[row]:
			lines = append(lines, d.across(func(panel int) string { return d.row(panel*d.rules.PanelRows + row) }))
		case !folded[order[i-1]]:
			empty := slices.IndexFunc(order[i:], func(r int) bool { return !folded[r] })
			lines = append(lines, d.across(func(int) string { return fmt.Sprintf("%*s  %d empty", labelWidth, "⋮", empty) }))
		}
	}
	lines = append(lines, d.across(d.columnLabels))
	if d.rules.Twisted {
		lines = append(lines, d.across(func(panel int) string { return d.seam(panel, -1) }))
	}
	return strings.Join(lines, "\n") + "\n"
}

// across joins the same line of every panel.
func (d diagram) across(part func(panel int) string) string {
	width := labelWidth + 1 + d.rules.Columns*cellWidth + len(" *")
	var line strings.Builder
	for _, panel := range countTo(d.panels(), d.flipped) {
		text := part(panel)
		line.WriteString(text + strings.Repeat(" ", max(width-visibleWidth(text), 0)) + panelGap)
	}
	return strings.TrimRight(line.String(), " ")
}

func (d diagram) columns() []int { return countTo(d.rules.Columns, d.turned()) }

func (d diagram) columnLabels(panel int) string {
	text := strings.Repeat(" ", labelWidth+1)
	for _, column := range d.columns() {
		text += d.columnLabel(column, panel)
	}
	return text
}

// seam names the row beyond a panel's top (+1) or bottom (-1) edge, and the
// column in which each of the panel's columns comes out there.
func (d diagram) seam(panel, direction int) string {
	edge, arrow := panel*d.rules.PanelRows, "↓"
	if direction > 0 {
		edge, arrow = edge+d.rules.PanelRows-1, "↑"
	}
	beyond := (edge + direction + d.rules.Rows) % d.rules.Rows
	text := fmt.Sprintf("%s%*d ", arrow, labelWidth-1, beyond+1)
	for _, column := range d.columns() {
		text += d.columnLabel(d.rules.Columns-1-column, beyond/d.rules.PanelRows)
	}
	return styled(d.color, faint, text)
}

// primed reports whether a panel is the far face of a strip.
func (d diagram) primed(panel int) bool { return d.rules.Twisted && panel > 0 }

func (d diagram) columnLabel(column, panel int) string {
	if d.primed(panel) {
		return fmt.Sprintf(" %c′", 'a'+column)
	}
	return fmt.Sprintf(" %c ", 'a'+column)
}

func (d diagram) row(row int) string {
	text := fmt.Sprintf("%*d ", labelWidth, row+1)
	for _, column := range d.columns() {
		text += d.cell(column, row)
	}
	if d.promotes(row) && !d.color {
		text += " *"
	}
	return text
}

func (d diagram) promotes(row int) bool { return slices.Contains(game.MarkedRows(d.rules), row) }

func (d diagram) cell(column, row int) string {
	sq := d.rules.SquareAt(column, row)
	piece := d.pieces[sq]
	arrow := " "
	if piece.Kind() == position.Pawn {
		arrow = [...]string{"↓", " ", "↑"}[1+game.PawnArrow(d.rules, piece.Color(), row)]
	}
	if !d.color {
		return " " + string(piece.Letter()) + arrow
	}
	ink := whitePiece
	if piece.Color() == position.Black {
		ink = blackPiece
	}
	// The solid figures serve both sides: outlines vanish at this size.
	figure := []rune(" ♟♞♝♜♛♚?")[piece.Kind()]
	return styled(true, fmt.Sprintf("38;5;%d;48;5;%d", ink, d.background(column, row)), " "+string(figure)+arrow)
}

func (d diagram) background(column, row int) int {
	sq := d.rules.SquareAt(column, row)
	shade := (column + row) % 2
	if d.primed(row / d.rules.PanelRows) {
		shade = 1 - shade // the mirror at a seam shifts the pattern, so that a diagonal keeps its shade
	}
	switch {
	case slices.Contains(d.checkedKing, sq):
		return checked
	case slices.Contains(d.lastMove, sq):
		return lastMoveSquare[shade]
	case d.promotes(row):
		return promotionSquare[shade]
	}
	return plainSquare[shade]
}

// foldedRows picks the rows of the panels to leave out so that the diagram
// fits its height: the longest runs that are empty in every panel. The rows at
// the seams always show.
func (d diagram) foldedRows() []bool {
	const labelLines = 3
	folded := make([]bool, d.rules.PanelRows)
	if d.panels() == 1 || d.height == 0 {
		return folded
	}
	for excess := d.rules.PanelRows + labelLines - d.height; excess > 0; {
		var end, longest, run int
		for row := 1; row < len(folded)-1; row++ {
			if run++; folded[row] || !d.isBare(row) {
				run = 0
			}
			if run > longest {
				end, longest = row, run
			}
		}
		if longest < 2 {
			break
		}
		// The fold takes a line itself. What need not go stays on both sides of it.
		count := min(longest, excess+1)
		for i := range count {
			folded[end-(longest-count)/2-i] = true
		}
		excess -= count - 1
	}
	return folded
}

// isBare reports whether a row has nothing to show in any panel.
func (d diagram) isBare(panelRow int) bool {
	for row := panelRow; row < d.rules.Rows; row += d.rules.PanelRows {
		for column := range d.rules.Columns {
			sq := d.rules.SquareAt(column, row)
			if d.pieces[sq] != position.NoPiece || slices.Contains(d.lastMove, sq) || d.promotes(row) {
				return false
			}
		}
	}
	return true
}

// countTo returns 0 to n-1, or the reverse.
func countTo(n int, backward bool) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	if backward {
		slices.Reverse(numbers)
	}
	return numbers
}
