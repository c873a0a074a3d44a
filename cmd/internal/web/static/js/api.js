// The server's JSON, and how to ask for it.

/** @typedef {"white" | "black"} Color */

/**
 * @typedef {object} Variant
 * @property {string} name
 * @property {string} title
 * @property {number} columns
 * @property {number} rows
 * @property {number} panelRows
 * @property {string} startFEN
 * @property {boolean} twisted whether the panels join in a loop, mirrored at each seam
 * @property {number[]} markedRows the promotion rows to point out, from 0
 * @property {string[]} arrows for White and for Black, a sign for the pawns of each row: +, - or a space
 */

/**
 * A position and the move that led to it. A game's first Ply has no move.
 * @typedef {object} Ply
 * @property {string} fen
 * @property {string} [uci]
 * @property {string} [san]
 * @property {string} [from]
 * @property {string} [to]
 * @property {string} [check] the square of a king in check
 */

/**
 * A refereed game. Its plies follow the first `keep`, which the page has already.
 * @typedef {object} Line
 * @property {Variant} variant
 * @property {number} keep
 * @property {Ply[]} plies
 * @property {string[]} legal
 * @property {BookMove[]} [book] the opening book's moves, best first
 * @property {string} [opening] its name, and where the line left theory
 * @property {string[]} [notes] what had to be corrected in the FEN
 * @property {string} result
 * @property {string} ending in words; empty while the game goes on
 */

/** @typedef {{variant: string, fen: string, moves: string[]}} Moves */
/** @typedef {{depth: number, score: string, dtz?: number, expected: number, line: Ply[]}} Analysis */
/** @typedef {{score: string, games: number, line: Ply[]}} BookMove */

/** A request that the server turned down, or did not answer (status 0). */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @typedef {object} Sending
 * @property {object} [body]
 * @property {string} [token]
 * @property {string} [receipt] lets the server know the request if it comes again
 * @property {AbortSignal} [signal]
 * @property {number} [patience] milliseconds to wait for the whole reply
 * @property {boolean} [keepalive] whether the request is to outlive the page
 */

/**
 * Sends a GET, or a POST if there is a body. A Blob goes as it is.
 * @param {string} path
 * @param {Sending} [options]
 * @returns {Promise<any>} the reply's JSON
 */
export async function ask(path, { body, token, receipt, signal, patience = 120_000, keepalive } = {}) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const payload = body instanceof Blob ? body : body && JSON.stringify(body);
  if (typeof payload === "string") headers.set("Content-Type", "application/json");
  if (receipt) headers.set("Idempotency-Key", receipt);
  const ended = new AbortController();
  const timer = setTimeout(() => ended.abort(), patience);
  signal?.throwIfAborted();
  signal?.addEventListener("abort", () => ended.abort(signal.reason));
  let response, reply;
  try {
    // Without "no-store", the browser's cache makes a request wait for its twin, which may be lost.
    response = await fetch(`/api/${path}`, { method: body ? "POST" : "GET", body: payload, headers, signal: ended.signal, keepalive, cache: "no-store" });
    reply = await response.json();
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new Refusal("the server cannot be reached", 0);
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new Refusal(reply.error, response.status);
  return reply;
}

/** Returns 128 random bits. */
export const randomText = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * Names a line of play for the server, from its start or its last pass.
 * @param {Variant} variant
 * @param {Ply[]} plies
 * @returns {Moves}
 */
export function movesOf(variant, plies) {
  const [start, ...moves] = plies.slice(plies.findLastIndex((ply) => !ply.uci));
  return { variant: variant.name, fen: start.fen, moves: moves.map((ply) => ply.uci ?? "") };
}

/**
 * Picks out and takes apart the legal moves of one piece.
 * @param {string[]} legal
 * @param {string} from
 */
export function movesFrom(legal, from) {
  return legal.flatMap((text) => {
    const [, origin, to, promotion] = /^(\D\d+)(\D\d+)(\D?)$/.exec(text) ?? [];
    return origin === from ? [{ text, to, promotion }] : [];
  });
}
