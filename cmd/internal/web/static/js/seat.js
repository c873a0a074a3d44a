// This page's seat in a room, and the requests made from it. Each can be sent
// again without acting twice, so a lost request or reply costs only time.

import { ask, randomText, Refusal } from "./api.js";
import { notify } from "./dom.js";
import { dropTicket, keepTicket, ticketFor } from "./memory.js";
import { insist } from "./retry.js";

/** @import { Color, Ply } from "./api.js" */
/** @import { Room } from "./room-api.js" */

/**
 * @typedef {object} Page
 * @property {() => number} version the last version seen
 * @property {(room: Room) => void} update
 * @property {() => void} delayed is told that a request has gone unanswered
 */

export class Seat {
  /** @type {number | undefined} set once the server has accepted the token */
  number;
  /** @type {Map<string, () => void>} by receipt, what to do when the room shows a request as done */
  #outstanding = new Map();
  #guestToken = randomText();
  #id;
  #page;

  /**
   * @param {string} id
   * @param {Page} page
   */
  constructor(id, page) {
    this.#id = id;
    this.#page = page;
    // "#guest" is the other seat, in a second tab of the host's browser.
    const ticket = ticketFor(id, location.hash === "#guest" ? 1 : undefined);
    if (ticket?.unlisted) keepTicket({ ...ticket, unlisted: false });
    this.token = ticket?.token;
  }

  /** @param {Room} room */
  notice(room) {
    if (this.number === undefined && room.yourSeat !== undefined) {
      this.number = room.yourSeat;
      notify(""); // a Join that seemed to fail did not
    }
    const receipt = room.seats[this.number ?? -1]?.receipt ?? "";
    this.#outstanding.get(receipt)?.();
    this.#outstanding.delete(receipt);
  }

  /**
   * Notes the seat's colour, which the server forgets when the room expires.
   * @param {Color} side
   */
  plays(side) {
    const ticket = ticketFor(this.#id, this.number);
    if (ticket && ticket.side !== side) keepTicket({ ...ticket, side });
  }

  /** @param {string} name */
  async join(name) {
    // The token is ours before the seat is, so the seat can be found again whatever is lost.
    const token = (this.token = ticketFor(this.#id, 1)?.token ?? this.#guestToken);
    keepTicket({ id: this.#id, seat: 1, token });
    try {
      await insist(`rooms/${this.#id}/join`, { body: { name, token } }, () => this.#persists(this.number === undefined));
    } catch (error) {
      if (error instanceof Refusal && error.status === 409) dropTicket(token);
      if (this.number === undefined) throw error;
    }
  }

  /**
   * Resolves once the action is done, whether the reply or the feed says so first.
   * @param {string} action
   * @param {{body?: object, answers?: number}} [request] answers is the version of the room that showed an offer
   */
  async act(action, { body = {}, answers = 0 } = {}) {
    const receipt = randomText();
    const shown = new Promise((resolve) => this.#outstanding.set(receipt, () => resolve(undefined)));
    const path = `rooms/${this.#id}/${action}?since=${this.#page.version()}&offer=${answers}`;
    const answered = insist(path, { body, token: this.token, receipt }, () => this.#persists(this.#outstanding.has(receipt)));
    try {
      await Promise.race([shown, answered.then(this.#page.update)]);
      this.#outstanding.delete(receipt);
    } catch (error) {
      this.#outstanding.set(receipt, () => notify("")); // it may turn out to have arrived
      throw error;
    }
  }

  /** @returns {Promise<Ply>} */
  hint() {
    return insist(`rooms/${this.#id}/hint`, { body: {}, token: this.token, patience: 4000 });
  }

  /** Withdraws an offer as the page closes. If this is lost, the offer lapses a little later. */
  leave() {
    ask(`rooms/${this.#id}/decline?offer=${this.#page.version()}`, { body: {}, token: this.token, keepalive: true }).catch(() => {});
  }

  /** @param {boolean} needed whether an unanswered request is still worth sending again */
  #persists(needed) {
    if (needed) this.#page.delayed();
    return needed;
  }
}
