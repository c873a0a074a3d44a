// A game on the server: against the engine, against a friend, or between engines.

import { ask } from "../api.js";
import { turnOf } from "../board/pieces.js";
import { Clock } from "../clock.js";
import { byId, explain, giveUp, html, notify, onClick, onSubmit, oneAtATime, reveal, setText, typed } from "../dom.js";
import { Evaluation } from "../evaluation.js";
import { Feed } from "../feed.js";
import { recall, remember, roomLink, ticketFor } from "../memory.js";
import { numbered } from "../movelist.js";
import { Seat } from "../seat.js";
import { Table } from "../table.js";
import { analysisLink, status, summary, time } from "./room-words.js";

/** @import { Color } from "../api.js" */
/** @import { Room } from "../room-api.js" */

/** For so long after an offer is withdrawn, a press may still have been meant to accept it. */
const reactionTime = 2000;

// A link that came in a sentence may have brought its full stop along.
const id = /^\/room\/([\w-]*)/.exec(location.pathname)?.[1].toLowerCase() || "none";

class RoomPage {
  #clock = new Clock();
  /** @type {Color | undefined} the side that the board was last turned for */
  #facing;
  #lastHint = { version: 0, san: "" };
  /** @type {"none" | "sent" | "late"} this page's move, until the server has it */
  #sending = "none";
  #withdrawn = false;
  #evaluation;
  /** @type {Table} */
  #table;

  /** @param {Room} room */
  constructor(room) {
    this.room = room;
    this.#table = new Table(room.variant, { play: (move) => this.#play(move), viewed: () => this.#viewed() });
    if (room.kind === "watch") this.#evaluation = new Evaluation(this.#table, { nodes: 200_000 });
    this.#bindInvitation();
    this.#bindButtons();
    this.#bindReturn();
    this.update(room);
  }

  /** @param {Room} room */
  update(room) {
    if (room.version < this.room.version) return; // overtaken on the way
    this.#noticeWithdrawal(room);
    this.room = room;
    if (this.#side && this.#side !== this.#facing) seat.plays(this.#side);
    const names = { white: this.#name(room.whiteSeat), black: this.#name(1 - room.whiteSeat) };
    this.#table.seat(names, this.#side === this.#facing ? undefined : this.#side === "black");
    this.#facing = this.#side;
    this.#table.show([...this.#table.plies.slice(0, room.keep), ...room.plies]);
    if (room.clocks) this.#clock.set(room.clocks, room.timeLeft === undefined ? undefined : this.#mover);
  }

  /** @param {Room} next */
  #noticeWithdrawal(next) {
    const before = this.room;
    const stands = next.seats.some((each) => each.rematch || each.draw);
    if (stands) this.#withdrawn = false;
    const settled = next.seats[1 - (seat.number ?? 0)].declined || next.round !== before.round || next.ending !== before.ending;
    if (!this.#invited || stands || settled) return;
    this.#withdrawn = true;
    setTimeout(() => {
      this.#withdrawn = false;
      this.#drawPanel();
    }, reactionTime);
  }

  /** Whether the opponent offers something. */
  get #invited() {
    return Boolean(this.#side) && this.room.seats.some((each) => each !== this.#mine && (each.rematch || each.draw));
  }

  delayed() {
    if (this.#sending === "sent") this.#sending = "late";
    this.#drawPanel();
  }

  get onTheClock() {
    return Boolean(this.#side && this.room.clocks) && (!this.room.ending || this.room.kind === "online");
  }

  get expectant() {
    return this.#waiting || Boolean(this.#mine?.rematch);
  }

  get #mine() {
    return seat.number === undefined ? undefined : this.room.seats[seat.number];
  }

  /** @returns {Color | undefined} the colour that this page plays */
  get #side() {
    if (!this.#mine || this.room.kind === "watch" || this.#waiting) return undefined;
    return seat.number === this.room.whiteSeat ? "white" : "black";
  }

  get #last() {
    return this.#table.plies[this.#table.plies.length - 1];
  }

  get #mover() {
    return turnOf(this.#last.fen);
  }

  get #waiting() {
    return this.room.seats.some((each) => !each.taken);
  }

  get #lookingBack() {
    return !this.room.ending && !this.#table.atEnd;
  }

