// What this browser remembers. Storage may be full or forbidden; a game then
// still works until its page is closed.

/** @import { Ticket } from "./room-api.js" */

/** @typedef {"localStorage" | "sessionStorage"} Place */

/**
 * @param {Place} place
 * @param {string} key
 * @returns {any} null if nothing is stored
 */
export function recall(place, key) {
  try {
    return JSON.parse(window[place].getItem(`halftwist.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Place} place
 * @param {string} key
 * @param {unknown} value
 */
export function remember(place, key, value) {
  try {
    window[place].setItem(`halftwist.${key}`, JSON.stringify(value));
  } catch (error) {
    console.warn(`cannot store ${key}`, error);
  }
}

/** @returns {Ticket[]} this browser's seats, newest first */
export const tickets = () => recall("localStorage", "tickets") ?? [];

/**
 * Returns this browser's ticket for a seat, or for its first seat in the room.
 * @param {string} id
 * @param {number} [seat]
 * @returns {Ticket | undefined}
 */
export function ticketFor(id, seat) {
  if (seat === undefined) return ticketFor(id, 0) ?? ticketFor(id, 1);
  return tickets().find((ticket) => ticket.id === id && ticket.seat === seat);
}

/**
 * Returns the address that opens a seat, even if this browser holds both.
 * @param {Ticket} ticket
 */
export const roomLink = ({ id, seat }) => `/room/${id}${seat && ticketFor(id, 0) ? "#guest" : ""}`;

/** @param {Ticket} ticket */
export function keepTicket(ticket) {
  remember("localStorage", "tickets", [ticket, ...tickets().filter(({ token }) => token !== ticket.token)]);
}

/**
 * Forgets a seat for good, so it is only for one that was refused or given up.
 * @param {string} token
 */
export function dropTicket(token) {
  remember("localStorage", "tickets", tickets().filter((ticket) => ticket.token !== token));
}
