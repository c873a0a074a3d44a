// Lists this browser's unfinished games.

import { insist } from "../api.js";
import { moveNumberOf, turnOf } from "../board/pieces.js";
import { byId, html, reveal } from "../dom.js";
import { dropTickets, keepTicket, roomLink, tickets } from "../memory.js";

/** @import { Summary, Ticket } from "../api.js" */

/** So many ids fit any proxy's limit on an address. */
const batch = 200;

export async function listGames() {
  const ids = [...new Set(tickets().map((ticket) => ticket.id))];
  /** @type {Summary[]} */
  const rooms = [];
  for (let i = 0; i < ids.length; i += batch) rooms.push(...(await insist(`rooms?ids=${ids.slice(i, i + batch)}`)));
  dropTickets(({ id }) => ids.includes(id) && !rooms.some((room) => room.id === id));

  const listed = tickets().filter((ticket) => !ticket.unlisted);
  const unfinished = rooms.filter((room) => !room.ending).sort((a, b) => Date.parse(b.changed) - Date.parse(a.changed));
  const items = unfinished.flatMap((room) => listed.filter(({ id }) => id === room.id).map((ticket) => item(room, ticket)));
  byId("games").replaceChildren(...items);
  reveal({ unfinished: items.length });
}

/**
 * @param {Summary} room
 * @param {Ticket} ticket
 */
function item(room, ticket) {
  const { seats, whiteSeat, last } = room;
  const waiting = seats.some((seat) => !seat.taken);
  const plays = room.kind !== "watch" && !waiting;
  const names = seats.map(({ name }, seat) => (plays && seat === ticket.seat ? (name === "Anonymous" ? "You" : `${name} (you)`) : name));
  const title = waiting ? "Waiting for an opponent" : `${names[whiteSeat]} – ${names[1 - whiteSeat]}`;
  const mover = turnOf(last.fen) === "white" ? whiteSeat : 1 - whiteSeat;
  const facts = [[room.title, room.clock].filter(Boolean).join(" "), lastMove(room), plays && mover === ticket.seat ? "your move" : ""];
  const date = html("time", { datetime: room.changed }, new Date(room.changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }));

  const remove = html("button", { type: "button", class: "button", title: "Remove from this list. Its link will still seat you." }, "Remove");
  const link = html("a", { href: roomLink(ticket) }, title, html("small", {}, facts.filter(Boolean).join(", ")), html("small", {}, date));
  const element = html("li", {}, link, remove);
  remove.addEventListener("click", (event) => {
    if (event.detail > 1) return; // the next game's button has moved up under a double click
    keepTicket({ ...ticket, unlisted: true });
    element.remove();
    reveal({ unfinished: byId("games").children.length });
  });
  return element;
}

/** @param {Summary} room */
function lastMove({ last: { fen, san } }) {
  if (!san) return "no moves yet";
  return turnOf(fen) === "black" ? `after ${moveNumberOf(fen)}.\u00a0${san}` : `after ${moveNumberOf(fen) - 1}…\u00a0${san}`;
}
