// Package usage gives both programs the same subcommands' dispatch, --help,
// errors, exit statuses and display of progress.
package usage
