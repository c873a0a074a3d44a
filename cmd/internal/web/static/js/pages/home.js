// Starts a game, and lists this browser's games and analyses.

import { ask } from "../api.js";
import { onAnalysesChanged } from "../analysis/stored.js";
import { Geometry } from "../board/geometry.js";
import { Strip } from "../board/strip.js";
import { attempt, onClick, onSubmit, oneAtATime, typed } from "../dom.js";
import { keepTicket, recall, remember } from "../memory.js";
import { insist } from "../retry.js";
import { showAnalyses } from "./home-analyses.js";
import { listGames } from "./home-games.js";

/** @import { Line } from "../api.js" */
/** @import { Ticket } from "../room-api.js" */

const form = typed("setup", HTMLFormElement);

/**
 * Reads the form. A row of tiles may end in "other", which stands for a field.
 * @returns {Record<string, string>}
 */
function choices() {
  const other = (/** @type {string} */ name) => /** @type {HTMLInputElement | null} */ (form.elements.namedItem(`${name}-other`))?.value;
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, (value === "other" ? other(name) : undefined) ?? String(value)]));
}

/** @param {Record<string, string>} values */
function fillForm(values) {
  for (const [name, value] of Object.entries(values)) {
    const [field, other] = [name, `${name}-other`].map((each) => form.elements.namedItem(each));
    if (!(field instanceof RadioNodeList || field instanceof HTMLInputElement || field instanceof HTMLSelectElement)) continue;
    field.value = value;
    if (field.value !== value && /^\d/.test(value) && other instanceof HTMLInputElement) [field.value, other.value] = ["other", value];
  }
}

/** Shows the questions that go with the kind of game. */
function adaptForm() {
  const { kind, variant, fen } = choices();
  for (const list of form.querySelectorAll("select")) {
    for (const option of list.options) option.disabled = option.dataset.variants?.split(" ").includes(variant) === false;
    if (list.selectedOptions[0]?.disabled ?? true) list.value = "";
  }
  const chosen = choices();
  for (const part of form.querySelectorAll("[data-kinds]")) {
    // An outside engine has no level.
    part.toggleAttribute("hidden", !part.getAttribute("data-kinds")?.split(" ").includes(kind) || Boolean(chosen[part.getAttribute("data-unless") ?? ""]));
  }
  for (const field of form.querySelectorAll("[name$='-other']")) {
    const needed = field.closest("fieldset:not([hidden])")?.querySelector("[value=other]:checked");
    field.toggleAttribute("disabled", !needed); // or a value out of sight could keep the form from being sent
    field.parentElement?.toggleAttribute("hidden", !needed);
  }
  typed("edit", HTMLAnchorElement).href = `/editor?${new URLSearchParams(fen ? { variant, fen } : { variant })}`;
}

/** @param {object} request */
async function open(request) {
  await insist("rooms?ids="); // finds a live connection, for a request that cannot be repeated
  /** @type {Ticket} */
  const ticket = await ask("rooms", { body: request, patience: 10_000 });
  keepTicket(ticket);
  location.assign(`/room/${ticket.id}`);
  await new Promise((resolve) => setTimeout(resolve, 2000)); // a second click while the room loads must not open another
}

async function drawStrip() {
  /** @type {Line} */
  const { variant } = await insist("line", { body: { variant: "mobius" } });
  const geometry = new Geometry(variant);
  new Strip(typed("strip", HTMLCanvasElement), geometry).show(geometry.readPieces(variant.startFEN));
}

const query = Object.fromEntries(new URLSearchParams(location.search));
fillForm({ ...recall("localStorage", "setup"), name: recall("localStorage", "name") ?? "", ...query });
typed("from-position", HTMLDetailsElement).open = Boolean(query.fen);
adaptForm();
form.addEventListener("input", adaptForm);

onSubmit("setup", oneAtATime(() => {
  const { kind, variant, engine, blackEngine, level, blackLevel, color, clock, name, fen } = choices();
  remember("localStorage", "setup", { kind, variant, engine, blackEngine, level, blackLevel, color, clock });
  remember("localStorage", "name", name);
  return open({ kind, variant, engine, blackEngine, level, blackLevel, color, clock: kind === "watch" ? "" : clock, name, fen });
}));
for (const practice of ["queen", "rook"]) onClick(`practise-${practice}`, oneAtATime(() => open({ kind: "engine", practice })));
attempt(drawStrip);
window.addEventListener("pageshow", () => attempt(() => Promise.all([listGames(), showAnalyses()])));
onAnalysesChanged(() => attempt(showAnalyses));
