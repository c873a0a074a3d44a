// A game on the server: against the engine, against a friend, or between engines.

import { ask } from "../api.js";
import { turnOf } from "../board/men.js";
import { Clock } from "../clock.js";
import { byId, capitalise, giveUp, notify, onClick, onSubmit, reveal, setText, typed } from "../dom.js";
import { Evaluation } from "../evaluation.js";
import { follow } from "../feed.js";
import { dropTickets, keepTicket, recall, remember, ticketFor } from "../memory.js";
import { Table } from "../table.js";

/** @import { Color, Ply, Room } from "../api.js" */

const id = location.pathname.split("/")[2];

class RoomPage {
  // "#guest" opens the other seat in a second tab of the host's browser.
  #ticket = location.hash === "#guest" ? undefined : ticketFor(id);
  #clock = new Clock();
  /** @type {Color | undefined} the side that the board was last turned for */
  #facing;
  #lastHint = { version: 0, text: "" };
  #evaluation;
  /** @type {Table} */
  #table;

  /** @param {Room} room */
  constructor(room) {
    this.room = room;
    this.#table = new Table(room.variant, {
      play: (move) => this.#act("move", { move, ply: this.#table.plies.length - 1 }),
      viewed: () => this.#viewed(),
    });
    if (room.kind === "watch") this.#evaluation = new Evaluation(this.#table, 2);
    this.#bindButtons();
    this.update(room);
  }

  /** @param {Room} room */
  update(room) {
    if (room.version < this.room.version) return; // overtaken on the way
    const justEnded = room.ending && !this.room.ending;
    this.room = room;
    const names = { white: this.#name(room.whiteSeat), black: this.#name(1 - room.whiteSeat) };
    this.#table.seat(names, this.#side === this.#facing ? undefined : this.#side === "black");
    this.#facing = this.#side;
    this.#table.show([...this.#table.plies.slice(0, room.keep), ...room.plies]);
    if (room.moveTime) this.#clock.set(room.moveTime, room.timeLeft === undefined ? undefined : this.#mover, room.timeLeft ?? 0);
    this.#drawPanel();
    // On a phone the ending may be below the window.
    if (justEnded) byId("status").scrollIntoView({ block: "nearest" });
  }

  get onTheClock() {
    return Boolean(this.#ticket) && this.room.kind === "online" && (!this.room.ending || this.room.seats.some((seat) => seat.rematch));
  }

  /** @returns {Color | undefined} the colour that this page plays */
  get #side() {
    if (!this.#ticket || this.room.kind === "watch" || this.#waiting) return undefined;
    return this.#ticket.seat === this.room.whiteSeat ? "white" : "black";
  }

  get #mover() {
    return turnOf(this.#table.plies[this.#table.plies.length - 1].fen);
  }

  get #waiting() {
    return this.room.seats.some((seat) => !seat.taken);
  }

  /** @param {number} seat */
  #name(seat) {
    if (this.#waiting) return seat === this.room.whiteSeat ? "White" : "Black";
    const { name } = this.room.seats[seat];
    if (!this.#side || seat !== this.#ticket?.seat) return name;
    return name === "Anonymous" ? "You" : `${name} (you)`;
  }

  #viewed() {
    const side = this.#side;
    const live = side && !this.room.ending && this.#table.atEnd;
    this.#table.offer(live ? { side, legal: side === this.#mover ? this.room.legal : undefined } : undefined);
    byId("last").classList.toggle("behind", !this.room.ending && !this.#table.atEnd);
    this.#evaluation?.refresh();
  }

  #drawPanel() {
    const { room } = this;
    const ticket = this.#ticket;
    const [side, over, waiting] = [this.#side, Boolean(room.ending), this.#waiting];
    const againstEngine = side && room.kind === "engine";
    const myMove = !over && side === this.#mover;
    const status = this.#status();
    reveal({
      invite: waiting && ticket,
      join: waiting && !ticket,
      record: !waiting,
      entry: side && !over,
      undo: againstEngine,
      hint: againstEngine && !over,
      resign: side && !over,
      pause: ticket && room.kind === "watch" && !over,
      rematch: ticket && over,
      again: over,
      analyse: over || room.kind !== "online",
      save: !waiting,
      result: over,
    });
    setText("summary", this.#summary());
    setText("result", room.result);
    setText("status", status);
    setText("pause", room.paused ? "Resume" : "Pause");
    setText("inviter", room.seats[0].name);
    typed("hint", HTMLButtonElement).disabled = !myMove;
    typed("undo", HTMLButtonElement).disabled = !over && this.#table.plies.length < (myMove ? 3 : 2);

    const [offered, invited] = ticket ? [room.seats[ticket.seat].rematch, room.seats[1 - ticket.seat].rematch] : [];
    setText("rematch", offered ? "Rematch offered" : invited ? "Accept the rematch" : room.practice ? "Another position" : "Rematch");
    typed("rematch", HTMLButtonElement).disabled = Boolean(offered);
    byId("main").dataset.side = side ?? "";
    document.title = `${status.replace(/\.$/, "")} · halftwist`;
  }

  #status() {
    const { room } = this;
    if (room.ending || room.trouble) return room.ending || capitalise(room.trouble ?? "");
    if (this.#waiting) return "Waiting for an opponent";
    if (room.paused) return "Paused";
    if (this.#lastHint.version === room.version) return `Your move. ${this.#lastHint.text}`;
    const check = this.#table.plies.at(-1)?.check ? " (check)" : "";
    if (this.#side === this.#mover) return `Your move${check}`;
    return this.#side && room.kind === "engine" ? "halftwist is thinking…" : `${capitalise(this.#mover)} to move${check}`;
  }

  #summary() {
    const { kind, practice, moveTime = 0, round } = this.room;
    if (practice) return `Mate with king and ${practice}. Drive the king to an edge, and beware of stalemate.`;
    if (kind === "watch") return "The engine plays itself for as long as someone watches.";
    const role = this.#side ? `You play ${capitalise(this.#side)}.` : this.#waiting ? "Colours are drawn by lot." : "You are watching.";
    return kind === "engine" ? `Against the engine. ${role}` : `Game ${round}, ${moveTime / 1000} seconds a move. ${role}`;
  }

  /**
   * @param {string} action
   * @param {object} [body]
   */
  async #act(action, body = {}) {
    this.update(await ask(`rooms/${id}/${action}?since=${this.room.version}`, { body, token: this.#ticket?.token }));
  }

  async #hint() {
    const { version } = this.room;
    /** @type {Ply} */
    const hint = await ask(`rooms/${id}/hint`, { body: {}, token: this.#ticket?.token });
    if (version !== this.room.version) return;
    this.#table.view(Infinity);
    this.#table.board.arrow("advice", hint);
    this.#lastHint = { version, text: `Hint: ${hint.san}` };
    this.#drawPanel();
  }

  /** @param {string} name */
  async #join(name) {
    remember("localStorage", "name", name);
    const ticket = await ask(`rooms/${id}/join`, { body: { name } });
    keepTicket(ticket);
    this.#ticket = ticket;
    history.replaceState(null, "", location.pathname);
    this.update(await ask(`rooms/${id}`));
  }

  #bindButtons() {
    const link = typed("link", HTMLInputElement);
    const name = typed("name", HTMLInputElement);
    const confirmation = typed("confirm-resign", HTMLDialogElement);
    link.value = location.origin + location.pathname;
    name.value = this.#ticket || location.hash ? "" : (recall("localStorage", "name") ?? "");
    reveal({ "local-only": /^(localhost|127\..*|\[::1\])$/.test(location.hostname) });
    typed("save", HTMLAnchorElement).href = `/api/rooms/${id}/pgn`;
    typed("analyse", HTMLAnchorElement).href = `/analysis?room=${id}`;

    link.addEventListener("focus", () => link.select());
    onClick("copy", async () => {
      link.select();
      // The clipboard is open only to pages on https or on this computer.
      if (!navigator.clipboard) return notify("The link is selected: copy it from there.");
      await navigator.clipboard.writeText(link.value);
      setText("copy", "Copied");
    });
    onSubmit("join", () => this.#join(name.value));
    onClick("undo", () => this.#act("undo"));
    onClick("hint", () => this.#hint());
    onClick("rematch", () => this.#act("rematch"));
    onClick("pause", () => this.#act(this.room.paused ? "resume" : "pause"));
    onClick("resign", () => confirmation.showModal());
    onClick("resign-now", () => this.#act("resign"));
  }
}

/** @type {RoomPage | undefined} */
let page;

follow(id, {
  version: () => page?.room.version ?? 0,
  urgent: () => page?.onTheClock ?? false,
  update(room) {
    if (page) page.update(room);
    else page = new RoomPage(room);
  },
  connection: (connected) => reveal({ offline: !connected }),
  gone(reason) {
    dropTickets(id);
    reveal({ offline: false });
    giveUp(reason);
  },
});
