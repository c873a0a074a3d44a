// Says how a room stands.

import { turnOf } from "../board/pieces.js";
import { capitalise } from "../dom.js";

/** @import { Color, Ply } from "../api.js" */
/** @import { Room } from "../room-api.js" */

/**
 * A room as one page sees it.
 * @typedef {object} Scene
 * @property {Room} room
 * @property {Ply} last the latest ply
 * @property {number} [seat]
 * @property {Color} [side] the colour that the page plays
 * @property {boolean} waiting whether a seat is empty
 * @property {boolean} lookingBack at an earlier position of a game in progress
 * @property {boolean} delayed whether a move is on its way, and late
 * @property {boolean} withdrawn whether the opponent has just withdrawn an offer
 * @property {string} [hint]
 */

/** @param {Scene} scene */
export function status(scene) {
  const sentences = [scene.room.fault ?? "", standing(scene), scene.hint ? `Hint: ${scene.hint}` : "", offers(scene)].filter(Boolean);
  return sentences.map((text, i) => (i < sentences.length - 1 ? text.replace(/([^.…])$/, "$1.") : text)).join(" ");
}

/** @param {Scene} scene */
function standing({ room, last, side, waiting, lookingBack, delayed }) {
  const mover = turnOf(last.fen);
  if (room.ending || room.trouble) return room.ending || capitalise(room.trouble ?? "");
  if (waiting) return "Waiting for an opponent";
  if (room.halted) return "The game is kept.";
  if (lookingBack) return `Looking back. Press the board to ${side === mover ? "make your move" : "return"}.`;
  if (room.paused) return "Paused";
  const check = last.check ? " (check)" : "";
  if (side === mover) return delayed ? "Still sending your move…" : `Your move${check}`;
  return side && room.kind === "engine" ? `${room.seats[1].engine ?? "halftwist"} is thinking…` : `${capitalise(mover)} to move${check}`;
}

/** @param {Scene} scene */
function offers({ room, seat, withdrawn }) {
  const subject = room.ending ? "rematch" : "draw";
  const offerer = room.seats.findIndex((each) => each[subject]);
  if (withdrawn) return `The offer of a ${subject} was withdrawn.`;
  if (offerer < 0) return room.seats[seat ?? -1]?.declined ? `${capitalise(subject)} declined.` : "";
  return offerer === seat ? "" : `${offerer === room.whiteSeat ? "White" : "Black"} offers a ${subject}.`;
}

/** @param {Scene} scene */
export function summary({ room, side, waiting }) {
  const { kind, practice, round, variant } = room;
  if (practice) return `Mate with king and ${practice}. Drive the king to an edge, and beware of stalemate.`;
  if (kind === "watch") return `${room.seats.some((seat) => seat.engine) ? "The engines play" : "The engine plays itself"} for as long as someone watches.`;
  const match = [kind === "engine" ? "Against the engine" : `Game ${round}`, time(room)].filter(Boolean).join(", ");
  const role = side ? `You play ${capitalise(side)}.` : waiting ? "Colours are drawn by lot." : "You are watching.";
  return `${match}. ${role}${variant.name === "chess960" ? " To castle, move the king onto its rook, or type O-O or O-O-O." : ""}`;
}

/**
 * Returns the address at which a room's games open for analysis.
 * @param {string} id
 * @param {Color} [side] the one to see them from
 */
export const analysisLink = (id, side) => `/analysis?${new URLSearchParams(side ? { room: id, side } : { room: id })}`;

/** @param {Room} room */
export function time({ clock, moveTime }) {
  if (!clock) return moveTime ? `${count(moveTime / 1000, "second")} a move` : "";
  const [minutes, seconds] = clock.split("+").map(Number);
  return `${minutes < 1 ? count(minutes * 60, "second") : count(minutes, "minute")} each${seconds ? `, plus ${count(seconds, "second")} a move` : ""}`;
}

/**
 * @param {number} amount
 * @param {string} unit
 */
const count = (amount, unit) => amount.toLocaleString("en", { style: "unit", unit, unitDisplay: "long" });
