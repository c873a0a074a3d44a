package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/api"
	"halftwist/cmd/internal/web/engines"
	"halftwist/cmd/internal/web/rooms"
	"halftwist/search"
)

//go:embed pages static
var files embed.FS

// pageFacts is all that the pages' templates are given. No user's text is among it.
type pageFacts struct {
	Variants       []api.Variant
	Levels         []game.Level
	MinElo, MaxElo int
	Clocks         []string
	NameLength     int
	MoveSeconds    float64
	Engines        *engines.Pool
}

// openPages serves each pages/NAME.html at /NAME, and all that is in static.
func (s *Server) openPages(Config) error {
	facts := pageFacts{
		Levels: search.Levels(), MinElo: search.MinElo, MaxElo: search.MaxElo, Clocks: []string{"3+2", "5+3", "15+10"},
		NameLength: rooms.MaxNameLength, MoveSeconds: s.hall.MoveTime().Seconds(), Engines: s.engines,
	}
	for _, name := range game.Variants() {
		rules, err := game.RulesOf(name)
		if err != nil {
			return err
		}
		facts.Variants = append(facts.Variants, api.VariantOf(rules))
	}
	pages, err := files.ReadDir("pages")
	if err != nil {
		return err
	}
	for _, entry := range pages {
		name := entry.Name()
		pattern := "/" + strings.TrimSuffix(name, ".html")
		switch name {
		case "layout.html":
			continue
		case "home.html":
			pattern = "/{$}"
		case "room.html":
			pattern = "/room/{id}"
		}
		layout, err := template.ParseFS(files, "pages/layout.html", "static/pieces.svg", "pages/"+name)
		if err != nil {
			return err
		}
		var page bytes.Buffer
		if err := layout.ExecuteTemplate(&page, "page", facts); err != nil {
			return err
		}
		s.routeFile(pattern, name, page.Bytes())
		if !strings.HasSuffix(pattern, "/{$}") {
			s.routeFile(pattern+"/{$}", name, page.Bytes())
		}
	}
	return fs.WalkDir(files, "static", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := files.ReadFile(name)
		s.routeFile("/"+name, name, content)
		return err
	})
}

// routeFile serves fixed content, which a browser may keep until it changes.
func (s *Server) routeFile(pattern, name string, content []byte) {
	// The system's own table is not asked: on some, it calls a script plain text.
	contentType := map[string]string{
		".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8",
		".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
	}[path.Ext(name)]
	tag := fmt.Sprintf(`"%.8x"`, sha256.Sum256(content))
	s.routes.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", tag)
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	})
}
