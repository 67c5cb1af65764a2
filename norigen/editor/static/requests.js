// Calls to the editor's server. Work on a grid can be stopped, and then never gives its answer.
import { byId } from "./dom.js";

const PATIENCE = 400; // milliseconds of work before the Stop button shows
/** @type {Record<string, string>} */
const DOINGS = {
  analyse: "Analysing…",
  reason: "Reasoning…",
  suggest: "Looking for moves…",
  complete: "Completing…",
};
const token = new URLSearchParams(location.search).get("token") ?? "";
/** @type {Map<string, {name: string, slow: boolean}>} */
const jobs = new Map(); // unfinished work, by id

/** A failed call. With `gone`, the server is not answering; `offer` is another way to save. */
export class CallError extends Error {
  /** @param {{error: string, gone?: boolean, offer?: Offer}} reply */
  constructor({ error, gone = false, offer }) {
    super(error);
    this.gone = gone;
    this.offer = offer;
  }
}

/**
 * Returns the server's reply, or throws a `CallError`.
 * @type {<Name extends keyof Replies>(name: Name, body?: object) => Promise<Replies[Name]>}
 */
export async function call(name, body = {}) {
  const response = await fetch(`/api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-Token": token },
    body: JSON.stringify(body),
  }).catch(() => null);
  // A server that was started again has another token.
  const gone = !response || response.status === 401 || response.status === 403;
  byId("offline").hidden = !gone;
  if (gone) throw new CallError({ error: "The server is not answering.", gone });
  const reply = await response.json().catch(() => ({ error: "The server's answer broke off." }));
  if (!response.ok || reply.error) throw new CallError(reply);
  return reply;
}

function showWork() {
  const slow = [...jobs.values()].findLast((job) => job.slow);
  byId("work").hidden = !slow;
  byId("doing").textContent = slow ? DOINGS[slow.name] : "";
}

/**
 * Like `call`, but returns null if the work was stopped in the meantime.
 * @type {<Name extends keyof Replies>(name: Name, body: object) => Promise<Replies[Name] | null>}
 */
export async function work(name, body) {
  const [id, job] = [crypto.randomUUID(), { name, slow: false }];
  jobs.set(id, job);
  const timer = setTimeout(() => {
    job.slow = true;
    showWork();
  }, PATIENCE);
  try {
    const reply = await call(name, { ...body, job: id });
    return jobs.has(id) ? reply : null;
  } catch (error) {
    if (jobs.has(id)) throw error;
    return null;
  } finally {
    clearTimeout(timer);
    jobs.delete(id);
    showWork();
  }
}

/**
 * Stop the calls with these names, or all calls if no name is given.
 * @param {string[]} names
 */
export function stop(...names) {
  for (const [id, { name }] of jobs) {
    if (names.length && !names.includes(name)) continue;
    jobs.delete(id);
    call("stop", { job: id }).catch(() => {}); // a server that has gone has stopped too
  }
  showWork();
}
