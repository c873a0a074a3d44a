// Text that is not UTF-8. The server sends each such byte as a private character,
// and they are stored and saved as they came. An encoding only changes how they are shown.

/** The byte 0x80 is the character U+10FF80, and so on. */
const firstEscape = 0x10ff00;
const escape = /[\u{10ff80}-\u{10ffff}]/u;

/** @param {string} text */
export const hasBytes = (text) => escape.test(text);

/**
 * Returns the bytes that a text stands for.
 * @param {string} text
 */
export function bytesOf(text) {
  const encoder = new TextEncoder();
  if (!hasBytes(text)) return encoder.encode(text);
  return Uint8Array.from([...text].flatMap((letter) => (hasBytes(letter) ? (letter.codePointAt(0) ?? 0) - firstEscape : [...encoder.encode(letter)])));
}

/**
 * Returns text to edit. With no encoding, its bytes stay as they are.
 * @param {string} text
 * @param {string} encoding
 */
export const decoded = (text, encoding) => (encoding && hasBytes(text) ? new TextDecoder(encoding).decode(bytesOf(text)) : text);

/**
 * Returns text to show.
 * @param {string} text
 * @param {string} encoding
 */
export const readable = (text, encoding) => decoded(text, encoding).replace(new RegExp(escape, "gu"), "\ufffd");