  /** @param {number} number */
  #name(number) {
    if (this.#waiting) return number === this.room.whiteSeat ? "White" : "Black";
    const { name } = this.room.seats[number];
    if (!this.#side || number !== seat.number) return name;
    return name === "Anonymous" ? "You" : `${name} (you)`;
  }

  #viewed() {
    const side = this.#side;
    const live = side && !this.room.ending && this.#table.atEnd;
    this.#table.offer(live ? { side, legal: side === this.#mover ? this.room.legal : undefined } : undefined);
    byId("last").classList.toggle("behind", this.#lookingBack);
    this.#evaluation?.refresh();
    this.#drawPanel();
  }

  #drawPanel() {
    const { room } = this;
    const { plies, ply } = this.#table;
    const [side, waiting] = [this.#side, this.#waiting];
    const hint = this.#lastHint.version === room.version ? this.#lastHint.san : "";
    const scene = { room, last: this.#last, seat: seat.number, side, waiting, hint, lookingBack: this.#lookingBack, delayed: this.#sending === "late", withdrawn: this.#withdrawn };
    const standing = status(scene);
    setText("summary", summary(scene));
    setText("opening", room.opening ?? "");
    setText("result", room.result);
    setText("status", standing);
    setText("played", ply ? numbered(plies[ply - 1].fen, [plies[ply]]) : "");
    setText("inviter", room.seats[0].name);
    setText("terms", `${room.variant.title}, ${time(room)}.`);
    byId("main").dataset.side = side ?? "";
    document.title = `${standing.replace(/\.$/, "")} · halftwist`;
    this.#drawButtons();
  }

  #drawButtons() {
    const { room } = this;
    const [mine, side, over, waiting] = [this.#mine, this.#side, Boolean(room.ending), this.#waiting];
    const againstEngine = side && room.kind === "engine";
    const myMove = !over && side === this.#mover;
    const offered = Boolean(mine?.rematch || mine?.draw);
    const invited = this.#invited;
    const otherSeat = side && ticketFor(id, 1 - (seat.number ?? 0));
    reveal({
      invite: waiting && mine,
      join: waiting && !mine,
      record: !waiting,
      entry: side && !over,
      undo: againstEngine,
      retry: mine && room.halted,
      substitute: mine && room.halted,
      hint: againstEngine && !over && !room.halted,
      draw: side && !over && !room.practice && !room.halted,
      decline: room.kind === "online" && (offered || invited),
      resign: side && !over && !room.halted,
      pause: mine && room.kind === "watch" && !over && !room.halted,
      rematch: mine && over,
      review: over && this.#table.plies.length > 1,
      again: over && !offered && !invited,
      analyse: over || room.kind !== "online",
      save: !waiting,
      "other-seat": otherSeat,
      result: over && room.result !== "*",
    });
    if (otherSeat) typed("other-seat", HTMLAnchorElement).href = roomLink(otherSeat);
    typed("analyse", HTMLAnchorElement).href = analysisLink(id, side);
    typed("review", HTMLAnchorElement).href = `${analysisLink(id, side)}&review`;
    setText("pause", room.paused ? "Resume" : "Pause");
    setText("rematch", offered ? "Rematch offered" : invited ? "Accept the rematch" : room.practice ? "Another position" : "Rematch");
    setText("draw", offered ? "Draw offered" : invited ? "Accept the draw" : "Offer draw");
    setText("decline", offered ? "Withdraw" : "Decline");
    byId("draw").classList.toggle("primary", invited);
    typed("rematch", HTMLButtonElement).disabled = offered || this.#withdrawn;
    typed("draw", HTMLButtonElement).disabled = offered || this.#withdrawn || (!invited && Boolean(mine?.declined));
    typed("hint", HTMLButtonElement).disabled = !myMove;
    typed("undo", HTMLButtonElement).disabled = !over && this.#table.plies.length < (myMove ? 3 : 2);
  }

  /** @param {string} move */
  async #play(move) {
    this.#sending = "sent";
    try {
      await seat.act("move", { body: { move, ply: this.#table.plies.length - 1 } });
    } finally {
      this.#sending = "none";
      this.#drawPanel();
    }
  }

  async #hint() {
    const { version } = this.room;
    const hint = await seat.hint();
    if (version !== this.room.version) return;
    this.#lastHint = { version, san: hint.san ?? "" };
    this.#table.view(Infinity);
    this.#table.board.arrow("advice", hint);
  }

  #bindInvitation() {
    const link = typed("link", HTMLInputElement);
    const name = typed("name", HTMLInputElement);
    link.value = `${location.origin}/room/${id}`;
    name.value = ticketFor(id, 0) ? "" : (recall("localStorage", "name") ?? "");
    reveal({ "local-only": /^(localhost|127\..*|\[::1\])$/.test(location.hostname) });
    link.addEventListener("focus", () => link.select());
    onClick("copy", async () => {
      link.select();
      // The clipboard is open only to pages on https or on this computer.
      if (!navigator.clipboard) return notify("The link is selected: copy it from there.");
      await navigator.clipboard.writeText(link.value);
      setText("copy", "Copied");
    });
    onSubmit("join", oneAtATime(async () => {
      remember("localStorage", "name", name.value);
      await seat.join(name.value);
      feed.refresh();
    }));
  }

  #bindButtons() {
    typed("save", HTMLAnchorElement).href = `/api/rooms/${id}/pgn`;
    for (const offer of ["rematch", "draw"]) onClick(offer, oneAtATime(() => seat.act(offer, { answers: this.#invited ? this.room.version : 0 })));
    onClick("decline", oneAtATime(() => seat.act("decline", { answers: this.room.version })));
    onClick("undo", oneAtATime(() => {
      this.#table.withdraw(); // the engine's move may come first
      return seat.act("undo");
    }));
    onClick("retry", oneAtATime(() => seat.act("resume")));
    onClick("substitute", oneAtATime(() => seat.act("substitute")));
    onClick("pause", oneAtATime(() => seat.act(this.room.paused ? "resume" : "pause")));
    onClick("hint", oneAtATime(() => this.#hint()));
    onClick("resign", () => typed("confirm-resign", HTMLDialogElement).showModal());
    onClick("resign-now", oneAtATime(() => seat.act("resign")));
    window.addEventListener("pagehide", () => this.#mine?.rematch && seat.leave());

    // By the second half of a double click, another button may be under the pointer.
    document.addEventListener("click", (event) => {
      if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest(".actions > :not(#undo)")) return;
      event.preventDefault();
      event.stopPropagation();
    }, { capture: true });
  }

  /** A try at a move while looking back returns to the game. */
  #bindReturn() {
    byId("entry").addEventListener("submit", () => this.#table.view(Infinity), { capture: true });
    byId("board").addEventListener("click", (event) => {
      if (!this.#lookingBack) return;
      event.stopPropagation();
      this.#table.view(Infinity);
    }, { capture: true });
  }
}

/** @type {RoomPage | undefined} */
let page;
/** Whether the page has been replaced by the news that there is no such room. */
let givenUp = false;

const version = () => page?.room.version ?? 0;

/** @param {Room} room */
function update(room) {
  if (givenUp) return location.reload();
  seat.notice(room);
  if (page) page.update(room);
  else page = new RoomPage(room);
}

const seat = new Seat(id, {
  version,
  update,
  delayed() {
    reveal({ offline: true });
    page?.delayed();
    feed.refresh();
  },
});

const feed = new Feed(id, {
  version,
  update,
  token: () => seat.token,
  urgent: () => page?.onTheClock ?? false,
  expectant: () => page?.expectant ?? false,
  connection(connected) {
    setText("offline", "Reconnecting…");
    reveal({ offline: !connected && !givenUp });
  },
  async missing(reason) {
    const [summary] = await ask(`rooms?expired&ids=${id}`, { patience: 2000 }).catch(() => []);
    if (summary?.expired) {
      reveal({ offline: false });
      giveUp("This room stood idle and has expired. Its games are kept.", html("a", { href: analysisLink(id, ticketFor(id)?.side), class: "button" }, "Open its games"));
      return true;
    }
    setText("offline", `${explain(reason)} Reconnecting…`);
    reveal({ offline: page });
    if (!page && !givenUp) giveUp(reason);
    givenUp = !page;
    return false;
  },
});
feed.follow();
