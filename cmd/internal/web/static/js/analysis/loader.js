// The dialog that takes a file, pasted PGN or a FEN.

import { explain, onClick, onSubmit, setText, typed } from "../dom.js";
import { Work } from "./work.js";

/**
 * @param {(work: Work) => Promise<void>} adopt
 * @param {(fen: string) => Promise<Work>} fromFEN
 */
export function bindLoader(adopt, fromFEN) {
  const dialog = typed("loader", HTMLDialogElement);
  const picker = typed("file", HTMLInputElement);

  /** @param {() => Promise<Work>} read */
  async function load(read) {
    try {
      setText("load-error", "");
      await adopt(await read());
      dialog.close();
    } catch (error) {
      setText("load-error", explain(error));
    }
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
  onClick("load", () => dialog.showModal());
  onClick("load-cancel", () => dialog.close());
}
