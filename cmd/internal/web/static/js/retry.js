// Gets requests through a bad connection.

import { ask, Refusal } from "./api.js";

/** @import { Sending } from "./api.js" */

/** A browser keeps so many connections to a server. */
const connections = 6;
const probePatience = 400;
/** How long a request is sent again for, however fast its tries fail. */
const persistence = 25_000;
const [leastPatience, mostPatience] = [2000, 8000];
const longestPause = 1000;

/** @type {Promise<unknown> | undefined} */
let probing;

/**
 * Connections die together, and a browser gives one up only when a request on it
 * is abandoned. So this puts a request on every one at once.
 */
export function dropDeadConnections() {
  const probe = () => ask("rooms?ids=", { patience: probePatience });
  return (probing ??= Promise.allSettled(Array.from({ length: connections }, probe)).finally(() => (probing = undefined)));
}

/**
 * Like ask, for a request that is safe to repeat. Its patience is that of the first try.
 * @param {string} path
 * @param {Sending} [options]
 * @param {() => boolean} [persists] is asked before each new try
 */
export async function insist(path, options = {}, persists = () => true) {
  const deadline = performance.now() + persistence;
  let [patience, pause] = [options.patience ?? leastPatience, 50];
  for (;;) {
    const start = performance.now();
    try {
      return await ask(path, { ...options, patience });
    } catch (error) {
      const passing = error instanceof Refusal && [0, 502, 503, 504].includes(error.status);
      if (!passing || performance.now() > deadline || !persists()) throw error;
    }
    if (performance.now() - start > patience / 2) {
      patience = Math.min(patience + 500, mostPatience); // the line may be slow, and not dead
      await dropDeadConnections();
    } else {
      pause = Math.min(2 * pause, longestPause);
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
}
