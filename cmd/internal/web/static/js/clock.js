// Counts down the time that the server reports. Only the server ends a game.

import { byId, setText } from "./dom.js";

/** @import { Color } from "./api.js" */

const lowTime = 15_000;

export class Clock {
  #timer = 0;

  /**
   * @param {number} moveTime milliseconds allowed for a move
   * @param {Color | undefined} mover undefined stops both clocks
   * @param {number} timeLeft the mover's milliseconds
   */
  set(moveTime, mover, timeLeft) {
    clearInterval(this.#timer);
    const deadline = performance.now() + timeLeft;
    const draw = () => {
      for (const color of ["white", "black"]) {
        const left = color === mover ? Math.max(0, deadline - performance.now()) : moveTime;
        const seconds = Math.ceil(left / 1000);
        const clock = byId(`${color}-clock`);
        clock.hidden = false;
        clock.classList.toggle("running", color === mover);
        clock.classList.toggle("low", color === mover && left < lowTime);
        setText(clock.id, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
      }
    };
    draw();
    if (mover && timeLeft > 0) this.#timer = setInterval(draw, 200);
  }
}
