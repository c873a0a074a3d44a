// Sets a position up, man by man or from a FEN. The server says whether it is legal.

import { ask } from "../api.js";
import { Hands } from "../board/hands.js";
import { drawMan, manName, turnOf } from "../board/men.js";
import { Stage } from "../board/stage.js";
import { byId, explain, giveUp, html, onClick, onSubmit, reveal, setText, typed } from "../dom.js";

/** @import { Line, Variant } from "../api.js" */
/** @import { Men } from "../board/men.js" */

/** Where the king and the rook stand for each castling right of chess. */
const castlingHomes = { K: ["e1", "h1"], Q: ["e1", "a1"], k: ["e8", "h8"], q: ["e8", "a8"] };

class Editor {
  /** A man's letter, "erase" or "move". */
  #tool = "move";
  #checking = new AbortController();
  #field = typed("fen", HTMLInputElement);
  #turn = typed("turn", HTMLSelectElement);
  #variant;
  #stage;
  #hands;

  /** @param {Variant} variant */
  constructor(variant) {
    this.#variant = variant;
    const { board } = (this.#stage = new Stage(variant));
    this.#hands = new Hands(board, {
      canLift: (square) => board.men.has(square),
      targets: () => undefined,
      move: (from, to) => this.#edit((men) => men.set(to, men.get(from) ?? "").delete(from)),
      press: (square) => this.#paint(square),
    });
    this.#buildPalette(board.geometry.kinds);
    reveal({ castling: board.geometry.castles });

    byId("options").addEventListener("change", () => this.#edit(() => {}));
    this.#field.addEventListener("input", () => this.#check(true));
    onSubmit("fen-form", () => this.#check(true));
    onClick("reset", () => this.load(variant.startFEN));
    onClick("clear", () => this.#edit((men) => men.clear()));
    onClick("flip", () => board.flip(!board.flipped));
  }

  /** @param {string} fen */
  load(fen) {
    this.#field.value = fen;
    return this.#check(true);
  }

  /** @param {string} kinds */
  #buildPalette(kinds) {
    /** @type {(tool: string, label: string, face: Node | string) => HTMLElement} */
    const choice = (tool, label, face) => {
      const input = html("input", { type: "radio", name: "tool", value: tool, "aria-label": label });
      input.checked = tool === this.#tool;
      input.addEventListener("change", () => (this.#tool = tool));
      return html("label", { title: label }, input, html("span", {}, face));
    };
    const rows = [kinds.toUpperCase(), kinds].map((men) => [...men].map((man) => choice(man, `Place a ${manName(man)}`, drawMan(man))));
    rows.push([choice("move", "Move men", "Move"), choice("erase", "Erase men", "Erase")]);
    byId("palette").append(...rows.map((row) => html("div", { class: "choices" }, ...row)));
  }

  /** @param {string} square */
  #paint(square) {
    const tool = this.#tool;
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
    const rights = this.#castlingBoxes().filter(({ box }) => box.checked && !box.disabled);
    const castling = (board.geometry.castles && rights.map(({ right }) => right).join("")) || "-";
    this.#field.value = `${board.geometry.writeMen(men)} ${this.#turn.value[0]} ${castling} - 0 1`;
    this.#check(false);
  }

  #castlingBoxes() {
    return Object.entries(castlingHomes).map(([right, homes], i) => ({ right, homes, box: typed(`castle-${i}`, HTMLInputElement) }));
  }

  /** @param {Men} men */
  #show(men) {
    this.#stage.board.show(men, false);
    this.#stage.follow();
    this.#hands.refresh();
    // In Chess960 the homes vary, and the server drops the rights that cannot hold.
    if (this.#variant.name !== "chess") return;
    for (const { homes, box } of this.#castlingBoxes()) {
      box.disabled = homes.map((square) => men.get(square)).join("") !== (homes[0] === "e1" ? "KR" : "kr");
    }
  }

  /**
   * Asks the server about the FEN, and opens the ways on if it can be played.
   * @param {boolean} adopt whether the board is to follow the FEN
   */
  async #check(adopt) {
    this.#checking.abort();
    const { signal } = (this.#checking = new AbortController());
    const [play, analyse] = [typed("play", HTMLAnchorElement), typed("analyse", HTMLAnchorElement)];
    for (const link of [play, analyse]) link.removeAttribute("href");
    try {
      /** @type {Line} */
      const line = await ask("line", { body: { variant: this.#variant.name, fen: this.#field.value }, signal });
      signal.throwIfAborted();
      const { fen } = line.plies[0];
      if (adopt) {
        this.#show(this.#stage.board.geometry.readMen(fen));
        this.#turn.value = turnOf(fen);
        for (const { right, box } of this.#castlingBoxes()) box.checked = fen.split(" ")[2].includes(right);
      }
      const position = new URLSearchParams({ variant: this.#variant.name, fen });
      history.replaceState(null, "", `/editor?${position}`);
      analyse.href = `/analysis?${position}`;
      if (!line.ending) play.href = `/?${position}`;
      setText("verdict", line.ending || (adopt ? (line.notes ?? []).map(explain).join(" ") : ""));
    } catch (error) {
      if (!signal.aborted) setText("verdict", explain(error));
    }
  }
}

async function start() {
  const query = new URLSearchParams(location.search);
  /** @type {Line} */
  const { variant } = await ask("line", { body: { variant: query.get("variant") ?? "" } });
  await new Editor(variant).load(query.get("fen") ?? variant.startFEN);
}

start().catch(giveUp);
