// The boards of the Rules page, on which either side's moves can be tried.

import { Lesson, variantNamed } from "../board/lesson.js";
import { turnOf } from "../board/pieces.js";
import { attempt, capitalise, html } from "../dom.js";

/** @import { Variant } from "../api.js" */

/**
 * @param {HTMLElement} figure its data-pieces replaces the usual start
 * @param {Variant} variant
 */
function addBoard(figure, variant) {
  const [said, again] = [html("span", { role: "status" }), html("button", { type: "button", class: "button" }, "Reset")];
  const lesson = new Lesson(figure, variant, (ply, ending) => {
    said.textContent = [ply.san, ending || `${capitalise(turnOf(ply.fen))} to move.`].filter(Boolean).join(". ");
  });
  figure.append(html("p", { class: "outcome" }, said, again));
  const reset = () => attempt(() => lesson.setUp(figure.dataset.pieces));
  again.addEventListener("click", reset);
  reset();
}

attempt(async () => {
  const [chess, mobius] = await Promise.all(["chess", "mobius"].map(variantNamed));
  for (const figure of document.querySelectorAll("figure")) addBoard(figure, figure.closest("#chess") ? chess : mobius);
});
