import { present } from "../common/present.js";
import { byId } from "../player/page.js";
import { load, loadProgress, save, saveBestTimes, saveSetting, setting } from "../player/store.js";

const ASLEEP_SECONDS = 600; // a longer gap between two ticks means that the device was asleep

/** @param {number} seconds */
export function clockTime(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** The time spent on each puzzle, counted while it is on show and unsolved. */
export class Timer {
  /** @type {Game | null} */
  #game = null;
  /** @type {number | null} */
  #since = null; // when the running count began

  constructor() {
    const timed = byId("timed");
    timed.checked = setting("timer") !== false;
    timed.addEventListener("change", () => {
      saveSetting("timer", timed.checked);
      this.watch(this.#game);
    });
    document.addEventListener("visibilitychange", () => this.watch(this.#game));
    new MutationObserver(() => this.watch(this.#game)).observe(byId("lessons"), {
      attributeFilter: ["open"],
    });
    setInterval(() => this.watch(this.#game), 1000);
  }

  /** Null where the time is not known: a puzzle with any of its play untimed sets no record. */
  get seconds() {
    const { seconds = 0, partial } = this.#saved();
    return partial || !seconds ? null : seconds;
  }

  /** Whether this attempt began after the puzzle had been solved. */
  get replay() {
    return this.#saved().replay === true;
  }

  /** @type {() => Saved} */
  #saved() {
    return this.#game ? load(`time:${this.#game.puzzle.key}`) : {};
  }

  /** @param {Saved} fields */
  #save(fields) {
    save(`time:${present(this.#game).puzzle.key}`, { ...this.#saved(), ...fields });
  }

  /**
   * Count the time up to now, and go on with this game.
   * @param {Game | null} game
   */
  watch(game) {
    const { seconds, until = 0, finished } = this.#saved();
    if (this.#since !== null && !finished) {
      // Another window on the same puzzle may have counted some of this time already.
      const passed = Math.max(0, Date.now() - Math.max(this.#since, until)) / 1000;
      const played = passed < ASLEEP_SECONDS ? passed : 0;
      this.#save({ seconds: (Number(seconds) || 0) + played, until: Date.now() });
    }
    this.#game = game;
    if (game && !game.solved && this.#saved().finished) this.#resume(game);
    const timed = byId("timed").checked;
    const playing = game && !game.solved;
    const untimed = playing && (!timed || (game.marks !== game.blank && !this.#saved().format));
    if (untimed && !this.#saved().partial) this.#save({ partial: true });
    if (timed && playing && !this.#saved().format) {
      this.#save({ seconds: 0, again: loadProgress(game.puzzle.key).done });
    }
    if (playing && !game.finished && !this.replay && loadProgress(game.puzzle.key).done) {
      this.#save({ replay: true });
    }
    if (game?.solved && !this.#saved().finished && this.#saved().format) this.#finish(game);
    const onShow = !document.hidden && !byId("lessons").open;
    this.#since = timed && playing && onShow ? Date.now() : null;
    byId("timer").hidden = !timed || !game;
    byId("timer").textContent = clockTime(this.#saved().seconds ?? 0);
  }

  /**
   * A solved board is open again. If it is blank, the time starts afresh.
   * @param {Game} game
   */
  #resume(game) {
    if (loadProgress(game.puzzle.key).marks !== game.marks) return; // another tab is ahead
    const { seconds, partial } = this.#saved();
    const afresh = game.marks === game.blank ? { seconds: 0, partial: false } : {};
    const before = { seconds, partial, replay: this.replay };
    this.#save({ finished: false, again: true, before, ...afresh });
  }

  /**
   * Only the first solve sets a record, as a second one knows the answer.
   * @param {Game} game
   */
  #finish({ puzzle: { width, height, grade }, hints, future }) {
    const { again, before } = this.#saved();
    // Undo has brought the earlier solve back, if there is a move to redo.
    this.#save({ finished: true, ...(future.length ? before : {}) });
    if (this.seconds !== null && !hints && !again)
      saveBestTimes({ [`${width}x${height}-${grade}`]: this.seconds });
  }
}
