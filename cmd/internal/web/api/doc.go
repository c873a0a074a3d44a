// Package api holds what the server tells a browser: games as JSON, and refusals.
// The same shapes are typed for the browser in static/js/api.js.
package api
