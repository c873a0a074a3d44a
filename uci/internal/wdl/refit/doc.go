// Refit fits the model behind UCI_ShowWDL to scored games of the engine against
// itself, and rewrites the file that holds it. From the repository's root:
//
//	halftwist match -engine name=a -engine name=b -each nodes=20000 -rounds 1000 -games 1 \
//	    -openings file=openings.epd order=random -pgnout file=games.pgn
//	go run ./uci/internal/wdl/refit games.pgn
//
// It takes any PGN with comments such as {+0.31/12 0.5s}, skips forfeits, and needs
// at least 100 games of a variant. Variants that have no games in the files keep
// their models, and Chess960 uses that of chess unless it has its own.
package main
