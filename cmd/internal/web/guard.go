package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"halftwist/cmd/internal/web/api"
)

func setSafetyHeaders(header http.Header) {
	header.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
}

// admit refuses what another site's page could make a browser send. Such a page
// may link to ours, and nothing more.
func (s *Server) admit(r *http.Request) error {
	// A site that points its own name at this machine would count as our origin.
	if host := (&url.URL{Host: r.Host}).Hostname(); !s.answersTo(host) {
		return api.Refuse(http.StatusForbidden, "this server does not answer to the name %q: start it with --host to allow that", host)
	}
	isLink := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Mode") == "navigate" && !strings.HasPrefix(r.URL.Path, "/api/")
	if !isLink && isCrossOrigin(r) {
		return api.Refuse(http.StatusForbidden, "requests from other origins are refused")
	}
	return nil
}

func (s *Server) answersTo(host string) bool {
	_, err := netip.ParseAddr(host)
	isName := func(name string) bool { return strings.EqualFold(name, strings.TrimSuffix(host, ".")) }
	return err == nil || isName("localhost") || slices.ContainsFunc(s.hosts, isName)
}

// isCrossOrigin applies to every method the test that http.CrossOriginProtection
// keeps for unsafe ones, since a GET here can hold a stream open.
func isCrossOrigin(r *http.Request) bool {
	if site := r.Header.Get("Sec-Fetch-Site"); site != "" {
		return site != "same-origin" && site != "none"
	}
	if origin := r.Header.Get("Origin"); origin != "" {
		parsed, err := url.Parse(origin)
		return err != nil || !strings.EqualFold(parsed.Host, r.Host)
	}
	return false
}
