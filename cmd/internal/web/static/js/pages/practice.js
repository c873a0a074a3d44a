// The Practise page: chooses the next card, and loads and saves the deck.

import { ask } from "../api.js";
import { Drill } from "../coach/drill.js";
import { forget, keepCards, keptCards, keyOf } from "../coach/store.js";
import { count, saveJSON } from "../coach/words.js";
import { attempt, giveUp, oneAtATime, onClick, reveal, setText, typed } from "../dom.js";

/** @import { Card } from "../coach/store.js" */

const query = new URLSearchParams(location.search);
const picker = typed("file", HTMLInputElement);
/** The only game to ask about, if there is one. */
let variant = query.get("variant") ?? "";
/** @type {Set<string>} keys of cards to leave for another time */
const skipped = new Set();
/** @type {string[]} keys of cards to ask first, due or not */
let wanted = query.getAll("puzzle");
const drill = new Drill(async (card) => {
  await keepCards([card]);
  drawCounts(await deck());
});

const deck = async () => (await keptCards()).filter((card) => !variant || card.variant === variant);

/** @param {Card[]} cards */
const byDue = (cards) => cards.toSorted((a, b) => Date.parse(a.due ?? "1970") - Date.parse(b.due ?? "1970"));

/**
 * Lists the cards to try now, in order: those that are due, the new ones, and last
 * the missed ones whose short rest is not over.
 * @param {Card[]} cards
 */
function waiting(cards) {
  const tried = byDue(cards.filter((card) => card.seen));
  const isDue = (/** @type {Card} */ { due }) => !due || Date.parse(due) <= Date.now();
  return [...tried.filter(isDue), ...cards.filter((card) => !card.seen), ...tried.filter((card) => !isDue(card) && card.level === 0)];
}

/** @param {Card[]} cards */
function drawCounts(cards) {
  const tried = cards.filter((card) => card.seen);
  const solved = tried.filter((card) => card.level > 0).length;
  setText("counts", `${count(cards.length, "puzzle")}: ${solved} solved, ${tried.length - solved} missed and ${cards.length - tried.length} new.`);
}

/** Asks the next card, which is never the one just asked. */
async function next() {
  const cards = await deck();
  drawCounts(cards);
  const current = drill.card && keyOf(drill.card);
  if (current && !drill.counted) skipped.add(current);
  const byKey = new Map(cards.map((card) => [keyOf(card), card]));
  const card = wanted.map((key) => byKey.get(key)).find(Boolean) ?? waiting(cards).find((each) => keyOf(each) !== current && !skipped.has(keyOf(each)));
  if (card) {
    await drill.pose(card);
    wanted = wanted.filter((key) => key !== keyOf(card));
  } else if (drill.card && cards.length) {
    drill.rest(restWords(cards));
  } else if (cards.length) {
    // The page has a board even when nothing is due.
    await drill.pose(byDue(cards)[0]);
    drill.rest(restWords(cards));
  } else {
    await addStarters();
  }
  history.replaceState(null, "", variant ? `?variant=${encodeURIComponent(variant)}` : location.pathname);
}

/** @param {Card[]} cards */
function restWords(cards) {
  const left = waiting(cards).length;
  if (left) return `That is all for now. ${count(left, "puzzle")} will come back.`;
  const when = new Date(byDue(cards)[0].due ?? 0).toLocaleString("en", { weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit" });
  return `All done. The next puzzle is due on ${when}.`;
}

/** @param {Card[]} cards */
async function add(cards) {
  await keepCards(cards);
  if (cards.some((card) => card.variant !== variant)) variant = "";
  skipped.clear();
  drill.card = undefined;
  await next();
}

async function addStarters() {
  const name = variant || drill.card?.variant || "";
  const { cards } = await ask(`practice/starters?variant=${encodeURIComponent(name)}`);
  variant &&= cards[0].variant;
  reveal({ "starter-note": true });
  await add(cards);
}

picker.addEventListener("change", () =>
  attempt(async () => {
    const file = picker.files?.[0];
    picker.value = "";
    if (!file) return;
    const { cards } = await ask("practice/file", { body: file }).catch((error) => {
      throw new Error(`cannot import ${file.name}: ${error.message}`);
    });
    if (!cards.length) throw new Error(`${file.name} has no puzzles`);
    reveal({ "starter-note": false });
    await add(cards);
  }),
);
onClick("import", () => picker.click());
onClick("export", async () => saveJSON({ format: "halftwist-practice", version: 1, cards: await keptCards() }, "halftwist-practice.json"));
onClick("starters", addStarters);
onClick("next-puzzle", oneAtATime(next));
onClick("again", async () => {
  const cards = await deck();
  wanted = (waiting(cards).length ? waiting(cards) : byDue(cards)).map(keyOf);
  skipped.clear();
  await next();
});
onClick("drop", async () => {
  if (!drill.card || !confirm("Remove this puzzle, and your progress at it?")) return;
  await forget("cards", [keyOf(drill.card)]);
  await next();
});
next().catch(giveUp);
