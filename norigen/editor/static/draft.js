// The drawing and its history, kept in the browser after every stroke.
import { byId } from "./dom.js";
import { gridOf, same, tidy } from "./drawing.js";
import { Timeline } from "./timeline.js";

const FORMAT = 1;

export class Draft {
  /** Whether the file has changed since the stored draft was made from it. */
  overtaken = false;

  /**
   * Takes the server's answer to `open`.
   * @param {Opened} opened
   */
  constructor({ key, drawing, stamp }) {
    this.name = `norigen:editor:${key}`;
    this.timeline = new Timeline({ now: tidy(drawing) });
    const saved = gridOf(this.timeline.now);
    if (this.restore() && this.stamp !== stamp) {
      this.overtaken = !same(saved, gridOf(this.timeline.now));
      if (this.overtaken) this.timeline.push(tidy(drawing));
    }
    this.stamp = stamp; // a hash of the file when it last held `saved`
    this.saved = saved;
  }

  get unsaved() {
    return !same(this.saved, gridOf(this.timeline.now));
  }

  /** Load the stored draft, and return whether there was one. */
  restore() {
    try {
      const { format, timeline, stamp, saved } = JSON.parse(
        localStorage.getItem(this.name) ?? "{}",
      );
      if (format !== FORMAT) return false;
      this.timeline = new Timeline({ ...timeline, now: tidy(timeline.now) });
      this.stamp = stamp;
      this.saved = saved;
      return true;
    } catch {
      return false;
    }
  }

  /** Store the draft. If storage is short, store the drawing without its history. */
  keep() {
    byId("unkept").hidden = this.#store(this.timeline) || this.#store({ now: this.timeline.now });
  }

  /** @param {Partial<Timeline>} timeline */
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
