// The Report page: reviews games one by one, adds them up, and makes their puzzles.
// Whatever is done is kept, so that a file can be stopped and added again.

import { Work } from "../analysis/work.js";
import { ask, Refusal } from "../api.js";
import { drawCostliest, drawReport } from "../coach/sheet.js";
import { forget, keepCards, keepDigest, keptGames, keyOf } from "../coach/store.js";
import { count, legible, saveJSON } from "../coach/words.js";
import { attempt, byId, explain, html, notify, onClick, onSubmit, reveal, setText, typed } from "../dom.js";
import { recall, remember } from "../memory.js";
import { listen } from "../stream.js";

/** @import { Report } from "../coach/sheet.js" */
/** @import { Card, Digest, KeptGame } from "../coach/store.js" */

/** @typedef {{id: string, pgn: string}} Unreviewed */

const query = new URLSearchParams(location.search);
const chooser = typed("player", HTMLSelectElement);
const picker = typed("files", HTMLInputElement);
const encoding = typed("encoding", HTMLInputElement);
const progress = typed("progress", HTMLProgressElement);
/** The report is drawn again no more often than this, in milliseconds, while games come in. */
const redrawEvery = 4000;
const mostFaultsShown = 5;

/** @type {Map<string, KeptGame>} */
const games = new Map();
/** @type {Map<string, Unreviewed>} */
const queue = new Map();
let reviewed = 0;
/** @type {string} empty until one is chosen, when it is whoever has most games */
let player = query.get("player") ?? "";
/** @type {{report: Report, slipped: string[]} | undefined} slipped names the games with the player's mistakes */
let shown;
/** @type {string | undefined} the game that the Analyse page sent */
let linked;
let running = new AbortController();

/** @param {KeptGame} game */
const cardsOf = (game) => game.cards.find(([name]) => name === shown?.report.player)?.[1];

/** Lists the games with the player's mistakes, the linked one first. */
const slipped = () => (shown?.slipped ?? []).toSorted((a, b) => Number(b === linked) - Number(a === linked)).flatMap((id) => games.get(id) ?? []);

const cards = () => [...new Map(slipped().flatMap((game) => cardsOf(game) ?? []).map((card) => [keyOf(card), card])).values()];

/** Guesses whose report is wanted: a player of the linked game, if there is one. */
function likelyPlayer() {
  const everyone = [...games.values()].flatMap(({ digest }) => digest.sides);
  const sides = games.get(linked ?? "")?.digest.sides;
  const named = sides?.[["white", "black"].indexOf(query.get("side") ?? "")];
  /** @type {Map<string, number>} */
  const played = new Map();
  for (const { name } of everyone) played.set(name, (played.get(name) ?? 0) + 1);
  const last = recall("localStorage", "player");
  /** @type {(side: Digest["sides"][0]) => number} */
  const likelihood = ({ name, slips }) => (name === last ? Infinity : (played.get(name) ?? 0) + (slips?.length ?? 0) / 1000);
  return (named ?? (sides ?? everyone).reduce((best, side) => (likelihood(side) > likelihood(best) ? side : best))).name;
}

/** @param {AbortSignal} signal */
async function addUp(signal) {
  const digests = [...games.values()].map(({ digest }) => digest);
  try {
    shown = digests.length ? await ask("report", { body: { player: player || likelyPlayer(), games: digests }, signal }) : undefined;
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== 404 || !player) throw error;
    if (queue.size) return; // the player's games may be yet to come
    notify(legible(explain(error)));
    player = "";
    return addUp(signal);
  }
  if (shown) drawReport(shown.report);
  reveal({ sheet: shown, welcome: !shown, keeping: shown });
  setText("kept", `This browser keeps the figures of ${count(games.size, "game")}.`);
  drawPuzzles();
}

function drawPuzzles() {
  const made = cards();
  const finished = slipped().every(cardsOf);
  setText("practise", `Practise ${count(made.length, "mistake")}`);
  reveal({ practise: made.length, "no-puzzles": finished && !made.length });
  drawCostliest(shown?.report.costliest ?? [], made, (card) => attempt(() => practise(card)));
}

/** @param {Card} [first] */
async function practise(first) {
  const made = cards();
  await keepCards(made);
  remember("localStorage", "player", shown?.report.player);
  location.assign(`/practice?${new URLSearchParams({ ...(first && { puzzle: keyOf(first) }) })}`);
}

/**
 * @param {string} text
 * @param {number} done from 0 to 1
 */
function tell(text, done) {
  setText("doing", text);
  progress.value = done;
}

/** @param {string[]} faults */
function tellFaults(faults) {
  const more = faults.length > mostFaultsShown ? [`${count(faults.length - mostFaultsShown, "more game")} left out.`] : [];
  byId("faults").append(...[...faults.slice(0, mostFaultsShown), ...more].map((fault) => html("li", {}, fault)));
}

