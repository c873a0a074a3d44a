// The board with all that surrounds it in a game: players, the move list, the
// typed move and the promotion buttons.

import { movesFrom } from "./api.js";
import { Hands } from "./board/hands.js";
import { colorOf, drawPiece, pieceOf, other, turnOf } from "./board/pieces.js";
import { offerPromotion } from "./board/promotion.js";
import { Stage } from "./board/stage.js";
import { attempt, byId, onClick, onSubmit, reveal, setText, typed } from "./dom.js";
import { MoveList, spoken } from "./movelist.js";

/** @import { Color, Ply, Variant } from "./api.js" */

/**
 * @typedef {object} Host
 * @property {(move: string) => Promise<void>} play has the server judge a move
 * @property {() => void} viewed is told when another ply comes into view
 */

/**
 * What the player may do in the position on view.
 * @typedef {object} Turn
 * @property {Color} side whose pieces can be lifted
 * @property {string[]} [legal] without it, a move is kept as a premove
 */

export class Table {
  /** @type {Ply[]} */
  plies = [];
  /** The index of the ply on view. */
  ply = 0;
  /** @type {Turn | undefined} */
  #turn;
  /** @type {string[]} */
  #premove = [];
  #typedPremove = "";
  #sending = false;
  /** Whether the board shows a move that the server has not confirmed. */
  #anticipating = false;
  #names = { white: "White", black: "Black" };
  #list;
  #host;
  #hands;
  #stage;

