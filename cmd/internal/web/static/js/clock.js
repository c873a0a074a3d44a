// Counts down the time that the server reports. Only the server ends a game.

import { byId, setText } from "./dom.js";

/** @import { Color } from "./api.js" */

const lowTime = 15_000;

export class Clock {
  #timer = 0;

  /**
   * @param {number[]} times White's and Black's milliseconds
   * @param {Color | undefined} running undefined stops both clocks
   */
  set(times, running) {
    clearInterval(this.#timer);
    const start = performance.now();
    const draw = () => {
      ["white", "black"].forEach((color, i) => {
        const left = Math.max(0, times[i] - (color === running ? performance.now() - start : 0));
        const seconds = Math.ceil(left / 1000);
        const clock = byId(`${color}-clock`);
        clock.hidden = false;
        clock.classList.toggle("running", color === running);
        clock.classList.toggle("low", left === 0 || (color === running && left < lowTime));
        setText(clock.id, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
      });
    };
    draw();
    if (running) this.#timer = setInterval(draw, 200);
  }
}
