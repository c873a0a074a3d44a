// Keeps a page told of every change to a room, through dropped connections and
// restarts of the server.

import { ask, Refusal } from "./api.js";

/** @import { Room } from "./api.js" */

const retryDelay = 1000;

/**
 * @typedef {object} Follower
 * @property {() => number} version the last version seen
 * @property {() => boolean} urgent whether a late update could cost the game
 * @property {(room: Room) => void} update
 * @property {(connected: boolean) => void} connection
 * @property {(reason: Refusal) => void} gone
 */

/**
 * A browser allows a server only six connections, so a hidden tab gives its
 * stream up and polls, as rarely as the browser lets it, unless it is urgent.
 * @param {Follower} follower
 */
const needsStream = (follower) => !document.hidden || follower.urgent();

/**
 * @param {string} id
 * @param {Follower} follower
 */
export async function follow(id, follower) {
  for (;;) {
    try {
      const since = follower.version();
      const room = await ask(`rooms/${id}?since=${since}`);
      if (room.version < since) return location.reload(); // a power cut took the last moves
      follower.update(room);
      follower.connection(true);
      if (needsStream(follower)) await stream(id, follower);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === 404) return follower.gone(error);
      follower.connection(false);
    }
    await pause();
  }
}

/**
 * Resolves when the stream breaks, the network changes or the tab is hidden or shown.
 * @param {string} id
 * @param {Follower} follower
 */
async function stream(id, follower) {
  const source = new EventSource(`/api/rooms/${id}/events?since=${follower.version()}`);
  const ended = new AbortController();
  let watchdog = 0;
  await new Promise((resolve) => {
    // The server pings every 5 s. Silence means a connection that died unnoticed.
    const heard = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(resolve, 12_000);
    };
    heard();
    source.addEventListener("ping", heard);
    source.addEventListener("message", (event) => {
      heard();
      follower.update(JSON.parse(event.data));
      if (!needsStream(follower)) resolve(undefined);
    });
    source.addEventListener("error", resolve);
    document.addEventListener("visibilitychange", resolve, { signal: ended.signal });
    window.addEventListener("online", resolve, { signal: ended.signal });
  });
  clearTimeout(watchdog);
  ended.abort();
  source.close();
}

/** Waits a moment, or until the tab is shown. */
async function pause() {
  const ended = new AbortController();
  await new Promise((resolve) => {
    setTimeout(resolve, retryDelay);
    document.addEventListener("visibilitychange", resolve, { signal: ended.signal });
  });
  ended.abort();
}
