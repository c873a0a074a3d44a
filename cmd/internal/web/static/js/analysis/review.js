// A review under way, with its button and its progress bar.

import { keepDigest } from "../coach/store.js";
import { reveal, setText, typed } from "../dom.js";
import { listen } from "../stream.js";

/** @typedef {{tree: import("./tree.js").FlatTree, report: import("./graph.js").Report}} Reviewed */

export class Review {
  /** @type {AbortController | undefined} */
  #running;

  get running() {
    return Boolean(this.#running);
  }

  stop() {
    this.#running?.abort();
    this.#running = undefined;
    this.#show(0);
  }

  /**
   * @param {object} request
   * @returns {Promise<Reviewed | undefined>} nothing if it was stopped
   */
  async run(request) {
    const { signal } = (this.#running = new AbortController());
    this.#show(0);
    try {
      for await (const message of listen("study/review", request, signal)) {
        this.#show(message.progress);
        if (!message.tree) continue;
        keepDigest(message.digest);
        return message;
      }
      throw new Error("the review was cut short");
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      if (!signal.aborted) this.stop();
    }
  }

  /** @param {number} progress */
  #show(progress) {
    setText("review", this.running ? "Stop the review" : "Review the game");
    typed("progress", HTMLProgressElement).value = progress;
    reveal({ progress: this.running });
    for (const id of ["before", "comment", "after"]) typed(id, HTMLTextAreaElement).readOnly = this.running;
  }
}
