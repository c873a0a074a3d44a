// Keeps a page told of every change to a room, through dropped connections and
// restarts of the server.

import { ask, Refusal } from "./api.js";
import { dropDeadConnections } from "./retry.js";
import { Tabs } from "./tabs.js";

/** @import { Room } from "./room-api.js" */

const pollDelay = 1000;
const leastPatience = 2000;
/** The server pings every second. Longer silence means a connection that died unnoticed. */
const silence = 3000;

/**
 * @typedef {object} Follower
 * @property {() => number} version the last version seen
 * @property {() => string | undefined} token
 * @property {() => boolean} urgent whether a late update could cost the game
 * @property {() => boolean} expectant whether a game may begin at any moment
 * @property {(room: Room) => void} update
 * @property {(connected: boolean) => void} connection
 * @property {(reason: Refusal) => Promise<boolean>} missing is told that the server lacks the room, and says whether that is for good
 */

export class Feed {
  #signals = new EventTarget();
  #tabs = new Tabs(() => this.refresh());
  /** Whether something may have happened since the room was last asked for. */
  #stale = false;
  #id;
  #follower;

  /**
   * @param {string} id
   * @param {Follower} follower
   */
  constructor(id, follower) {
    this.#id = id;
    this.#follower = follower;
    document.addEventListener("visibilitychange", () => this.refresh());
    window.addEventListener("online", () => this.refresh());
  }

  async follow() {
    const follower = this.#follower;
    let patience = leastPatience;
    for (;;) {
      this.#stale = false;
      const [since, start] = [follower.version(), performance.now()];
      try {
        const room = await ask(`rooms/${this.#id}?since=${since}`, { token: follower.token(), patience });
        if (room.version < since) return location.reload(); // a power cut took the last moves
        patience = Math.max(leastPatience, 3 * (performance.now() - start));
        follower.update(room);
        follower.connection(true);
        if (this.#needsStream && !this.#stale) await this.#stream();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        // A proxy, or a server that was started on other data, may lack it only for a while.
        if (error.status === 404) {
          if (await follower.missing(error)) return;
        } else if (performance.now() - start < patience / 2) {
          follower.connection(false);
        } else {
          // The line may be slow and not dead, and a whole game is long.
          patience = Math.min(patience + 500, since ? 10_000 : Infinity);
          await this.#reconnect();
        }
      }
      if (!this.#stale) await this.#wait(pollDelay);
    }
  }

  /**
   * Other pages poll. An expectant one does so because that tells the server that
   * its player is still here.
   */
  get #needsStream() {
    return this.#tabs.mayStream && !this.#follower.expectant() && (!document.hidden || this.#follower.urgent());
  }

  /** Resolves when the stream breaks or falls silent, or the feed is interrupted. */
  async #stream() {
    const source = new EventSource(`/api/rooms/${this.#id}/events?since=${this.#follower.version()}`);
    const heard = () => this.#signals.dispatchEvent(new Event("heard"));
    source.addEventListener("ping", heard);
    source.addEventListener("message", (event) => {
      this.#follower.update(JSON.parse(event.data));
      if (this.#needsStream) heard();
      else this.refresh();
    });
    source.addEventListener("error", () => this.#signals.dispatchEvent(new Event("interrupted")));
    let signal;
    do signal = await this.#wait(silence);
    while (signal === "heard");
    source.close();
    if (!signal) await this.#reconnect();
  }

  async #reconnect() {
    this.#follower.connection(false);
    await dropDeadConnections();
    this.#stale = true;
  }

  /** Drops the stream, and asks for the room at once. */
  refresh() {
    this.#stale = true;
    this.#signals.dispatchEvent(new Event("interrupted"));
  }

  /**
   * @param {number} milliseconds
   * @returns {Promise<string | undefined>} the signal that cut the wait short
   */
  #wait(milliseconds) {
    const ended = new AbortController();
    let timer = 0;
    return new Promise((resolve) => {
      timer = setTimeout(resolve, milliseconds);
      for (const name of ["heard", "interrupted"]) this.#signals.addEventListener(name, () => resolve(name), { signal: ended.signal });
    }).finally(() => {
      clearTimeout(timer);
      ended.abort();
    });
  }
}