  /**
   * @param {Variant} variant
   * @param {Host} host
   * @param {Pick<MoveList, "show">} [list]
   */
  constructor(variant, host, list) {
    this.#list = list ?? new MoveList(byId("moves"), (ply) => this.view(ply));
    this.variant = variant;
    this.#host = host;
    this.#stage = new Stage(variant);
    this.board = this.#stage.board;
    this.#hands = new Hands(this.board, {
      canLift: (square) => this.#canLift(square),
      targets: (from) => this.#turn?.legal && this.#movesFrom(from).map(({ to }) => to),
      move: (from, to, dragged) => this.#move(from, to, dragged),
      // A premove may be a recapture, but a click on another piece more often means a change of mind.
      ontoOwn: (from, to, dragged) => dragged || this.#mayCastle(from, to),
      press: () => this.withdraw(),
    });

    const entry = typed("move", HTMLInputElement);
    onSubmit("entry", async () => {
      const move = entry.value.trim();
      if (!move || this.#sending) return;
      entry.select();
      if (this.#turn && !this.#turn.legal) this.#plan([], move);
      else await this.#send(move);
      entry.value = "";
    });
    this.#bindSteps();
    for (const bar of document.querySelectorAll("#white, #dock")) leaveRoomFor(bar);
  }

  /** @param {Variant} variant the board that the next game shown is played on */
  change(variant) {
    if (variant.name === this.variant.name) return;
    this.variant = variant;
    this.plies = [];
    this.#stage.change(variant);
  }

  /**
   * Shows a game. The view stays where it is if the player is looking back.
   * @param {Ply[]} plies
   * @param {number} [ply]
   */
  show(plies, ply = this.atEnd || plies.length < this.plies.length ? plies.length - 1 : this.ply) {
    const before = this.plies[this.ply];
    // A premove answers the opponent's next move, and nothing else.
    const known = this.plies.length;
    if (plies.length > known + 1 || plies[known - 1]?.fen !== this.plies.at(-1)?.fen) this.#plan([]);
    this.plies = plies;
    this.ply = Math.max(0, Math.min(ply, plies.length - 1));
    this.#list.show(plies, this.ply);
    for (const id of ["first", "previous"]) byId(id).setAttribute("aria-disabled", String(this.ply === 0));
    for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", String(this.atEnd));
    if (before?.fen !== plies[this.ply].fen || before.uci !== plies[this.ply].uci) {
      this.#turn = undefined;
      this.#draw();
      setText("spoken", spoken(plies[this.ply]));
    }
    this.#host.viewed();
    this.#hands.refresh(); // only now is it known whether a piece in hand can stay there
  }

  /** @param {number} ply */
  view(ply) {
    this.show(this.plies, ply);
  }

  get atEnd() {
    return this.ply >= this.plies.length - 1;
  }

  /** @param {Turn | undefined} turn */
  offer(turn) {
    this.#turn = turn;
    if (!turn) this.withdraw();
    this.#hands.refresh();
    if (turn && (!turn.legal || this.#sending)) return;
    const [[from, to], text] = [this.#premove, this.#typedPremove];
    this.#plan([]);
    if (turn && from) this.#move(from, to, false);
    else if (turn && text) attempt(() => this.#send(text));
  }

  /**
   * @param {Record<Color, string>} names
   * @param {boolean} [flipped]
   */
  seat(names, flipped = this.board.flipped) {
    this.#names = names;
    this.board.flip(flipped);
    byId("main").classList.toggle("flipped", flipped);
    this.#drawPlayers();
  }

  #draw() {
    const ply = this.plies[this.ply];
    const { board } = this;
    reveal({ promotion: false });
    board.show(board.geometry.readPieces(ply.fen));
    this.#anticipating = false;
    board.mark("pending", []);
    board.mark("last", [ply.from, ply.to]);
    board.mark("check", [ply.check]);
    board.arrow("advice", undefined);
    if (board.geometry.panelled) board.arrow("trail", ply);
    this.#stage.follow(ply);
    this.#drawPlayers();
  }

  #drawPlayers() {
    const pieces = [...this.board.pieces.values()];
    /** @type {(color: Color, kind: string) => number} */
    const count = (color, kind) => pieces.filter((piece) => piece === pieceOf(color, kind)).length;
    for (const color of /** @type {Color[]} */ (["white", "black"])) {
      setText(`${color}-name`, this.#names[color]);
      byId(color).classList.toggle("to-move", turnOf(this.plies[this.ply]?.fen ?? "") === color);
      const surplus = [..."qrbnp"].flatMap((kind) => Array(Math.max(0, count(color, kind) - count(other(color), kind))).fill(kind));
      byId(`${color}-surplus`).replaceChildren(...surplus.map((kind) => drawPiece(pieceOf(other(color), kind))));
    }
  }

  /** @param {string} square */
  #canLift(square) {
    const piece = this.board.pieces.get(square);
    return piece !== undefined && colorOf(piece) === this.#turn?.side && !this.#sending;
  }

  /**
   * Reports whether a king is being put on its rook, with a right to castle left.
   * @param {string} from
   * @param {string} to
   */
  #mayCastle(from, to) {
    const [side, rights] = [this.#turn?.side ?? "white", this.plies[this.ply].fen.split(" ")[2]];
    const { pieces } = this.board;
    const hasRight = [...rights].some((letter) => letter !== "-" && colorOf(letter) === side);
    return hasRight && from.slice(1) === to.slice(1) && pieces.get(from) === pieceOf(side, "k") && pieces.get(to) === pieceOf(side, "r");
  }

  /** @param {string} from */
  #movesFrom(from) {
    return movesFrom(this.#turn?.legal ?? [], from);
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {boolean} dragged
   */
  #move(from, to, dragged) {
    if (!this.#turn?.legal) return this.#plan([from, to]);
    const choices = this.#movesFrom(from).filter((move) => move.to === to);
    if (!choices.length) return;
    const { side } = this.#turn;
    this.#anticipate(from, to, dragged);
    if (choices.length === 1) attempt(() => this.#send(choices[0].text));
    else offerPromotion(byId("promotion"), side, (kind) => attempt(() => this.#send(from + to + kind)));
  }

  /**
   * Shows a move as on its way. Only the server can say that it was played.
   * @param {string} from
   * @param {string} to
   * @param {boolean} dragged
   */
  #anticipate(from, to, dragged) {
    const pieces = new Map(this.board.pieces);
    const [piece, taken] = [pieces.get(from) ?? "", pieces.get(to)];
    if (taken && colorOf(taken) === colorOf(piece)) return; // castling onto the rook
    pieces.delete(from);
    this.board.show(pieces.set(to, piece), !dragged);
    this.board.mark("pending", [from, to]);
    this.board.mark("check", []);
    this.#anticipating = true;
  }

  /** @param {string} move */
  async #send(move) {
    if (this.#sending) return;
    this.#sending = true;
    this.#hands.refresh();
    reveal({ promotion: false });
    try {
      await this.#host.play(move);
    } finally {
      this.#sending = false;
      if (this.#anticipating) this.#draw();
      this.offer(this.#turn);
    }
  }

  /**
   * @param {string[]} squares a premove, or none
   * @param {string} [text] a typed one
   */
  #plan(squares, text = "") {
    [this.#premove, this.#typedPremove] = [squares, text];
    typed("move", HTMLInputElement).placeholder = text ? `Premove: ${text}` : "Type a move";
    this.board.mark("planned", squares);
  }

  /** Drops a premove or an open promotion, and reports whether it was a promotion. */
  withdraw() {
    this.#plan([]);
    const promoting = !byId("promotion").hidden;
    if (promoting) {
      this.#draw();
      this.#hands.refresh();
    }
    return promoting;
  }

  #bindSteps() {
    /** @type {Record<string, () => void>} */
    const actions = {
      first: () => this.view(0),
      previous: () => this.view(this.ply - 1),
      next: () => this.view(this.ply + 1),
      last: () => this.view(Infinity),
      flip: () => this.seat(this.#names, !this.board.flipped),
    };
    /** @type {Record<string, string>} */
    const keys = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last", f: "flip" };
    for (const [id, action] of Object.entries(actions)) onClick(id, action);
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.withdraw();
      if (needsKey(event) || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || !keys[event.key]) return;
      event.preventDefault();
      actions[keys[event.key]]();
    });
  }
}

/**
 * Tells the style sheet a bar's height, since a long name or message takes more
 * lines, and the board on a phone must fit between the bars.
 * @param {Element} bar
 */
function leaveRoomFor(bar) {
  const tell = () => byId("main").style.setProperty(`--${bar.id}-height`, `${Math.ceil(bar.getBoundingClientRect().height)}px`);
  new ResizeObserver(() => requestAnimationFrame(tell)).observe(bar);
}

/**
 * Reports whether the focus is on something that has its own use for a key. A list
 * or an empty box has none for the left and right arrows.
 * @param {KeyboardEvent} event
 */
function needsKey({ target, key }) {
  const sideways = key === "ArrowLeft" || key === "ArrowRight";
  if (target instanceof HTMLSelectElement) return !sideways;
  const box = target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type !== "checkbox");
  return box && (!sideways || target.value !== "" || target.closest("dialog") !== null);
}
