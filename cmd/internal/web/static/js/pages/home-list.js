// The rows of the home page's lists, and the question before one is deleted.

import { attempt, byId, html, reveal, setText, typed } from "../dom.js";

/**
 * @typedef {object} Row
 * @property {string} link
 * @property {string} title
 * @property {(string | undefined | false)[]} facts
 * @property {number} changed in milliseconds, or 0 if unknown
 * @property {HTMLElement[]} actions
 */

/**
 * Fills a list, whose section is shown only if there is something in it.
 * @param {string} id the section's
 * @param {Row[]} rows
 */
export function showList(id, rows) {
  const items = rows.toSorted((a, b) => b.changed - a.changed).map(({ link, title, facts, changed, actions }) => {
    const when = new Date(changed);
    const date = changed ? html("time", { datetime: when.toISOString() }, when.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })) : "";
    return html("li", {}, html("a", { href: link, class: "open" }, title, html("small", {}, facts.filter(Boolean).join(", ")), html("small", {}, date)), html("div", {}, ...actions));
  });
  byId(id).querySelector("ul")?.replaceChildren(...items);
  reveal({ [id]: items.length });
}

/**
 * @param {string} label
 * @param {() => unknown} action
 */
export function button(label, action) {
  const element = html("button", { type: "button", class: `button ${label.toLowerCase()}` }, label);
  // By the second half of a double click, the next row's button may have moved up.
  element.addEventListener("click", (event) => event.detail < 2 && attempt(action));
  return element;
}

/**
 * Returns a Delete button that asks first.
 * @param {string} what
 * @param {() => unknown} action
 */
export function deleteButton(what, action) {
  return button("Delete", () => {
    setText("delete-what", what);
    byId("delete-now").onclick = () => attempt(action);
    typed("confirm-delete", HTMLDialogElement).showModal();
  });
}
