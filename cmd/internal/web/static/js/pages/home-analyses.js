// Lists the analyses that this browser keeps.

import { deleteAnalysis, exportAnalysis, listAnalyses } from "../analysis/stored.js";
import { button, deleteButton, showList } from "./home-list.js";

export async function showAnalyses() {
  const rows = (await listAnalyses()).map(({ id, title, games, changed, link }) => {
    const count = games === 1 ? "one game" : `${games.toLocaleString("en")} games`;
    const erase = deleteButton(`${title}: ${count}, with all your lines and comments.`, async () => {
      await deleteAnalysis(id);
      await showAnalyses();
    });
    return { link, title, facts: [games > 1 && count], changed, actions: [button("Export", () => exportAnalysis(id)), erase] };
  });
  showList("analyses", rows);
}
