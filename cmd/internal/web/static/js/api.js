// The server's JSON, and the one function that asks for it.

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
 * @property {string[]} [notes] what had to be corrected in the FEN
 * @property {string} result
 * @property {string} ending in words; empty while the game goes on
 */

/**
 * @typedef {object} RoomFacts
 * @property {string} id
 * @property {"engine" | "online" | "watch"} kind
 * @property {number} version
 * @property {number} round
 * @property {{name: string, taken: boolean, rematch: boolean}[]} seats
 * @property {number} whiteSeat
 * @property {string} [practice]
 * @property {number} [moveTime] milliseconds allowed for a move
 * @property {number} [timeLeft] milliseconds left for this one
 * @property {boolean} [paused]
 * @property {string} [trouble] why the game cannot go on for now
 */

/** @typedef {Line & RoomFacts} Room */
/** @typedef {{id: string, seat: number, token: string}} Ticket */
/** @typedef {{variant: string, fen: string, moves: string[]}} Moves */
/** @typedef {{depth: number, score: string, expected: number, line: Ply[]}} Analysis */

/** A request that the server turned down, or that never reached it (status 0). */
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
 * Sends a GET, or a POST if there is a body. A Blob goes as it is.
 * @param {string} path
 * @param {{body?: object, token?: string, signal?: AbortSignal}} [options]
 * @returns {Promise<any>} the reply's JSON
 */
export async function ask(path, { body, token, signal } = {}) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const payload = body instanceof Blob ? body : body && JSON.stringify(body);
  if (typeof payload === "string") headers.set("Content-Type", "application/json");
  let response, reply;
  try {
    response = await fetch(`/api/${path}`, { method: body ? "POST" : "GET", body: payload, headers, signal });
    reply = await response.json();
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new Refusal("the server cannot be reached", 0);
  }
  if (!response.ok) throw new Refusal(reply.error, response.status);
  return reply;
}

/**
 * Names a line of play for the server.
 * @param {Variant} variant
 * @param {Ply[]} plies
 * @returns {Moves}
 */
export function movesOf(variant, plies) {
  return { variant: variant.name, fen: plies[0].fen, moves: plies.slice(1).map((ply) => ply.uci ?? "") };
}
