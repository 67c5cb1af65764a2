// The ways in and out of the editor: links, pictures and the file.
import { element } from "../../web/static/common/dom.js";
import { byId, onClick, tell } from "./dom.js";
import { gridOf, sketchText, tidy } from "./drawing.js";
import { CallError, call } from "./requests.js";

/** @type {(name: string, content: BlobPart, type: string) => void} */
function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", "", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Wraps an action so that its result or its error is shown in the element with this id.
 * @param {string} id
 * @param {() => Promise<string> | Promise<void>} action
 */
const reporting = (id, action) => async () => {
  byId(id).textContent = "";
  byId(id).textContent = (await action().catch((error) => error.message)) ?? "";
};

/** @param {Editor} editor */
function listenToSharing(editor) {
  /** @param {string} as */
  const exported = async (as) => {
    const [title, author] = [byId("title").value, byId("author").value];
    const answer = as === "penpa" || byId("with-answer").checked;
    const drawing = gridOf(editor.drawing);
    return (await call("export", { drawing, as, title, author, answer })).text;
  };
  /** @param {string} as */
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

/** @param {Editor} editor */
function listenToLoading(editor) {
  /** @param {string} text */
  async function load(text) {
    editor.change(tidy((await call("load", { text })).drawing));
    byId("loading").close();
    tell("Loaded. Undo brings back what was here.");
  }
  onClick("open", () => byId("loading").showModal());
  const loadTyped = reporting("unloaded", () => load(byId("pasted").value));
  onClick("load", loadTyped);
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.trim() && editor.hears(event)) load(text).catch((error) => tell(error.message));
  });
}

/** @type {(editor: Editor, file: string | null) => void} */
function listenToSaving(editor, file) {
  /** @param {boolean} force */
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
      const { message } = /** @type {Error} */ (error);
      if (!(error instanceof CallError && error.ask)) return tell(`Not saved: ${message}`);
      byId("question").textContent = message;
      byId("asking").showModal();
    }
  }
  byId("save").hidden = !file;
  onClick("save", () => (file ? save(false) : byId("share").click()));
  onClick("overwrite", () => save(true));
}

/**
 * `file` is the name of the file that the editor was started on, if any.
 * @type {(editor: Editor, file: string | null) => void}
 */
export function listenToFiles(editor, file) {
  listenToSharing(editor);
  listenToLoading(editor);
  listenToSaving(editor, file);
}
