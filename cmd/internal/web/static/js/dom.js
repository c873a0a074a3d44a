// Small helpers for the page. Text only ever enters it as text nodes.

/**
 * Returns the element with an id, which the page must have.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typed(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => typed(id, HTMLElement);

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {...(Node | string)} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Sets text only if it differs, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Record<string, unknown>} shown whether each element, by id, is to be seen */
export function reveal(shown) {
  for (const [id, visible] of Object.entries(shown)) byId(id).hidden = !visible;
}

/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Writes an error as a sentence.
 * @param {unknown} error
 */
export function explain(error) {
  return capitalise(error instanceof Error ? error.message : String(error)).replace(/([^.?!])$/, "$1.");
}

/**
 * Shows a passing message, or clears it.
 * @param {string} text
 */
export function notify(text) {
  byId("notice").replaceChildren(...(text ? [html("p", {}, text)] : []));
}

/**
 * Runs an action, and shows why if it fails.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  notify("");
  try {
    await action();
  } catch (error) {
    notify(explain(error));
  }
}

/**
 * Returns an action that does nothing while it is still under way.
 * @param {() => Promise<unknown>} action
 */
export function oneAtATime(action) {
  /** @type {Promise<unknown> | undefined} */
  let running;
  return () => (running ??= action().finally(() => (running = undefined)));
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => attempt(action));
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(action);
  });
}

/**
 * Replaces the page with the reason why it cannot be shown.
 * @param {unknown} error
 * @param {...Node} ways other ways on
 */
export function giveUp(error, ...ways) {
  const home = html("a", { href: "/", class: "button primary" }, "Start a new game");
  byId("main").replaceWith(html("main", { id: "main", class: "card dead-end" }, html("p", { role: "alert" }, explain(error)), ...ways, home));
}

/**
 * Hands the browser a file to save.
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
