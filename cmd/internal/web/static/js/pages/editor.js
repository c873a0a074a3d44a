// Sets a position up, man by man or from a FEN. The FEN's box holds the position,
// legal or not, and the server says which.

import { ask } from "../api.js";
import { Hands } from "../board/hands.js";
import { manOf, turnOf } from "../board/men.js";
import { Palette } from "../board/palette.js";
import { Stage } from "../board/stage.js";
import { byId, explain, giveUp, onClick, onSubmit, reveal, setText, typed } from "../dom.js";
import { recall, remember } from "../memory.js";

/** @import { Line, Variant } from "../api.js" */
/** @import { Men } from "../board/men.js" */

/** Where the king and the rook stand for each castling right of chess. */
const castlingHomes = { K: ["e1", "h1"], Q: ["e1", "a1"], k: ["e8", "h8"], q: ["e8", "a8"] };

class Editor {
  #checking = new AbortController();
  #field = typed("fen", HTMLInputElement);
  #turn = typed("turn", HTMLSelectElement);
  #passant = typed("passant", HTMLInputElement);
  #number = typed("number", HTMLInputElement);
  /** The plies since a capture or a pawn move, which only a FEN can set. */
  #clock = "0";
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
      canLift: (square) => board.men.has(square),
      targets: () => undefined,
      move: (from, to) => this.#edit((men) => men.set(to, men.get(from) ?? "").delete(from)),
      press: (square) => this.#paint(square),
      dropOff: (square) => this.#edit((men) => men.delete(square)),
    });
    this.#palette = new Palette(byId("palette"), board, (man, square) => this.#edit((men) => men.set(square, man)));
    reveal({ castling: board.geometry.castles, "passant-label": board.geometry.castles });

    byId("options").addEventListener("input", () => this.#edit(() => {}));
    this.#field.addEventListener("input", () => this.#adopt(true));
    onSubmit("fen-form", () => this.#adopt(true));
    onClick("reset", () => this.load(variant.startFEN));
    onClick("clear", () => this.#edit((men) => men.clear()));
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
    const [placement, turn = "w", castling = "-", passant = "-", clock = "0", number = "1"] = this.#field.value.trim().split(/\s+/);
    const men = this.#stage.board.geometry.readMen(placement);
    this.#turn.value = turn.toLowerCase() === "b" ? "black" : "white";
    this.#passant.value = passant === "-" ? "" : passant;
    this.#clock = /^\d+$/.test(clock) ? clock : "0";
    this.#number.value = String(parseInt(number) || 1);
    for (const { right, box } of this.#rights) {
      const letter = [...castling].find((letter) => rightNamedBy(letter, men) === right);
      Object.assign(box, { checked: Boolean(letter), value: letter ?? right });
    }
    this.#show(men);
    return this.#check(wasTyped);
  }

  /** @param {string} square */
  #paint(square) {
    const { tool } = this.#palette;
    if (tool === "move") return false;
    this.#edit((men) => (tool === "erase" || men.get(square) === tool ? men.delete(square) : men.set(square, tool)));
    return true;
  }

  /** @param {(men: Men) => unknown} change */
  #edit(change) {
    const { board } = this.#stage;
    const men = new Map(board.men);
    change(men);
    this.#show(men);
    const castling = this.#rights.map(({ box }) => (board.geometry.castles && box.checked && !box.disabled ? box.value : "")).join("");
    const fields = [board.geometry.writeMen(men), this.#turn.value[0], castling || "-", this.#passant.value.replace(/\s/g, "") || "-", this.#clock, this.#number.value || "1"];
    this.#field.value = fields.join(" ");
    this.#check(false);
  }

  /** @param {Men} men */
  #show(men) {
    this.#stage.board.show(men, false);
    this.#stage.follow();
    this.#hands.refresh();
    // In Chess960 the homes vary, and the server drops the rights that cannot hold.
    if (this.#variant.name !== "chess") return;
    for (const { homes, box } of this.#rights) {
      box.disabled = homes.map((square) => men.get(square)).join("") !== (homes[0] === "e1" ? "KR" : "kr");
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
    if (!fen.trim()) return setText("verdict", "Place some men, or paste a FEN.");
    try {
      /** @type {Line} */
      const line = await ask("line", { body: { variant, fen }, signal });
      signal.throwIfAborted();
      const position = new URLSearchParams({ variant, fen: line.plies[0].fen });
      analyse.href = `/analysis?${position}`;
      if (!line.ending) play.href = `/?${position}&color=${turnOf(line.plies[0].fen)}`;
      setText("verdict", line.ending || (line.notes ?? []).filter((note) => wasTyped || !note.startsWith("castling")).map(explain).join(" "));
    } catch (error) {
      if (!signal.aborted) setText("verdict", wasTyped ? explain(error) : explain(explain(error).replace(/^[^:]*FEN: /, "")));
    }
  }
}

/**
 * Returns the right, as one of KQkq, that a letter of a castling field stands for.
 * @param {string} letter
 * @param {Men} men
 */
function rightNamedBy(letter, men) {
  if (!/[a-h]/i.test(letter)) return letter;
  const color = letter < "a" ? "white" : "black";
  const king = [...men.keys()].find((square) => men.get(square) === manOf(color, "k")) ?? "e";
  return manOf(color, letter.toLowerCase() > king[0] ? "k" : "q");
}

async function start() {
  // A bare address means the position that this tab last set up.
  const query = new URLSearchParams(location.search || (recall("sessionStorage", "editor") ?? ""));
  /** @type {Line} */
  const { variant } = await ask("line", { body: { variant: query.get("variant") ?? "" } });
  await new Editor(variant).load(query.get("fen") ?? variant.startFEN);
}

start().catch(giveUp);
