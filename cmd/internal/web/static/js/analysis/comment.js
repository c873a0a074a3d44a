// What a comment holds besides words, and the boxes in which the words are edited.

import { randomText } from "../api.js";
import { typed } from "../dom.js";
import { decoded } from "./bytes.js";

/** @import { Move, Notes } from "./tree.js" */

/** A command, such as [%clk 0:03:00]. One that is still being typed is only text. */
const command = /\s*\[%(\w+)\s+([^[\]]*)\]/g;

/** The commands that programs record. The box leaves them out, and they survive any edit. */
const recorded = ["clk", "emt", "eval"];

/**
 * Returns a comment without the note that a match runner put at its start.
 * @param {string} comment
 * @param {string} [note]
 */
const afterNote = (comment, note) => (note && comment.startsWith(note) ? comment.slice(note.length).replace(/^,/, "") : comment);

/**
 * Returns a comment's words, to show. Lines that were only wrapped run on.
 * @param {string} comment
 * @param {string} [note]
 */
export const prose = (comment, note) => afterNote(comment, note).replace(command, "").trim().replace(/(?<=\S) *\n(?![\s*•-])/g, " ");

/**
 * Returns the words of notes that are still spelt as in their file.
 * @param {string} text
 */
export const unmarked = (text) => text.replace(/\{([^}]*)\}|(?:^%|;) ?(.*)/gm, "$1$2").trim();

/**
 * Returns the value of a command in a move's comment, or "".
 * @param {Move} move
 * @param {string} name
 */
export const commandIn = (move, name) => [...(move.comment ?? "").matchAll(command)].find((found) => found[1] === name)?.[2] ?? "";

/** The boxes of a move's comments. Those that few moves have are shown only for them. */
export class Comments {
  #boxes;

  /**
   * @param {(notes: Notes, burst: string) => void} edited burst names one spell of typing
   * @param {() => void} finished
   */
  constructor(edited, finished) {
    this.#boxes = /** @type {const} */ (["before", "comment", "after"]).map((field) => {
      const element = typed(field, HTMLTextAreaElement);
      let burst = "";
      element.addEventListener("focus", () => (burst = randomText()));
      element.addEventListener("change", finished);
      return { field, element, box: new CommentBox(element, (text) => edited({ [field]: text }, burst)) };
    });
  }

  /**
   * @param {Move} move
   * @param {string} encoding
   * @param {boolean} isNext whether another move was on view before
   */
  show(move, encoding, isNext) {
    for (const { field, element, box } of this.#boxes) {
      // A box that kept the focus would take the arrow keys.
      if (isNext) element.blur();
      element.hidden = field !== "comment" && !move[field] && document.activeElement !== element;
      box.show(move[field] ?? "", (field === "comment" && move.note) || "", encoding);
    }
  }
}

class CommentBox {
  /** The comment that the box stands for. */
  #comment = "";
  #encoding = "";
  /** What the box leaves out. It is set aside once, so that nothing typed can be taken for it. */
  #note = "";
  #commands = "";
  #box;

  /**
   * @param {HTMLTextAreaElement} box
   * @param {(comment: string) => void} edited
   */
  constructor(box, edited) {
    this.#box = box;
    box.addEventListener("input", () => {
      const words = box.value.trim();
      // An open bracket would run on into the commands, in any program that read it.
      const parts = /\[[^\]]*$/.test(words) ? [this.#commands, words] : [words, this.#commands];
      edited((this.#comment = [this.#note, parts.join(" ").trim()].filter(Boolean).join(", ")));
    });
    box.addEventListener("keydown", (event) => {
      if (event.isComposing || (event.key !== "Escape" && (event.key !== "Enter" || event.shiftKey))) return;
      event.preventDefault();
      box.blur();
    });
  }

  /**
   * @param {string} comment
   * @param {string} note
   * @param {string} encoding
   */
  show(comment, note, encoding) {
    if (comment === this.#comment && encoding === this.#encoding) return;
    [this.#comment, this.#encoding, this.#commands] = [comment, encoding, ""];
    this.#note = comment.startsWith(note) ? note : "";
    const words = afterNote(decoded(comment, encoding), note).replace(command, (whole, name) => {
      if (!recorded.includes(name)) return whole;
      this.#commands = `${this.#commands} ${whole.trim()}`.trim();
      return "";
    });
    this.#box.value = words.trim();
  }
}
