// Steps through PGN games with the engine's opinion, and tries other moves.

import { ask, movesOf } from "../api.js";
import { turnOf } from "../board/men.js";
import { attempt, explain, giveUp, html, notify, onClick, onSubmit, reveal, setText, typed } from "../dom.js";
import { Evaluation } from "../evaluation.js";
import { recall, remember } from "../memory.js";
import { Table } from "../table.js";

/** @import { Line, Moves, Ply } from "../api.js" */

/** @typedef {Moves & {white: string, black: string, result: string, ending: string, pgn: string}} Game */

const query = new URLSearchParams(location.search);

class AnalysisPage {
  /** @type {Game | undefined} the loaded game, if any */
  #game;
  /** @type {Ply[]} its plies */
  #played = [];
  #refereeing = new AbortController();
  #table;
  #evaluation;

  /** @param {Line} line */
  constructor(line) {
    this.#table = new Table(line.variant, { play: (move) => this.#play(move), viewed: () => this.#viewed() });
    this.#evaluation = new Evaluation(this.#table, 3);
    onClick("back", () => this.#table.show(this.#played, this.#fork() - 1));
    onClick("save", () => this.#save());
  }

  /**
   * @param {Line} line
   * @param {Game} [game]
   */
  open(line, game) {
    this.#game = game;
    this.#played = game ? line.plies : [];
    this.#table.change(line.variant);
    this.#table.seat({ white: game?.white || "White", black: game?.black || "Black" });
    this.#table.show(line.plies, 0);
  }

  /** Returns the first ply that leaves the loaded game, or -1. */
  #fork() {
    return this.#game ? this.#table.plies.findIndex((ply, i) => ply.fen !== this.#played[i]?.fen) : -1;
  }

  /**
   * Has the server referee the plies on view, and one more move if given.
   * @param {string[]} more
   * @param {AbortSignal} [signal]
   * @returns {Promise<Line>}
   */
  #referee(more, signal) {
    const { variant, plies, ply } = this.#table;
    const line = movesOf(variant, plies.slice(0, ply + 1));
    return ask("line", { body: { ...line, moves: [...line.moves, ...more], keep: ply + 1 }, signal });
  }

  /** @param {string} move */
  async #play(move) {
    const { plies, ply } = this.#table;
    const [next] = (await this.#referee([move])).plies;
    this.#table.show(plies[ply + 1]?.fen === next.fen ? plies : [...plies.slice(0, ply + 1), next], ply + 1);
  }

  async #viewed() {
    const table = this.#table;
    const { fen } = table.plies[table.ply];
    const position = new URLSearchParams({ variant: table.variant.name, fen });
    typed("fen", HTMLInputElement).value = fen;
    typed("edit", HTMLAnchorElement).href = `/editor?${position}`;
    typed("continue", HTMLAnchorElement).href = `/?${position}`;
    reveal({ back: this.#fork() >= 0 });
    this.#evaluation.refresh();

    this.#refereeing.abort();
    const { signal } = (this.#refereeing = new AbortController());
    try {
      const line = await this.#referee([], signal);
      signal.throwIfAborted();
      const { result, ending } = this.#game?.ending && table.atEnd && this.#fork() < 0 ? this.#game : line;
      table.offer({ side: turnOf(fen), legal: line.legal });
      reveal({ result: ending });
      setText("result", result);
      setText("status", ending || (turnOf(fen) === "white" ? "White to move" : "Black to move"));
    } catch (error) {
      if (!signal.aborted) notify(explain(error));
    }
  }

  async #save() {
    const { variant, plies } = this.#table;
    const game = this.#game;
    const { pgn } = game && this.#fork() < 0 ? game : await ask("pgn/write", { body: { ...movesOf(variant, plies), white: game?.white, black: game?.black } });
    html("a", { href: `data:application/x-chess-pgn;charset=utf-8,${encodeURIComponent(pgn)}`, download: `halftwist-${variant.name}.pgn` }).click();
  }
}

/** @type {AnalysisPage | undefined} */
let page;
/** @type {Game[]} */
let games = [];
const chooser = typed("games", HTMLSelectElement);
const loader = typed("loader", HTMLDialogElement);

/**
 * Shows one game of a file. The tab remembers it, for a reload.
 * @param {Game[]} all
 * @param {number} index
 */
async function choose(all, index) {
  const game = all[index];
  /** @type {Line} */
  const line = await ask("line", { body: { variant: game.variant, fen: game.fen, moves: game.moves } });
  if (all !== games) {
    chooser.replaceChildren(...all.map(({ white, black, result }, i) => html("option", {}, `${i + 1}. ${white || "?"} – ${black || "?"}, ${result}`)));
    games = all;
  }
  chooser.selectedIndex = index;
  reveal({ games: all.length > 1 });
  remember("sessionStorage", "game", game);
  history.replaceState(null, "", "/analysis?loaded");
  (page ??= new AnalysisPage(line)).open(line, game);
}

/**
 * @param {Blob} file
 * @returns {Promise<Game[]>}
 */
async function read(file) {
  /** @type {{games: Game[], skipped: number, problems: string[]}} */
  const { games, skipped, problems } = await ask("pgn/read", { body: file });
  setText("skipped", skipped ? `Left out ${skipped === 1 ? "a faulty game:" : `${skipped} faulty games. The first:`} ${problems[0]}.` : "");
  reveal({ skipped });
  return games;
}

/** @param {Blob} file */
async function load(file) {
  try {
    setText("load-error", "");
    await choose(await read(file), 0);
    loader.close();
  } catch (error) {
    setText("load-error", explain(error));
  }
}

async function start() {
  const [room, stored] = [query.get("room"), recall("sessionStorage", "game")];
  if (query.has("loaded") && stored) return choose([stored], 0);
  if (room) {
    const response = await fetch(`/api/rooms/${encodeURIComponent(room)}/pgn`);
    if (!response.ok) throw new Error((await response.json()).error);
    const rounds = await read(await response.blob());
    return choose(rounds, rounds.length - 1);
  }
  const line = await ask("line", { body: { variant: query.get("variant") ?? "", fen: query.get("fen") ?? "" } });
  (page = new AnalysisPage(line)).open(line);
}

const picker = typed("file", HTMLInputElement);
picker.addEventListener("change", async () => {
  if (picker.files?.length) await load(picker.files[0]);
  picker.value = "";
});
chooser.addEventListener("change", () => attempt(() => choose(games, chooser.selectedIndex)));
onClick("load", () => loader.showModal());
onClick("load-cancel", () => loader.close());
onSubmit("paste", () => load(new Blob([typed("pgn", HTMLTextAreaElement).value])));
start().catch(giveUp);
