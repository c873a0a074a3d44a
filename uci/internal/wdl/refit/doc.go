// Refit fits the model behind UCI_ShowWDL to scored games of the engine against
// itself, and rewrites the file that holds it. From the repository's root:
//
//	go run ./uci/internal/wdl/refit games.pgn
//
// Variants that have no games in the files keep their models.
package main
