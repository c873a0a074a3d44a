package browsertest

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// fingerRadius is wide enough for the browser to move a tap onto a nearby control, as it does on a phone.
const fingerRadius = 12.0

// stroke puts a finger down at the first point, moves it through the rest, and lifts it.
func (p *page) stroke(path ...point) {
	p.t.Helper()
	send := func(kind input.DispatchTouchEventType, fingers ...*input.TouchPoint) {
		p.t.Helper()
		event := input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, fingers...)}
		p.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
			_, err := cdp.Call(ctx, target, input.DispatchTouchEvent, event)
			return err
		}))
	}
	kind := input.DispatchTouchEventTypeTouchStart
	for _, at := range path {
		send(kind, &input.TouchPoint{X: at.X, Y: at.Y, RadiusX: new(fingerRadius), RadiusY: new(fingerRadius)})
		kind = input.DispatchTouchEventTypeTouchMove
	}
	send(input.DispatchTouchEventTypeTouchEnd)
}

// tap touches a spot as a finger does, rolling a little before it lifts.
func (p *page) tap(at point) {
	p.t.Helper()
	p.stroke(at, point{at.X + 2, at.Y})
}
