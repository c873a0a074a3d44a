package spsa

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"halftwist/position"
)

func plan(t *testing.T, input string) *Plan {
	t.Helper()
	p := NewPlan()
	var err error
	if p.Params, err = Read(strings.NewReader(input), "in"); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestReadsOpenBenchAndFishtest(t *testing.T) {
	got := plan(t, "\ufeffName, type, start, min, max, c_end, R_end\r\nA, int, 75.0, 20, 150, 6, 0.002 # a margin\r\n\r\n\"Move Overhead\",FLOAT,.5,-1,1,0.1,2e-3,\r\nC;3;0;9;0.5;0.02").Params
	want := []Param{{"A", true, 75, 20, 150, 6, 0.002}, {"Move Overhead", false, 0.5, -1, 1, 0.1, 0.002}, {"C", true, 3, 0, 9, 0.5, 0.02}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestRefusalsNameTheLine(t *testing.T) {
	for input, want := range map[string]string{
		"\n":                             "in: there are no parameters",
		"A, int, 1, 0, 9, 1":             "in:1: \"A, int, 1, 0, 9, 1\" is not of the form",
		"A, int, 1, 0, 9, 1, 0,002":      "is not of the form",
		"A,int,1,0,9,1,0,002":            "is not of the form",
		"A, long, 1, 0, 9, 1, 0.1":       "is not of the form",
		"\nA, int, NaN, 0, 9, 1, 0.1":    `in:2: A: "NaN" is not a number`,
		"A, int, 10, 0, 9, 1, 0.1":       "the start 10 is not between",
		"A, int, 9, 9, 9, 1, 0.1":        "is not below max",
		"A, int, 1, 0.5, 9, 1, 0.1":      "whole numbers",
		"A, int, 1, 0, 9, 0, 0.1":        "above 0",
		"A,1,0,9,1,0.1\n\na,1,0,9,1,0.1": "in:3: a is on line 1 too",
	} {
		if _, err := Read(strings.NewReader(input), "in"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", input, err, want)
		}
	}
}

func TestGainsAreOpenBenchsUnlessTheTuneIsShort(t *testing.T) {
	p := plan(t, "A, int, 75, 20, 150, 6, 0.002")
	for _, test := range []struct {
		boost         bool
		pair, pairs   int
		nudge, stride float64
	}{
		{false, 1000, 1000, 6, 0.012},
		{false, 1, 1000, 12.0546, 0.025148}, // 6×1000^0.101, and 0.002×6²×(1100/101)^0.602 over that
		{true, 4_000_000, 4_000_000, 6, 0.012},
		{true, 15625, 15625, 12, 0.384}, // a rate of 4/125, which is 16 times as much
	} {
		p.Boost = test.boost
		if nudge, stride := p.gains(&p.Params[0], test.pair, test.pairs); math.Abs(nudge/test.nudge-1) > 1e-3 || math.Abs(stride/test.stride-1) > 1e-3 {
			t.Errorf("%+v: got %v and %v", test, nudge, stride)
		}
	}
}

// The simulated engine loses 60 Elo for each parameter that is half its range from best.
func TestAShortTuneClimbsASimulatedHill(t *testing.T) {
	p := plan(t, "A, int, 0, 0, 200, 10, 0.002\nB, float, 1, 0, 1, 0.05, 0.002\nC, int, 12, 0, 12, 0.5, 0.002")
	elo := func(values []string) (elo float64) {
		for i, text := range values {
			value, err := strconv.ParseFloat(text, 64)
			if param := &p.Params[i]; err != nil || param.clamp(value) != value || param.Whole && value != math.Trunc(value) {
				t.Fatalf("%s was given %q", param.Name, text)
			}
			off := 2*value/p.Params[i].Max - 1
			elo -= 60 * off * off
		}
		return elo
	}
	const pairs = 1000
	for seed := range uint64(5) {
		tuner, random := New(p, pairs, seed), rand.New(rand.NewPCG(seed, 0))
		for game := 1; game <= 2*pairs; game++ {
			trial, share := tuner.Trial(game), position.Loss
			if random.Float64() < 1/(1+math.Pow(10, (elo(trial[1])-elo(trial[0]))/400)) {
				share = position.Win
			}
			tuner.Add(game, share, pairs)
		}
		var tuned []string
		for i, param := range p.Params {
			tuned = append(tuned, param.Format(tuner.values[i]))
		}
		if got := elo(tuned); got < -30 {
			t.Errorf("seed %d: from -180 Elo to %.0f\n%s", seed, got, tuner.Report())
		}
	}
}

// Other nudges or gains for the same seed would misread every tune in progress.
func TestATuneIsRebuiltFromItsResults(t *testing.T) {
	tuner := New(plan(t, "A, int, 50, 0, 99, 5, 0.002\nB b, float, 0, -1, 1, 0.1, 0.002"), 3, 7)
	tuner.Add(1, position.Win, 2)
	tuner.Add(3, position.Quarter, 2)
	tuner.Add(4, position.Draw, 2)
	tuner.Add(2, position.Win, 3)
	const want = `
After pairs  0     1      2
A            50    51     46
B b          0.00  -0.01  0.07

Not fitted, as these games show no effect that chance would not give too: A, B b

As the input of another tune:
A, int, 46, 0, 99, 5, 0.002
B b, float, 0.0701, -1, 1, 0.1, 0.002

As the options of an -engine:
option.A=46 "option.B b=0.0701"
`
	if got := tuner.Report(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("A, int, 75, 20, 150, 6, 0.002\n# no\nB,float,0,-1e3,1,1e-9,1\nC,3,0,9,0.5,0.02")
	f.Fuzz(func(t *testing.T, input string) {
		p := NewPlan()
		var err error
		if p.Params, err = Read(strings.NewReader(input), ""); err != nil {
			return
		}
		tuner := New(p, 2, 1)
		tuner.Add(1, position.Win, 2)
		tuner.Add(2, position.Win, 2)
		for i, value := range tuner.values {
			if param := &p.Params[i]; !(param.Min <= value && value <= param.Max) {
				t.Errorf("%+v moved to %v", param, value)
			}
		}
	})
}

func TestReadsASpreadsheetsFile(t *testing.T) {
	want := []Param{{"RFP, wide", true, 64, 30, 250, 10.7, 0.002}}
	for _, text := range []string{
		`"name","type","start","min","max","c_end","r_end"` + "\r\n" + `"RFP, wide","int","64","30","250","10.7","0.002"`,
		"sep=;\nParameter;Type;Start;Min;Max;C end;R end;;\n;;;;;;\n\"RFP, wide\";int;64;30;250;10,7;0,002;;",
		"\"RFP, wide\"\tint\t64\t30\t250\t10,7\t2,00E-03",
		"A title;;\nnote;min;max;Name;start;r_end;c_end;type\nx;30;250;\"RFP, wide\";64;0,002;10,7;int",
		`,"RFP, wide",int,64,30,250,"10,7","0,002"`,
		"\"RFP, wide\",\tint,\t64,\t30,\t250,\t10.7,\t0.002",
	} {
		if got := plan(t, text).Params; !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v", text, got)
		}
	}
	for text, want := range map[string]string{
		"A;int;1,500;0;2000;10;0,002":                                     "p:1: A: 1,500 may be thousands",
		"A;int;1.500;0;2000;10;0,002":                                     "p:1: A: 1.500 may be thousands",
		"A,int,64,30,250,10,7,0,002":                                      "is not of the form",
		"A title\nA,int,1,0,9,1,0.1":                                      `p:1: "A title" is not of the form`,
		"name,type,start,min,max,c_end,r_end\nA,int,64,30,250,10,7,0,002": "p:2: ",
	} {
		if _, err := Read(strings.NewReader(text), "p"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestAMoveThatChanceExplainsIsNotCalledFitted(t *testing.T) {
	tuner := New(plan(t, "Real, int, 50, 0, 1000, 5, 0.002\nIdle, int, 50, 0, 100, 5, 0.002"), 100, 1)
	for game := 1; game <= 200; game++ {
		share := position.Loss
		if tuner.draws(pairOf(game))[0] > 0 {
			share = position.Win
		}
		tuner.Add(game, share, 100)
	}
	if got := tuner.Report(); !strings.Contains(got, "that chance would not give too: Idle\n") {
		t.Errorf("got%s", got)
	}
}
