// Package browsertest plays the browser board in headless Chromium, against a
// server in a process of its own. It has only tests, which keeps the browser
// driver out of the product. They skip if no Chromium is on PATH.
package browsertest
