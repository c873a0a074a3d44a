// What this browser remembers. Storage may be full or forbidden; a game then
// still works until its page is closed.

/** @import { Ticket } from "./api.js" */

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
 * Returns this tab's seat in a room, or else this browser's. Two tabs can thus
 * hold the two seats of one room.
 * @param {string} id
 * @returns {Ticket | undefined}
 */
export function ticketFor(id) {
  return recall("sessionStorage", `ticket.${id}`) ?? tickets().findLast((ticket) => ticket.id === id);
}

/** @param {Ticket} ticket */
export function keepTicket(ticket) {
  remember("sessionStorage", `ticket.${ticket.id}`, ticket);
  remember("localStorage", "tickets", [ticket, ...tickets()]);
}

/** @param {string} id a room that is gone */
export function dropTickets(id) {
  remember("localStorage", "tickets", tickets().filter((ticket) => ticket.id !== id));
}
