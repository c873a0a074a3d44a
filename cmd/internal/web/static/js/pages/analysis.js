// The Analyse page: finds the work to show, and loads and saves its file.

import { Desk } from "../analysis/desk.js";
import { Work } from "../analysis/work.js";
import { attempt, byId, explain, giveUp, html, notify, onClick, onSubmit, reveal, setText, typed } from "../dom.js";
import { recall, remember } from "../memory.js";

/** @typedef {{index: number, path: number[]}} Place a game of a file, and the way to a move in it */

const chooser = typed("games", HTMLSelectElement);
const loader = typed("loader", HTMLDialogElement);
const picker = typed("file", HTMLInputElement);
const fenBox = typed("fen", HTMLInputElement);
const lines = typed("lines", HTMLSelectElement);

/** @type {Desk} */
let desk;
/** @type {Work} */
let work;
let chosen = 0;
/** Counts the games asked for, so that a late answer cannot replace a newer one. */
let asked = 0;

/**
 * Shows one game of a file.
 * @param {Work} next
 * @param {Place} place
 * @returns {Promise<boolean>} false if another was asked for meanwhile
 */
async function open(next, { index, path }) {
  const ticket = ++asked;
  const draft = await next.game(index);
  if (ticket !== asked) return false;
  const { games } = next.file;
  if (next !== work) {
    chooser.replaceChildren(...games.map(({ title, fault }, i) => html("option", fault ? { disabled: "" } : {}, `${i + 1}. ${title ?? fault}`)));
  }
  [work, chosen] = [next, index];
  chooser.selectedIndex = index;
  const faults = games.flatMap(({ fault }) => fault ?? []);
  const faulty = faults.length > 1 ? `${faults.length} faulty games cannot be shown, but are saved as they came. The first:` : "A faulty game cannot be shown, but is saved as it came:";
  const problems = [...faults.slice(0, 1).map((fault) => `${faulty} ${fault}`), ...draft.tree.notes.slice(0, 1)];
  setText("skipped", problems.map(explain).join(" "));
  setText("caption", games[index].title ?? "");
  reveal({ games: games.length > 1, caption: games.length === 1, skipped: problems.length });
  desk ??= new Desk(draft, {
    changed: (changed) => {
      work.change(changed);
      showAddress();
    },
    moved: (path) => work.id && remember("sessionStorage", `place.${work.id}`, { index: chosen, path }),
  });
  desk.open(draft, path);
  return true;
}

function showAddress() {
  if (!work.id) return;
  remember("sessionStorage", "work", work.id);
  if (location.search !== `?work=${work.id}`) history.replaceState(null, "", `/analysis?work=${work.id}`);
}

/**
 * @param {Work} next
 * @returns {Place}
 */
const placeIn = (next) => recall("sessionStorage", `place.${next.id}`) ?? { index: next.file.games.findIndex((game) => !game.fault), path: [] };

/**
 * Shows new work. Back returns to the old.
 * @param {Work} next
 */
async function adopt(next) {
  if (!(await open(next, placeIn(next)))) return;
  history.pushState(null, "");
  next.keep();
  showAddress();
}

/** @param {string} fen */
const fromFEN = (fen) => Work.begin(desk.variant.name === "chess" ? "" : desk.variant.name, fen);

/** @param {() => Promise<Work>} read */
async function load(read) {
  try {
    setText("load-error", "");
    await adopt(await read());
    loader.close();
  } catch (error) {
    setText("load-error", explain(error));
  }
}

async function save() {
  const href = URL.createObjectURL(await work.pgn());
  html("a", { href, download: work.file.name || `halftwist-${desk.variant.name}.pgn` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} room */
async function fromRoom(room) {
  const response = await fetch(`/api/rooms/${encodeURIComponent(room)}/pgn`);
  if (!response.ok) throw new Error((await response.json()).error);
  return Work.read(await response.blob(), `halftwist-${room}.pgn`);
}

/** Shows what the address names. A bare one means this tab's last work. */
async function start() {
  const query = new URLSearchParams(location.search);
  const room = query.get("room");
  // Version 1.0 kept one game, under this address.
  const loaded = query.has("loaded") && recall("sessionStorage", "game")?.pgn;
  if (room || loaded) {
    const next = await (room ? fromRoom(room) : Work.read(new Blob([loaded])));
    next.keep();
    await open(next, { index: next.file.games.length - 1, path: [] });
    showAddress();
    if (query.has("review")) attempt(() => desk.review());
    return;
  }
  const id = query.get("work") ?? (location.search ? null : recall("sessionStorage", "work"));
  const kept = id ? await Work.recall(id) : undefined;
  const next = kept ?? (await Work.begin(query.get("variant") ?? "", query.get("fen") ?? ""));
  await open(next, placeIn(next));
  showAddress();
  if (!kept && query.has("work")) notify("That analysis is not stored in this browser. To share one, save its PGN.");
}

picker.addEventListener("change", async () => {
  const file = picker.files?.[0];
  if (file) await load(() => Work.read(file, file.name));
  picker.value = "";
});
onSubmit("paste", () => {
  const text = typed("pgn", HTMLTextAreaElement).value.trim();
  return load(() => (/^\w+(\/\w+){7}.*$/.test(text) ? fromFEN(text) : Work.read(new Blob([text]))));
});
chooser.addEventListener("change", () =>
  attempt(() =>
    open(work, { index: chooser.selectedIndex, path: [] }).catch((error) => {
      chooser.selectedIndex = chosen;
      throw error;
    }),
  ),
);
onSubmit("fen-form", async () => adopt(await fromFEN(fenBox.value)));
fenBox.addEventListener("focus", () => fenBox.select());
fenBox.addEventListener("input", (event) => {
  if (event instanceof InputEvent && event.inputType === "insertFromPaste") typed("fen-form", HTMLFormElement).requestSubmit();
});
lines.value = recall("localStorage", "lines") ?? "1";
lines.addEventListener("change", () => remember("localStorage", "lines", lines.value));
byId("depth").after(lines);
onClick("load", () => loader.showModal());
onClick("load-cancel", () => loader.close());
onClick("save", save);
window.addEventListener("popstate", () => attempt(start));
start().catch(giveUp);
