// The drawing and its history, kept in the browser after every stroke.
import { byId } from "./dom.js";
import { gridOf, same, Timeline, tidy } from "./drawing.js";

const FORMAT = 1;

export class Draft {
  /** Whether the file is not the one that the stored draft was made from. */
  overtaken = false;

  /** Takes the server's answer to `open`. */
  constructor({ key, drawing, stamp }) {
    this.name = `norigen:editor:${key}`;
    this.timeline = new Timeline({ now: tidy(drawing) });
    const saved = gridOf(this.timeline.now);
    if (this.restore() && this.stamp !== stamp) {
      this.overtaken = !same(saved, gridOf(this.timeline.now));
      if (this.overtaken) this.timeline.push(tidy(drawing));
    }
    this.stamp = stamp; // of the file, when it last held `saved`
    this.saved = saved;
  }

  get unsaved() {
    return !same(this.saved, gridOf(this.timeline.now));
  }

  /** Take up what is stored, and say whether there was any. */
  restore() {
    try {
      const { format, timeline, stamp, saved } = JSON.parse(localStorage.getItem(this.name));
      if (format !== FORMAT) return false;
      this.timeline = new Timeline({ ...timeline, now: tidy(timeline.now) });
      this.stamp = stamp;
      this.saved = saved;
      return true;
    } catch {
      return false;
    }
  }

  /** Where storage is short, the drawing matters more than its history. */
  keep() {
    byId("unkept").hidden = this.#store(this.timeline) || this.#store({ now: this.timeline.now });
  }

  #store(timeline) {
    const { stamp, saved } = this;
    try {
      localStorage.setItem(this.name, JSON.stringify({ format: FORMAT, timeline, stamp, saved }));
      return true;
    } catch {
      return false;
    }
  }
}
