// The games of a room, as work to analyse.

import { ask } from "../api.js";
import { ticketFor } from "../memory.js";
import { findStored } from "./stored.js";
import { Work } from "./work.js";

/** @import { Color } from "../api.js" */

/**
 * Returns the stored analysis of a room's games, or else a new one.
 * @param {string} room
 * @param {string | null} side that the user played last, if the link says
 */
export async function workOfRoom(room, side) {
  const response = await fetch(`/api/rooms/${encodeURIComponent(room)}/pgn`);
  if (!response.ok) throw new Error((await response.json()).error);
  const fresh = await Work.read(await response.blob(), `halftwist-${room}.pgn`);
  const work = (await findStored(fresh)) ?? fresh;
  const played = side === "white" || side === "black" ? side : await sidePlayed(room);
  const { tree } = await work.game(work.file.games.length - 1);
  await work.set(played ? { side: played, player: tree[played] } : {});
  return work;
}

/**
 * @param {string} room
 * @returns {Promise<Color | undefined>}
 */
async function sidePlayed(room) {
  const ticket = ticketFor(room);
  const facts = ticket && (await ask(`rooms/${encodeURIComponent(room)}`).catch(() => undefined));
  if (!facts || facts.kind === "watch") return undefined;
  return facts.whiteSeat === ticket.seat ? "white" : "black";
}
