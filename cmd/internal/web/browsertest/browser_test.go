package browsertest

import (
	"context"
	"log"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
)

// browser is shared by all tests, and nil without Chromium.
var browser context.Context

// spareWindows are those that no test is using. Opening one costs more than most tests.
var spareWindows = make(chan *window, 8)

func runWithBrowser(m *testing.M) int {
	// The shell draws no windows, and so takes a third less time.
	for _, name := range []string{"chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"} {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
			chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.StartTimeout(patience),
			chromedp.Flag("no-sandbox", os.Geteuid() == 0),
			chromedp.Flag("disable-quic", true),
			chromedp.Flag("disable-component-update", true),
			// Each window would otherwise start processes to draw a toolbar that nobody sees.
			chromedp.Flag("disable-features", "Translate,InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,BackForwardCache"),
			// Rows that are still folding would move from under a click.
			chromedp.Flag("force-prefers-reduced-motion", true),
		})
		allocator, free := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, closeBrowser := chromedp.NewContext(allocator)
		defer func() { closeBrowser(); free() }()
		if err := chromedp.Do(ctx); err != nil {
			log.Printf("cannot start %s: %v", path, err)
			return 1
		}
		browser = ctx
		break
	}
	return m.Run()
}

// window has storage of its own, which is empty for any site that it has not seen.
type window struct {
	ctx   context.Context
	close func()
	seen  []string
}

// borrowWindow lends a window that has stored nothing for a site, until the test ends.
func borrowWindow(t *testing.T, site string) context.Context {
	t.Helper()
	var w *window
	for w == nil && len(spareWindows) > 0 {
		if w = <-spareWindows; slices.Contains(w.seen, site) {
			w.close()
			w = nil
		}
	}
	if w == nil {
		w = new(window)
		w.ctx, w.close = chromedp.NewContext(browser, chromedp.WithNewBrowserContext(), chromedp.WithNewWindow(true))
		must(t, chromedp.Do(w.ctx))
	}
	w.seen = append(w.seen, site)
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(w.ctx, patience)
		defer cancel()
		if len(spareWindows) < cap(spareWindows) && chromedp.Do(ctx, chromedp.Navigate("about:blank")) == nil {
			spareWindows <- w
		} else {
			w.close()
		}
	})
	return w.ctx
}
