// Sets a position up, piece by piece or from a FEN. The FEN's box holds the position,
// legal or not, and the server says which.

import { Hands } from "../board/hands.js";
import { pieceOf, turnOf } from "../board/pieces.js";
import { Palette } from "../board/palette.js";
import { Stage } from "../board/stage.js";
import { byId, explain, giveUp, onClick, onSubmit, reveal, setText, typed } from "../dom.js";
import { recall, remember } from "../memory.js";
import { insist } from "../retry.js";

/** @import { Line, Variant } from "../api.js" */
/** @import { Pieces } from "../board/pieces.js" */

/** Where the king and the rook stand for each castling right of chess. */
const castlingHomes = { K: ["e1", "h1"], Q: ["e1", "a1"], k: ["e8", "h8"], q: ["e8", "a8"] };

class Editor {
  #checking = new AbortController();
  #field = typed("fen", HTMLInputElement);
  #turn = typed("turn", HTMLSelectElement);
  #passant = typed("passant", HTMLInputElement);
  #number = typed("number", HTMLInputElement);
  #clock = typed("halfmoves", HTMLInputElement);
  /** Each box's value is its right as the FEN spelt it, which may be a rook's file. */
  #rights = Object.entries(castlingHomes).map(([right, homes], i) => ({ right, homes, box: typed(`castle-${i}`, HTMLInputElement) }));
  #variant;
  #stage;
  #hands;
  #palette;

  /** @param {Variant} variant */
  constructor(variant) {
    this.#variant = variant;
    const { board } = (this.#stage = new Stage(variant));
    this.#hands = new Hands(board, {
      canLift: (square) => board.pieces.has(square),
      targets: () => undefined,
      move: (from, to) => this.#edit((pieces) => pieces.set(to, pieces.get(from) ?? "").delete(from)),
      press: (square) => this.#paint(square),
      dropOff: (square) => this.#edit((pieces) => pieces.delete(square)),
    });
    this.#palette = new Palette(byId("palette"), board, (piece, square) => this.#edit((pieces) => pieces.set(square, piece)));
    reveal({ castling: board.geometry.castles, "passant-label": board.geometry.castles });

    byId("options").addEventListener("input", () => this.#edit(() => {}));
    this.#field.addEventListener("input", () => this.#adopt(true));
    onSubmit("fen-form", () => this.#adopt(true));
    onClick("reset", () => this.load(variant.startFEN));
    onClick("clear", () => this.load(`${board.geometry.writePieces(new Map())} w - - 0 1`));
    onClick("flip", () => board.flip(!board.flipped));
  }

  /** @param {string} fen */
  load(fen) {
    this.#field.value = fen;
    return this.#adopt(false);
  }

  /**
   * Makes the board and the options follow the FEN, as far as it can be read.
   * @param {boolean} wasTyped
   */
  #adopt(wasTyped) {
    this.#follow(this.#field.value);
    return this.#check(wasTyped);
  }

