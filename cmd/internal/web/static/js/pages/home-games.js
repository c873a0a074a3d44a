// Lists this browser's games: those in progress, and those that are over.

import { Refusal } from "../api.js";
import { moveNumberOf, turnOf } from "../board/pieces.js";
import { html } from "../dom.js";
import { dropTicket, keepTicket, roomLink, tickets } from "../memory.js";
import { insist } from "../retry.js";
import { button, deleteButton, showList } from "./home-list.js";
import { analysisLink } from "./room-words.js";

/** @import { Summary, Ticket } from "../room-api.js" */
/** @import { Row } from "./home-list.js" */

/** So many ids fit any proxy's limit on an address. */
const batch = 200;

/** A ticket that the server does not know is kept: its room may be back tomorrow. */
export async function listGames() {
  const ids = [...new Set(tickets().map((ticket) => ticket.id))];
  /** @type {Summary[]} */
  const rooms = [];
  for (let i = 0; i < ids.length; i += batch) rooms.push(...(await insist(`rooms?expired&ids=${ids.slice(i, i + batch)}`)));
  draw(rooms);
}

/** @param {Summary[]} rooms */
function draw(rooms) {
  const all = tickets();
  const redraw = () => draw(rooms);
  /** @type {Row[][]} */
  const [unfinished, finished] = [[], []];
  for (const room of rooms) {
    const held = all.filter(({ id }) => id === room.id);
    const listed = held.filter((ticket) => !ticket.unlisted);
    if (isInProgress(room)) unfinished.push(...listed.map((ticket) => inProgress(room, ticket, redraw)));
    const hasEnded = room.results.length > 1 || room.results[0] !== "*" || (!isInProgress(room) && listed.length > 0);
    if (hasEnded && held.length) finished.push(over(room, held, redraw));
  }
  showList("unfinished", unfinished);
  showList("finished", finished);
}

/** @param {Summary} room */
const isInProgress = (room) => !room.expired && !room.ending;

/** @param {Summary} room */
const isWaiting = (room) => room.seats.some((seat) => !seat.taken);

/**
 * Returns the colour that a ticket plays in a room's last game.
 * @param {Summary} room
 * @param {Ticket} ticket
 */
function sideOf(room, ticket) {
  if (room.expired) return ticket.side;
  if (room.kind === "watch" || isWaiting(room)) return undefined;
  return ticket.seat === room.whiteSeat ? "white" : "black";
}

/**
 * @param {Summary} room
 * @param {Ticket} ticket
 */
function describe(room, ticket) {
  const names = ["white", "black"].map((color, i) => {
    const { name } = room.seats[room.whiteSeat ^ i];
    return color !== sideOf(room, ticket) ? name : name === "Anonymous" ? "You" : `${name} (you)`;
  });
  return {
    title: isWaiting(room) ? "Waiting for an opponent" : names.join(" – "),
    terms: [room.title, room.clock].filter(Boolean).join(" "),
    changed: Date.parse(room.changed),
  };
}

/**
 * @param {Summary} room
 * @param {Ticket} ticket
 * @param {() => void} redraw
 * @returns {Row}
 */
function inProgress(room, ticket, redraw) {
  const { title, terms, changed } = describe(room, ticket);
  const remove = button("Remove", () => {
    keepTicket({ ...ticket, unlisted: true });
    redraw();
  });
  remove.title = "Remove from this list. Its link will still seat you.";
  const facts = [terms, lastMove(room), sideOf(room, ticket) === turnOf(room.last.fen) && "your move"];
  return { link: roomLink(ticket), title, facts, changed, actions: [remove] };
}

/**
 * @param {Summary} room
 * @param {Ticket[]} held this browser's seats in it
 * @param {() => void} redraw
 * @returns {Row}
 */
function over(room, held, redraw) {
  const { title, terms, changed } = describe(room, held[0]);
  const results = room.results.slice(0, isInProgress(room) ? -1 : undefined).map((result) => (result === "*" ? "no result" : result));
  const games = results.length > 1 ? `${results.length} games` : "";
  const save = html("a", { href: `/api/rooms/${room.id}/pgn`, download: "", class: "button export" }, "Export");
  const erase = deleteButton(`${title}: ${games || "one game"}${isInProgress(room) ? ", and the one in progress" : ""}.`, async () => {
    for (const ticket of held) await disown(ticket);
    redraw();
  });
  return {
    link: room.ending ? roomLink(held[0]) : analysisLink(room.id, sideOf(room, held[0])),
    title,
    facts: [terms, games ? `${games}: ${results.join(", ")}` : room.ending.replace(/\.$/, "") || results[0]],
    changed,
    actions: [save, erase],
  };
}

/** @param {Ticket} ticket */
async function disown({ id, token }) {
  try {
    await insist(`rooms/${id}/delete`, { body: {}, token });
  } catch (error) {
    // These mean that the server has nothing left of this seat's.
    if (!(error instanceof Refusal) || ![403, 404].includes(error.status)) throw error;
  }
  dropTicket(token);
}

/** @param {Summary} room */
function lastMove({ last: { fen, san } }) {
  if (!san) return "no moves yet";
  return turnOf(fen) === "black" ? `after ${moveNumberOf(fen)}.\u00a0${san}` : `after ${moveNumberOf(fen) - 1}…\u00a0${san}`;
}
