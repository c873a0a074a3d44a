// Package web serves the browser board: its embedded pages, and the JSON routes
// behind them.
//
// The server is the only referee. The pages draw what they are sent and know no
// rules of play, and no request is trusted to be legal.
//
// Each pages/NAME.html is served at /NAME. The scripts are plain ES modules with
// no build step. To check it all:
//
//	go test ./cmd/internal/web/...                    # browser tests skip without Chromium on PATH
//	go test ./cmd/internal/web/browsertest -thorough  # every folded row, and six games through the lossy relay
//	tsc -p cmd/internal/web                           # the JSDoc types; TypeScript 5.5 or later
//	go test ./cmd/internal/web -run '^$' -bench Load  # about 40 seconds
//
// The load benchmark plays 200 rooms on loopback, each with a 5+3 clock and at a
// move a second, while the engine plays itself at Max. It reports how long moves
// took to be answered, and fails if one is missing from a stream or a saved room.
package web
