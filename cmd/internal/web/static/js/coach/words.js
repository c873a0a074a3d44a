// Counts and names in words, and files to save.

import { readable } from "../analysis/bytes.js";
import { download } from "../dom.js";
import { recall } from "../memory.js";

/**
 * Returns text from a game's tags, in the encoding that the user has named for what is not UTF-8.
 * @param {string} text
 */
export const legible = (text) => readable(text, recall("localStorage", "names-encoding") ?? "");

/**
 * @param {number} n
 * @param {string} one
 * @param {string} [many]
 */
export const count = (n, one, many = `${one}s`) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;

/**
 * @param {object} content
 * @param {string} name
 */
export const saveJSON = (content, name) => download(new Blob([JSON.stringify(content, null, 1), "\n"], { type: "application/json" }), name);
