// The drawing and its history, sent to the server after every stroke.
// The browser holds a copy only until the server has it.
import { byId } from "./dom.js";
import { gridOf, same, tidy } from "./drawing.js";
import { call } from "./requests.js";
import { Timeline } from "./timeline.js";

/** @param {string} key */
const storageName = (key) => `norigen:editor:${key}`;

/**
 * Hand the server the drafts that are still in the browser, and return whether there were any.
 * @param {string} key
 */
async function handOver(key) {
  let any = false;
  try {
    for (const name of Object.keys(localStorage)) {
      if (!name.startsWith(storageName(key))) continue;
      // A draft from an earlier release has `stamp` and `saved` instead of `id` and `place`.
      const { stamp, saved, timeline, id, place } = JSON.parse(localStorage[name]);
      const earlier = stamp ? { saved } : null;
      await call("draft", { timeline, id: id ?? `${Date.now()}`, place: place ?? earlier });
      localStorage.removeItem(name);
      any = true;
    }
  } catch {
    // Storage is blocked or the server cannot keep the draft, which then stays where it is.
  }
  return any;
}

/** Open the puzzle that the page's address names, with its draft. */
export async function openPuzzle() {
  const number = Number(new URLSearchParams(location.search).get("n")) || null;
  const opened = await call("open", { number });
  return (await handOver(opened.key)) ? call("open", { number }) : opened;
}

export class Draft {
  /** Settles once the server has been sent every change so far. */
  sent = Promise.resolve();
  #version = 0;

  /** @param {Opened} opened */
  constructor({ key, id, drawing, place, timeline = { now: drawing } }) {
    this.id = id;
    this.name = `${storageName(key)}:${id}`;
    this.place = place; // how the server finds the puzzle in its file; null for a new puzzle
    this.start = drawing;
    this.timeline = new Timeline({
      now: tidy(timeline.now),
      past: timeline.past?.map(tidy),
      future: timeline.future?.map(tidy),
    });
    this.otherTabs = new BroadcastChannel(this.name);
  }

  get unsaved() {
    return !same(gridOf(tidy(this.place?.saved ?? this.start)), gridOf(this.timeline.now));
  }

  /**
   * Follow the changes that another tab makes to this draft, so as not to overwrite them.
   * @param {() => void} changed
   */
  follow(changed) {
    this.otherTabs.onmessage = ({ data }) => {
      this.timeline = new Timeline(data.timeline);
      this.place = data.place;
      changed();
    };
  }

  keep() {
    const { id, place, timeline } = this;
    const [draft, version] = [{ id, place, timeline }, ++this.#version];
    this.otherTabs.postMessage(draft);
    const held = this.#hold(draft) || this.#hold({ ...draft, timeline: { now: timeline.now } });
    this.sent = this.sent.then(async () => {
      if (version !== this.#version) return;
      try {
        await call("draft", draft);
        byId("unkept").hidden = true;
        if (held && version === this.#version) localStorage.removeItem(this.name);
      } catch {
        byId("unkept").hidden = held;
      }
    });
  }

  /** @param {object} draft */
  #hold(draft) {
    try {
      localStorage.setItem(this.name, JSON.stringify(draft));
      return true;
    } catch {
      return false;
    }
  }
}
