import { byId, element } from "./dom.js";
import { everythingStored, takeUp } from "./store.js";
import { say } from "./words.js";

/** Export and import of all that is saved, since browsers do not keep it for ever. */
export function listenToTransfers(onImport) {
  byId("export").addEventListener("click", () => {
    const text = JSON.stringify({ norigen: "progress", format: 1, items: everythingStored() });
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    element("a", "", { href, download: "norinori-progress.json" }).click();
  });
  byId("import").addEventListener("click", () => byId("import-file").click());
  byId("import-file").addEventListener("change", async ({ target }) => {
    let file = null;
    try {
      file = JSON.parse(await target.files[0].text());
    } catch {
      // It is refused below, like any other file that is not ours.
    }
    target.value = "";
    const ours = file?.norigen === "progress" && file.format === 1 && file.items instanceof Object;
    const count = ours ? takeUp(file.items) : 0;
    byId("transfer").textContent = say(ours ? "player.imported" : "player.not-progress", { count });
    if (ours) onImport();
  });
}
