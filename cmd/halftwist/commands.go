package main

// command is a subcommand. Each has a file of its own and a line in groups.
type command struct {
	name    string
	summary string
	// run gets the arguments after the name. An error gives exit status 2, but for errCheckFailed.
	run func(con console, args []string) error
}

// group is the subcommands under one heading of --help, in its order.
type group struct {
	heading  string
	commands []command
}

func groups() []group {
	return []group{{"For players", []command{
		{"play", "Play against the engine in the terminal", runPlay},
		{"serve", "Serve the browser board", runServe},
		{"review", "Annotate games with their mistakes and the better moves", runReview},
		{"practice", "Solve puzzles made from your own mistakes", runPractice},
		{"solve", "Prove the shortest mate and every key, or that there is none", runSolve},
		{"book", "Show or grow a Möbius opening book", runBook},
		{"tables", "Build Möbius endgame tables", runTables},
		{"uci", "Speak UCI, as a chess GUI expects (the default)", runUCI},
		{"version", "Print the version", runVersion},
	}}, {"For engine authors", []command{
		{"match", "Play engines against each other and measure the difference", runMatch},
		{"tune", "Tune an engine's options by playing games (SPSA)", runTune},
		{"spsa", "List the search's parameters, as the input of a tune", runSPSA},
		{"rate", "Rate the players of PGN files", runRate},
		{"suite", "Solve the test positions of an EPD file", runSuite},
		{"perft", "Count legal moves to a depth, or check a suite of counts", runPerft},
		{"bench", "Measure the search's speed and print its signature", runBench},
	}}}
}
