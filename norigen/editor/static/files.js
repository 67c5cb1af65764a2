// The ways in and out of the editor: links, pictures and the file.
import { element } from "../../web/static/common/dom.js";
import { byId, onClick, tell } from "./dom.js";
import { gridOf, sketchRows, sketchText, tidy } from "./drawing.js";
import { CallError, call } from "./requests.js";

const OFFERS = { add: "Add it as a new puzzle", beside: "Save it as a new file" };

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

/**
 * Fill the list of puzzles, and put the open one's number in the address, for a reload.
 * @param {{number: number, count: number, listed: number}} position
 */
function showPosition({ number, count, listed }) {
  const options = Array.from({ length: Math.max(number, listed) }, (_, at) => {
    const label = at < count ? `${at + 1} of ${count}` : `New drawing ${at + 1 - count}`;
    return element("option", label, { value: at + 1 });
  });
  byId("puzzles").replaceChildren(...options);
  byId("puzzles").value = String(number);
  byId("puzzles").hidden = !count && options.length === 1;
  byId("add").hidden = !count;
  history.replaceState(null, "", addressOf(number));
}

/** @param {number} number */
function addressOf(number) {
  const address = new URL(location.href);
  address.searchParams.set("n", String(number));
  return address;
}

/** @type {(editor: Editor, opened: Opened) => void} */
function listenToSaving(editor, opened) {
  const { draft } = editor;
  let saving = Promise.resolve(); // saves take turns, so a double click saves once
  /** @param {Offer} [way] */
  async function send(way) {
    const [drawing, sketch] = [gridOf(editor.drawing), sketchRows(editor.drawing)];
    try {
      const reply = await call("save", { drawing, sketch, place: draft.place, way });
      if ("beside" in reply) return tell(`Saved to the new file ${reply.beside}.`);
      draft.place = reply.place;
      draft.keep();
      await draft.sent;
      showPosition(await call("open", { number: reply.number }));
      editor.show();
      tell(`Saved to ${opened.file}.`);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      if (!(error instanceof CallError && error.offer)) return tell(`Not saved: ${message}`);
      byId("question").textContent = message;
      byId("offer").textContent = OFFERS[error.offer];
      byId("offer").onclick = () => save(error.offer);
      byId("asking").showModal();
    }
  }
  /** @param {Offer} [way] */
  function save(way) {
    saving = saving.then(() => send(way));
  }
  /** @param {number} number */
  async function choose(number) {
    await saving;
    await draft.sent;
    try {
      // The server says first whether that puzzle can be read, and where the list ends.
      location.replace(addressOf((await call("open", { number })).number));
    } catch (error) {
      byId("puzzles").value = new URL(location.href).searchParams.get("n") ?? "";
      tell(/** @type {Error} */ (error).message);
    }
  }
  showPosition(opened);
  byId("puzzles").addEventListener("change", () => choose(Number(byId("puzzles").value)));
  onClick("add", () => choose(Number.MAX_SAFE_INTEGER));
  byId("save").hidden = !opened.file;
  onClick("save", () => (opened.file ? save() : byId("share").click()));
}

/** @type {(editor: Editor, opened: Opened) => void} */
export function listenToFiles(editor, opened) {
  listenToSharing(editor);
  listenToLoading(editor);
  listenToSaving(editor, opened);
}