/** @param {AbortSignal} signal */
async function reviewQueue(signal) {
  let drawn = 0;
  for (const { id, pgn } of queue.values()) {
    const total = reviewed + queue.size;
    const path = typed("quick", HTMLInputElement).checked ? "report/game?quick" : "report/game";
    tell(`Reviewing game ${reviewed + 1} of ${total}`, reviewed / total);
    /** @type {Digest | undefined} */
    let digest;
    try {
      for await (const message of listen(path, { pgn }, signal)) {
        progress.value = (reviewed + message.progress) / total;
        digest = message.digest;
      }
      if (!digest) throw new Refusal("the review was cut short", 0);
      games.set(digest.id, { id: digest.id, digest, cards: [] });
      await keepDigest(digest);
    } catch (error) {
      // A game that is refused for itself, as for its length, must not hold up the rest.
      if (!(error instanceof Refusal) || error.status < 400 || error.status >= 500) throw error;
      tellFaults([`Game ${reviewed + 1} is left out: ${error.message}`]);
    }
    queue.delete(id);
    reviewed++;
    if (!queue.size || Date.now() > drawn + redrawEvery) {
      await addUp(signal);
      drawn = Date.now();
    }
  }
  reviewed = 0;
}

/** @param {AbortSignal} signal */
async function makePuzzles(signal) {
  const name = shown?.report.player ?? "";
  const todo = slipped().filter((game) => !cardsOf(game));
  for (const [i, game] of todo.entries()) {
    tell(`Making puzzles from game ${i + 1} of ${todo.length}`, i / todo.length);
    for await (const message of listen("report/puzzles", { player: name, game: game.digest }, signal)) {
      game.cards.push([name, message.cards]);
      await keepDigest(game.digest, game.cards);
    }
    signal.throwIfAborted();
    if (!cardsOf(game)) throw new Error("making puzzles was cut short");
    drawPuzzles();
  }
}

/** Does all that is left to do, in place of any run under way. */
async function run() {
  running.abort();
  const { signal } = (running = new AbortController());
  tell("Adding up", 0);
  reveal({ work: true, stop: true, resume: false });
  try {
    await addUp(signal);
    await reviewQueue(signal);
    await makePuzzles(signal);
    reveal({ work: false });
  } catch (error) {
    if (running.signal !== signal) return;
    setText("doing", `${signal.aborted ? "Stopped." : explain(error)} What was done is kept.`);
    reveal({ stop: false, resume: true });
  }
}

/**
 * Queues the games of a file that have not been reviewed, and returns all their ids.
 * @param {Blob} text
 * @param {string} name
 */
async function enqueue(text, name) {
  /** @type {(Unreviewed & {fault?: string})[]} */
  const listed = (await ask("report/file", { body: text })).games;
  tellFaults(listed.flatMap(({ fault }) => (fault ? `Left out of ${name}: ${fault}` : [])));
  if (!listed.length) throw new Error("it has no game with a move");
  const sound = listed.filter(({ fault }) => !fault);
  for (const game of sound) if (!games.has(game.id)) queue.set(game.id, game);
  return sound.map(({ id }) => id);
}

/** @param {{text: Blob, name: string}[]} sources */
async function add(sources) {
  byId("faults").replaceChildren();
  const known = games.size + queue.size;
  for (const { text, name } of sources) await enqueue(text, name).catch((error) => tellFaults([`Cannot add ${name}: ${error.message}`]));
  if (games.size + queue.size === known && !byId("faults").hasChildNodes()) tellFaults(["Those games are in the report already."]);
  await run();
}

/** @param {string} id of work on the Analyse page */
async function addWork(id) {
  const work = await Work.recall(id);
  if (!work) throw new Error("that analysis is not stored in this browser: add its PGN instead");
  const all = work.file.games.length;
  const index = Number(query.get("game"));
  [linked] = await enqueue(await work.pgn(index >= 0 && index < all ? index : 0), "the analysis");
  setText("whole-file", `Add all ${all.toLocaleString("en")} games of that file`);
  reveal({ "whole-file": all > 1 });
  onClick("whole-file", async () => {
    reveal({ "whole-file": false });
    await add([{ text: await work.pgn(), name: "the analysis" }]);
  });
}

async function start() {
  for (const game of await keptGames()) games.set(game.id, game);
  const work = query.get("work");
  if (work) await attempt(() => addWork(work));
  await run();
}

picker.addEventListener("change", () => {
  const sources = [...(picker.files ?? [])].map((file) => ({ text: file, name: file.name }));
  picker.value = "";
  attempt(() => add(sources));
});
onClick("choose", () => picker.click());
onSubmit("paste", async () => {
  const box = typed("pgn", HTMLTextAreaElement);
  byId("pasting").removeAttribute("open");
  await add([{ text: new Blob([box.value]), name: "the pasted text" }]);
});
chooser.addEventListener("change", () => {
  remember("localStorage", "player", (player = chooser.value));
  query.set("player", player);
  history.replaceState(null, "", `?${query}`);
  run();
});
encoding.value = recall("localStorage", "names-encoding") ?? "";
encoding.addEventListener("change", () =>
  attempt(() => {
    const name = encoding.value.trim();
    try {
      if (name) new TextDecoder(name);
    } catch {
      throw new Error(`there is no encoding "${name}": try windows-1250, windows-1251 or shift_jis`);
    }
    remember("localStorage", "names-encoding", name);
    if (shown) drawReport(shown.report);
    drawPuzzles();
  }),
);
onClick("stop", () => running.abort());
onClick("resume", run);
onClick("practise", () => practise());
onClick("save", () => shown && saveJSON(shown.report, "halftwist-habits.json"));
onClick("forget", () => typed("confirm-forget", HTMLDialogElement).showModal());
onClick("forget-now", async () => {
  running.abort();
  await forget("games", [...games.keys()]);
  location.replace("/report");
});
start();
