import { byId } from "./page.js";
import { load, save, saveBestTimes, saveSetting, setting } from "./store.js";

const ASLEEP_SECONDS = 600; // so long without a tick, the device was asleep

export function clockTime(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** The time spent on each puzzle, counted while it is on show and unsolved. */
export class Timer {
  #game = null;
  #since = null;

  constructor() {
    byId("timed").checked = setting("timer") !== false;
    byId("timed").addEventListener("change", ({ target }) => {
      saveSetting("timer", target.checked);
      this.watch(this.#game);
    });
    document.addEventListener("visibilitychange", () => this.watch(this.#game));
    setInterval(() => this.watch(this.#game), 1000);
  }

  /** Null where the time is not known: a puzzle with any of its play untimed sets no record. */
  get seconds() {
    const { seconds = 0, partial } = this.#saved();
    return partial || !seconds ? null : seconds;
  }

  #saved() {
    return this.#game ? load(`time:${this.#game.puzzle.key}`) : {};
  }

  #save(fields) {
    save(`time:${this.#game.puzzle.key}`, { ...this.#saved(), ...fields });
  }

  /** Count the time up to now, and go on with this game. */
  watch(game) {
    const { seconds, until = 0, finished } = this.#saved();
    if (this.#since !== null && !finished) {
      // Another window on the same puzzle may have counted some of this time already.
      const passed = Math.max(0, Date.now() - Math.max(this.#since, until)) / 1000;
      const played = passed < ASLEEP_SECONDS ? passed : 0;
      this.#save({ seconds: (Number(seconds) || 0) + played, until: Date.now() });
    }
    this.#game = game;
    const timed = byId("timed").checked;
    const playing = game && !game.solved && !this.#saved().finished;
    const untimed = playing && (!timed || (game.marks !== game.blank && !this.#saved().format));
    if (untimed && !this.#saved().partial) this.#save({ partial: true });
    if (timed && playing && !this.#saved().format) this.#save({ seconds: 0 });
    if (game?.solved && !this.#saved().finished && this.#saved().format) this.#finish(game);
    this.#since = timed && playing && !document.hidden ? Date.now() : null;
    byId("timer").hidden = !timed || !game;
    byId("timer").textContent = clockTime(this.#saved().seconds ?? 0);
  }

  /** Only the first solve counts, as a second one knows the answer. */
  #finish({ puzzle: { width, height, grade }, hints }) {
    this.#save({ finished: true });
    if (this.seconds !== null && !hints)
      saveBestTimes({ [`${width}x${height}-${grade}`]: this.seconds });
  }
}
