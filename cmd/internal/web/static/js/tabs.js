// A browser allows a server only six connections, and a stream holds one. So the
// streams go to the few tabs that were used last.

import { randomText } from "./api.js";

const streamingTabs = 3;

export class Tabs {
  /** @type {Set<string>} the tabs used since this one */
  #newer = new Set();

  /** @param {() => void} changed is told when this tab gains or loses its stream */
  constructor(changed) {
    const channel = new BroadcastChannel("halftwist.tabs");
    const tab = randomText();
    /** @param {() => unknown} change */
    const recount = (change) => {
      const before = this.mayStream;
      change();
      if (this.mayStream !== before) changed();
    };
    const claim = () => {
      if (document.hidden) return;
      channel.postMessage({ tab, open: true });
      recount(() => this.#newer.clear());
    };
    channel.addEventListener("message", ({ data }) => recount(() => (data.open ? this.#newer.add(data.tab) : this.#newer.delete(data.tab))));
    for (const name of ["focus", "pointerdown", "visibilitychange"]) window.addEventListener(name, claim);
    window.addEventListener("pagehide", () => channel.postMessage({ tab, open: false }));
    channel.postMessage({ tab, open: true });
  }

  get mayStream() {
    return this.#newer.size < streamingTabs;
  }
}
