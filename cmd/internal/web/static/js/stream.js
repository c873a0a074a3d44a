// Replies that come a line of JSON at a time.

import { Refusal } from "./api.js";

/** The server sends at least a blank line every five seconds. */
const longestSilence = 20_000;

/**
 * Posts a request, and yields each message of the reply.
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<any>}
 */
export async function* listen(path, body, signal) {
  const silent = new AbortController();
  /** @type {<T>(step: Promise<T>) => Promise<T>} */
  const soon = async (step) => {
    const timer = setTimeout(() => silent.abort(), longestSilence);
    try {
      return await step;
    } catch (error) {
      throw signal.aborted ? error : new Refusal("the server cannot be reached", 0);
    } finally {
      clearTimeout(timer);
    }
  };
  const headers = { "Content-Type": "application/json" };
  const response = await soon(fetch(`/api/${path}`, { method: "POST", body: JSON.stringify(body), headers, signal: AbortSignal.any([signal, silent.signal]) }));
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await soon(reader.read())).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const message of lines.filter(Boolean).map((line) => JSON.parse(line))) {
      signal.throwIfAborted();
      if (message.error) throw new Refusal(message.error, response.status);
      yield message;
    }
  }
}
