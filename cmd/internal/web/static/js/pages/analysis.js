// The Analyse page: finds the work to show, and keeps it in step with other tabs.

import { showFile, showGame, sideOf } from "../analysis/about.js";
import { Desk } from "../analysis/desk.js";
import { bindLoader } from "../analysis/loader.js";
import { workOfRoom } from "../analysis/room.js";
import { news } from "../analysis/shelf.js";
import { Work } from "../analysis/work.js";
import { attempt, giveUp, notify, onClick, onSubmit, typed } from "../dom.js";
import { recall, remember } from "../memory.js";

/** @import { Draft } from "../analysis/draft.js" */

/** @typedef {{index: number, path: number[]}} Place a game of a file, and the way to a move in it */

const chooser = typed("games", HTMLSelectElement);
const encodings = typed("encoding", HTMLSelectElement);
const fenBox = typed("fen", HTMLInputElement);

/** @type {Desk} */
let desk;
/** @type {Work} */
let work;
let chosen = 0;
/** The encoding that the page is drawn in. */
let drawnIn = "";
/** Counts the games asked for, so that a late answer cannot replace a newer one. */
let asked = 0;

/**
 * Shows one game of a file.
 * @param {Work} next
 * @param {Place} place
 * @returns {Promise<Draft | undefined>} nothing if another was asked for meanwhile
 */
async function open(next, { index, path }) {
  const ticket = ++asked;
  const draft = await next.game(index);
  if (ticket !== asked) return undefined;
  if (next !== work) showFile(next);
  [work, chosen, drawnIn] = [next, index, next.encoding];
  next.onchange = (changed) => next === work && changed.index === chosen && desk.update(changed);
  desk ??= new Desk(next, draft, {
    changed: (changed) => {
      showGame(work, changed);
      if (changed.revision) showAddress();
    },
    moved: (path) => work.id && remember("sessionStorage", `place.${work.id}`, { index: chosen, path }),
  });
  desk.open(next, draft, path, sideOf(next, draft));
  return draft;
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
  await next.keep();
  history.pushState(null, "");
  showAddress();
}

/** @param {string} fen */
const fromFEN = (fen) => Work.begin(desk.variant.name === "chess" ? "" : desk.variant.name, fen);

/** Shows what the address names. A bare one means this tab's last work. */
async function start() {
  const query = new URLSearchParams(location.search);
  const room = query.get("room");
  // Version 1.0 stored one game, under this address.
  const loaded = query.has("loaded") && recall("sessionStorage", "game")?.pgn;
  if (room || loaded) {
    const next = await (room ? workOfRoom(room, query.get("side")) : Work.read(new Blob([loaded])));
    await next.keep();
    const draft = await open(next, { index: next.file.games.length - 1, path: [] });
    showAddress();
    if (query.has("review") && !draft?.report) attempt(() => desk.review());
    return;
  }
  const id = query.get("work") ?? (location.search ? null : recall("sessionStorage", "work"));
  const kept = id ? await Work.recall(id) : undefined;
  const next = kept ?? (await Work.begin(query.get("variant") ?? "", query.get("fen") ?? ""));
  await open(next, placeIn(next));
  showAddress();
  if (!kept && query.has("work")) notify("That analysis is not stored in this browser. To share one, save its PGN.");
}

async function redraw() {
  if (work.encoding === drawnIn) return;
  showFile(work);
  await open(work, placeIn(work));
}

async function catchUp() {
  await work?.catchUp();
  if (work) await redraw();
}

bindLoader(adopt, fromFEN);
chooser.addEventListener("change", () =>
  attempt(() =>
    open(work, { index: chooser.selectedIndex, path: [] }).catch((error) => {
      chooser.selectedIndex = chosen;
      throw error;
    }),
  ),
);
encodings.addEventListener("change", () => attempt(() => work.set({ encoding: encodings.value }).then(redraw)));
onSubmit("fen-form", async () => adopt(await fromFEN(fenBox.value)));
fenBox.addEventListener("focus", () => fenBox.select());
fenBox.addEventListener("input", (event) => {
  if (event instanceof InputEvent && event.inputType === "insertFromPaste") typed("fen-form", HTMLFormElement).requestSubmit();
});
onClick("save", () => work.download());
news.addEventListener("message", ({ data }) => data === work?.id && catchUp());
// A tab that was asleep has heard no news.
for (const name of ["focus", "pageshow", "visibilitychange"]) window.addEventListener(name, catchUp);
window.addEventListener("popstate", () => attempt(start));
// The page is drawn late, so a scroll that was restored would move it under a finger.
history.scrollRestoration = "manual";
start().catch(giveUp);
