package habits

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"halftwist/internal/textfile"
	"halftwist/position"
	"halftwist/position/pgn"
)

const (
	mostTagRunes = 80
	// mostNames are counted, and mostNamesShown named in an error.
	mostNames      = 10_000
	mostNamesShown = 30
)

// knownTag returns a tag fit to print, or "" if it is given as unknown. Bytes that are
// not UTF-8 are escaped, until they are printed. It shares no memory with the game.
func knownTag(g *pgn.Game, name string) string {
	words := strings.FieldsFunc(textfile.Escape(g.Tag(name)), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	text := fmt.Sprintf("%.*s", mostTagRunes, strings.Join(words, " "))
	if strings.Trim(text, "?.- ") == "" {
		return ""
	}
	return text
}

// NameOf returns a player's name, or the colour if the game gives none.
func NameOf(g *pgn.Game, color position.Color) string {
	return cmp.Or(knownTag(g, color.String()), color.String())
}

// nameKey is the same for "Polgár, Judit" and "judit polgar".
func nameKey(name string) string {
	plain := strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036f' { // the accents of the Latin, Greek and Cyrillic alphabets
			return -1
		}
		return r
	}, norm.NFD.String(cases.Fold().String(textfile.Escape(textfile.Unescape(name)))))
	words := strings.FieldsFunc(plain, func(r rune) bool { return unicode.IsSpace(r) || r == ',' })
	// Numbers keep their order, and so do the words round them: "v1 2" is not "2 v1".
	if !strings.ContainsFunc(plain, unicode.IsDigit) {
		slices.Sort(words)
	}
	return strings.Join(words, " ")
}

// Is reports whether a name is the player's, whatever its case, its accents and the
// order of its words. The empty player is everyone.
func Is(player, name string) bool { return player == "" || nameKey(player) == nameKey(name) }

// Name is a player, and how many games they have.
type Name struct {
	Name  string `json:"name"`
	Games int    `json:"games"`
}

// Roster counts each player's games. The zero value is ready for use.
type Roster struct{ byKey map[string]Name }

// Add counts a game.
func (r *Roster) Add(white, black string) {
	if r.add(white); nameKey(black) != nameKey(white) {
		r.add(black)
	}
}

func (r *Roster) add(name string) {
	if r.byKey == nil {
		r.byKey = map[string]Name{}
	}
	key := nameKey(name)
	if known, ok := r.byKey[key]; ok || len(r.byKey) < mostNames {
		r.byKey[key] = Name{cmp.Or(known.Name, name), known.Games + 1}
	}
}

// Names lists the players, those with most games first.
func (r *Roster) Names() []Name {
	names := slices.AppendSeq([]Name{}, maps.Values(r.byKey))
	slices.SortFunc(names, func(a, b Name) int { return cmp.Or(b.Games-a.Games, strings.Compare(a.Name, b.Name)) })
	return names
}

// Check returns an error if the player is in no game. It lists the names that are,
// and first those that contain the player's.
func (r *Roster) Check(player string) error {
	if _, ok := r.byKey[nameKey(player)]; ok || player == "" || len(r.byKey) == mostNames {
		return nil
	}
	return r.absent(player)
}

func (r *Roster) absent(player string) error {
	names := r.Names()
	if len(names) == 0 {
		return errors.New("there are no games")
	}
	likeness := func(n Name) (words int) {
		for word := range strings.FieldsSeq(nameKey(player)) {
			if strings.Contains(nameKey(n.Name), word) {
				words++
			}
		}
		return words
	}
	slices.SortStableFunc(names, func(a, b Name) int { return likeness(b) - likeness(a) })
	var list []string
	for _, n := range names[:min(len(names), mostNamesShown)] {
		list = append(list, fmt.Sprintf(`"%s" (%s)`, textfile.Unescape(n.Name), count(n.Games)))
	}
	if more := len(names) - len(list); more > 0 {
		list = append(list, "and "+count(more)+" more")
	}
	return fmt.Errorf("%q is in no game; the players, with their games, are %s", player, strings.Join(list, ", "))
}

func count(n int) string { return humanize.Comma(int64(n)) }
