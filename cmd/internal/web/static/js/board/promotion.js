// The buttons that choose what a pawn becomes.

import { capitalise, html } from "../dom.js";
import { drawPiece, kindName, pieceOf } from "./pieces.js";

/** @import { Color } from "../api.js" */

/**
 * @param {HTMLElement} root is filled and shown
 * @param {Color} side
 * @param {(kind: string) => void} choose
 */
export function offerPromotion(root, side, choose) {
  const buttons = [..."qrbn"].map((kind) => {
    const button = html("button", { type: "button", "data-kind": kind, "aria-label": `Promote to ${kindName(kind)}` }, drawPiece(pieceOf(side, kind)), capitalise(kindName(kind)));
    button.addEventListener("click", () => choose(kind));
    return button;
  });
  root.replaceChildren(...buttons);
  root.hidden = false;
  buttons[0].focus();
}
