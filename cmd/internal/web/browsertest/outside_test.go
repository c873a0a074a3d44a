package browsertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"halftwist/internal/fakeengine"
)

func fakeCommand(settings string) string {
	return `"` + os.Args[0] + `" ` + fakeengine.Argument + " " + settings
}

func TestAGameAgainstStockfish(t *testing.T) {
	stockfish, err := exec.LookPath("stockfish")
	if err != nil {
		t.Skip("no stockfish on PATH")
	}
	p := newServer(t).with("-engine", stockfish).desktop("/?variant=mobius")
	name := await[string](p, `$("[name=engine] option:disabled").value`)
	p.press("label:has([name=variant][value=chess])")
	await[bool](p, `!$("[name=engine]").focus()`)
	p.keys("S")
	p.miss("[name=level]")
	p.press("#start")
	p.read("#black-name", name)
	p.click("e2", "e4")
	p.see("[data-ply='2']")
}

func TestAnEngineThatIsKilledStartsAgain(t *testing.T) {
	pids := filepath.Join(t.TempDir(), "pids")
	p := newServer(t).with("-engine", fakeCommand(`"pids=`+pids+`"`)).phone("/?variant=mobius&engine=Fake")
	p.press("#start")
	p.click("b3", "b4")
	p.see("[data-ply='2']")
	text, err := os.ReadFile(pids)
	must(t, err)
	started := strings.Fields(string(text))
	for _, id := range started[len(started)-2:] {
		pid, err := strconv.Atoi(id)
		must(t, err)
		process, err := os.FindProcess(pid)
		must(t, err)
		must(t, process.Kill())
	}
	p.click("c3", "c4")
	p.see("[data-ply='4']")
	p.awaitTurn()
}

func TestHalftwistTakesOverFromAFailedEngine(t *testing.T) {
	p := newServer(t).with("-engine", fakeCommand("ply=1 fault=illegal")).phone("/?variant=mobius&engine=Fake&level=Easy")
	p.press("#start")
	p.click("b3", "b4")
	p.see("#retry")
	p.read("#status", "Fake played the illegal move")
	p.wantInWindow("#status", "#substitute", "[data-piece]")
	p.see("#save[href]")
	p.press("#substitute")
	p.see("[data-ply='2']")
	p.read("#black-name", "halftwist Easy")
}
