// The ways in and out of the editor: links, pictures and the file.
import { element } from "../../web/static/common/dom.js";
import { byId, onClick, tell } from "./dom.js";
import { gridOf, sketchText, tidy } from "./drawing.js";
import { call } from "./server.js";

function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", "", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** An action whose outcome, or whose error, is said in the element of some id. */
const reporting =
  (id, action) =>
  async (...args) => {
    byId(id).textContent = "";
    byId(id).textContent = (await action(...args).catch((error) => error.message)) ?? "";
  };

function listenToSharing(editor) {
  const exported = async (as) => {
    const [title, author] = [byId("title").value, byId("author").value];
    const answer = as === "penpa" || byId("with-answer").checked;
    const drawing = gridOf(editor.drawing);
    return (await call("export", { drawing, as, title, author, answer })).text;
  };
  const copy = async (as) => {
    byId("link").value = "";
    byId("link").value = await exported(as);
    byId("link").select();
    return navigator.clipboard.writeText(byId("link").value).then(
      () => "Copied.",
      () => "Copy the link from the box.",
    );
  };
  const actions = {
    "copy-url": () => copy("url"),
    "copy-penpa": () => copy("penpa"),
    "get-svg": async () => download("norinori.svg", await exported("svg"), "image/svg+xml"),
    "get-png": async () => {
      const bytes = Uint8Array.from(atob(await exported("png")), (byte) => byte.charCodeAt(0));
      download("norinori.png", bytes, "image/png");
    },
  };
  for (const [id, action] of Object.entries(actions)) onClick(id, reporting("shared", action));
  for (const id of ["get-sketch", "rescue"]) {
    onClick(id, () => download("sketch.txt", sketchText(editor.drawing), "text/plain"));
  }
  onClick("share", () => {
    byId("link").value = "";
    const { verdict } = editor.findings.analysis ?? {};
    byId("shared").textContent = verdict === "unique" ? "" : "This is not yet a unique puzzle.";
    byId("sharing").showModal();
  });
}

function listenToLoading(editor) {
  async function load(text) {
    editor.change(tidy((await call("load", { text })).drawing));
    byId("loading").close();
    tell("Loaded. Undo brings back what was here.");
  }
  onClick("open", () => byId("loading").showModal());
  const loadTyped = reporting("unloaded", () => load(byId("pasted").value));
  onClick("load", loadTyped);
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (text.trim() && editor.hears(event)) load(text).catch((error) => tell(error.message));
  });
}

function listenToSaving(editor, file) {
  async function save(force) {
    const { draft } = editor;
    const drawing = gridOf(editor.drawing);
    try {
      draft.stamp = (await call("save", { drawing, stamp: draft.stamp, force })).stamp;
      draft.saved = drawing;
      draft.keep();
      editor.show();
      tell(`Saved to ${file}.`);
    } catch (error) {
      if (!error.cause?.ask) return tell(`Not saved: ${error.message}`);
      byId("question").textContent = error.message;
      byId("asking").showModal();
    }
  }
  byId("save").hidden = !file;
  onClick("save", () => (file ? save(false) : byId("share").click()));
  onClick("overwrite", () => save(true));
}

/** `file` is the name of the one that the editor was started on, if any. */
export function listenToFiles(editor, file) {
  listenToSharing(editor);
  listenToLoading(editor);
  listenToSaving(editor, file);
}
