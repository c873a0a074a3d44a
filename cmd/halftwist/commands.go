package main

// command is a subcommand. Each has a file of its own and a line in commands.
type command struct {
	name    string
	summary string
	// run gets the arguments after the name. See exitStatus for its errors.
	run func(con console, args []string) error
}

// commands lists the subcommands in the order that --help shows them.
func commands() []command {
	return []command{
		{"tables", "Build Möbius endgame tables", runTables},
		{"version", "Print the version", runVersion},
	}
}
