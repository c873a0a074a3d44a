// Package web serves the browser board: its embedded pages, and the JSON routes
// behind them.
//
// The server is the only referee. The pages draw what they are sent and know no
// rules of play, and no request is trusted to be legal.
package web
