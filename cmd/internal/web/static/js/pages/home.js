// Starts a game, and lists this browser's unfinished ones.

import { ask, Refusal } from "../api.js";
import { Geometry } from "../board/geometry.js";
import { Strip } from "../board/strip.js";
import { attempt, byId, html, onClick, onSubmit, reveal, typed } from "../dom.js";
import { dropTickets, keepTicket, recall, remember, tickets } from "../memory.js";

/** @import { Line, Room, Ticket } from "../api.js" */

const form = typed("setup", HTMLFormElement);
const gamesListed = 12;

const choices = () => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

/** @param {Record<string, string>} values */
function fillForm(values) {
  for (const [name, value] of Object.entries(values)) {
    const field = form.elements.namedItem(name);
    if (field instanceof RadioNodeList || field instanceof HTMLInputElement) field.value = value;
  }
}

/** Shows the questions that go with the kind of game. */
function adaptForm() {
  const { kind, variant, fen } = choices();
  for (const part of form.querySelectorAll("[data-kinds]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-kinds")?.split(" ").includes(kind));
  }
  typed("edit", HTMLAnchorElement).href = `/editor?${new URLSearchParams(fen ? { variant, fen } : { variant })}`;
}

/** @param {object} request */
async function open(request) {
  /** @type {Ticket} */
  const ticket = await ask("rooms", { body: request });
  keepTicket(ticket);
  location.assign(`/room/${ticket.id}`);
}

async function listGames() {
  for (const id of [...new Set(tickets().map((ticket) => ticket.id))].slice(0, gamesListed)) {
    try {
      /** @type {Room} */
      const room = await ask(`rooms/${id}`);
      if (room.ending) continue;
      const players = room.seats.map((seat) => (seat.taken ? seat.name : "an empty seat")).join(" – ");
      const progress = `${room.variant.title}, move ${Math.ceil(room.plies.length / 2)}`;
      byId("games").append(html("li", {}, html("a", { href: `/room/${id}` }, players, html("small", {}, progress))));
      reveal({ unfinished: true });
    } catch (error) {
      if (error instanceof Refusal && error.status === 404) dropTickets(id);
    }
  }
}

async function drawStrip() {
  /** @type {Line} */
  const { variant } = await ask("line", { body: { variant: "mobius" } });
  const geometry = new Geometry(variant);
  new Strip(typed("strip", HTMLCanvasElement), geometry).show(geometry.readMen(variant.startFEN));
}

const query = Object.fromEntries(new URLSearchParams(location.search));
fillForm({ ...recall("localStorage", "setup"), name: recall("localStorage", "name") ?? "", ...query });
typed("from-position", HTMLDetailsElement).open = Boolean(query.fen);
adaptForm();
form.addEventListener("input", adaptForm);

onSubmit("setup", () => {
  const { kind, variant, level, blackLevel, color, name, fen } = choices();
  remember("localStorage", "setup", { kind, variant, level, blackLevel, color });
  remember("localStorage", "name", name);
  return open({ kind, variant, level, blackLevel, color, name, fen });
});
for (const practice of ["queen", "rook"]) onClick(`practise-${practice}`, () => open({ kind: "engine", practice }));
attempt(drawStrip);
listGames();
