package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/dustin/go-humanize"

	"halftwist/cmd/internal/web/api"
)

const maxRequestBytes = 256 << 10

// route answers a pattern with the JSON of what answer returns.
func (s *Server) route(pattern string, answer func(*http.Request) (any, error)) {
	s.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		if reply, err := answer(r); err != nil {
			s.refuse(w, r, err)
		} else {
			writeJSON(w, http.StatusOK, reply)
		}
	})
}

func (s *Server) refuse(w http.ResponseWriter, r *http.Request, err error) {
	refusal, ok := errors.AsType[*api.Refusal](err)
	if !ok {
		refusal = &api.Refusal{Status: http.StatusInternalServerError, Reason: "the server failed: its log says why"}
		if r.Context().Err() == nil {
			s.log.Printf("%s %q: %v", r.Method, r.URL.Path, err)
		}
	}
	writeJSON(w, refusal.Status, map[string]string{"error": refusal.Reason})
}

func writeJSON(w http.ResponseWriter, status int, reply any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(reply) // fails only if the browser has gone
}

func badRequest(err error) error { return api.Refuse(http.StatusBadRequest, "%v", err) }

func readBody(r *http.Request, limit int64) ([]byte, error) {
	tooLarge := func() error {
		return api.Refuse(http.StatusRequestEntityTooLarge, "that is more than the %s allowed", humanize.IBytes(uint64(limit)))
	}
	if r.ContentLength > limit {
		return nil, tooLarge()
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, limit+1))
	if err != nil {
		return nil, api.Refuse(http.StatusBadRequest, "the request was cut short")
	}
	if int64(len(body)) > limit {
		return nil, tooLarge()
	}
	return body, nil
}

// readJSON reads a request's body into request. No body leaves it as it is.
func readJSON(r *http.Request, request any) error { return readLargeJSON(r, request, maxRequestBytes) }

func readLargeJSON(r *http.Request, request any, limit int64) error {
	body, err := readBody(r, limit)
	if body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff"))); err != nil || len(body) == 0 {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(request); err == nil && decoder.InputOffset() < int64(len(body)) {
		err = errors.New("there is more after the first value")
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = errors.New("unexpected " + strings.TrimSuffix(mismatch.Value+" for "+mismatch.Field, " for "))
	}
	if err != nil {
		return api.Refuse(http.StatusBadRequest, "the request is not the JSON expected: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}