  /** @param {string} fen */
  #follow(fen) {
    const [placement, turn = "w", castling = "-", passant = "-", clock = "0", number = "1"] = fen.trim().split(/\s+/);
    const pieces = this.#stage.board.geometry.readPieces(placement);
    this.#turn.value = turn.toLowerCase() === "b" ? "black" : "white";
    this.#passant.value = passant === "-" ? "" : passant;
    this.#clock.value = /^\d+$/.test(clock) ? clock : "0";
    this.#number.value = String(parseInt(number) || 1);
    for (const { right, box } of this.#rights) {
      const letter = [...castling].find((letter) => rightNamedBy(letter, pieces) === right);
      Object.assign(box, { checked: Boolean(letter), value: letter ?? right });
    }
    this.#show(pieces);
  }

  /** @param {string} square */
  #paint(square) {
    const { tool } = this.#palette;
    if (tool === "move") return false;
    this.#edit((pieces) => (tool === "erase" || pieces.get(square) === tool ? pieces.delete(square) : pieces.set(square, tool)));
    return true;
  }

  /** @param {(pieces: Pieces) => unknown} change */
  #edit(change) {
    const { board } = this.#stage;
    const pieces = new Map(board.pieces);
    change(pieces);
    this.#show(pieces);
    const castling = this.#rights.map(({ box }) => (board.geometry.castles && box.checked && !box.disabled ? box.value : "")).join("");
    const fields = [board.geometry.writePieces(pieces), this.#turn.value[0], castling || "-", this.#passant.value.replace(/\s/g, "") || "-", this.#clock.value || "0", this.#number.value || "1"];
    this.#field.value = fields.join(" ");
    this.#check(false);
  }

  /** @param {Pieces} pieces */
  #show(pieces) {
    this.#stage.board.show(pieces, false);
    this.#stage.follow();
    this.#hands.refresh();
    // In Chess960 the homes vary, and the server drops the rights that cannot hold.
    if (this.#variant.name !== "chess") return;
    for (const { homes, box } of this.#rights) {
      box.disabled = homes.map((square) => pieces.get(square)).join("") !== (homes[0] === "e1" ? "KR" : "kr");
    }
  }

  /**
   * Keeps the position, asks the server about it, and opens the ways on if it can be played.
   * @param {boolean} wasTyped whether the player wrote the FEN, and so should hear of it as one
   */
  async #check(wasTyped) {
    const [variant, fen] = [this.#variant.name, this.#field.value];
    const address = `?${new URLSearchParams({ variant, fen })}`;
    history.replaceState(null, "", address);
    remember("sessionStorage", "editor", address);
    this.#checking.abort();
    const { signal } = (this.#checking = new AbortController());
    const [play, analyse] = [typed("play", HTMLAnchorElement), typed("analyse", HTMLAnchorElement)];
    for (const link of [play, analyse]) link.removeAttribute("href");
    if (!fen.trim()) return setText("verdict", "Place some pieces, or paste a FEN.");
    try {
      /** @type {Line & {doubts?: string[]}} */
      const line = await insist("position", { body: { variant, fen }, signal });
      signal.throwIfAborted();
      if (!/\S\s+\S/.test(fen)) this.#follow(line.plies[0].fen); // the server has chosen all but the board
      const position = new URLSearchParams({ variant, fen: line.plies[0].fen });
      analyse.href = `/analysis?${position}`;
      if (!line.ending) play.href = `/?${position}&color=${turnOf(line.plies[0].fen)}`;
      const notes = (line.notes ?? []).filter((note) => wasTyped || !note.startsWith("castling"));
      const doubts = line.doubts ? [`no game can reach this position: ${line.doubts.join("; ")}`] : [];
      setText("verdict", [...doubts, ...notes, line.ending].filter(Boolean).map(explain).join(" "));
    } catch (error) {
      if (!signal.aborted) setText("verdict", wasTyped ? explain(error) : explain(explain(error).replace(/^[^:]*FEN: /, "")));
    }
  }
}

/**
 * Returns the right, as one of KQkq, that a letter of a castling field stands for.
 * @param {string} letter
 * @param {Pieces} pieces
 */
function rightNamedBy(letter, pieces) {
  if (!/[a-h]/i.test(letter)) return letter;
  const color = letter < "a" ? "white" : "black";
  const king = [...pieces.keys()].find((square) => pieces.get(square) === pieceOf(color, "k")) ?? "e";
  return pieceOf(color, letter.toLowerCase() > king[0] ? "k" : "q");
}

async function start() {
  // A bare address means the position that this tab last set up.
  const query = new URLSearchParams(location.search || (recall("sessionStorage", "editor") ?? ""));
  /** @type {Line} */
  const { variant } = await insist("line", { body: { variant: query.get("variant") ?? "" } });
  await new Editor(variant).load(query.get("fen") ?? variant.startFEN);
}

start().catch(giveUp);
