// Calls to the editor's server. Work on a grid can be stopped, and then never gives its answer.
import { byId } from "./dom.js";

const PATIENCE = 400; // milliseconds of work before the Stop button shows
const DOINGS = {
  analyse: "Analysing…",
  reason: "Reasoning…",
  suggest: "Looking for moves…",
  complete: "Completing…",
};
const token = new URLSearchParams(location.search).get("token") ?? "";
const jobs = new Map(); // the unfinished ones, by id

/** Gives the answer, or throws an error with the server's sentence, and its reply as the cause. */
export async function call(name, body = {}) {
  const response = await fetch(`/api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-Token": token },
    body: JSON.stringify(body),
  }).catch(() => null);
  // A server that was started again has another token.
  const gone = !response || response.status === 401 || response.status === 403;
  byId("offline").hidden = !gone;
  if (gone) throw new Error("The server is not answering.", { cause: { gone } });
  const reply = await response.json().catch(() => ({ error: "The server's answer broke off." }));
  if (!response.ok || reply.error) throw new Error(reply.error, { cause: reply });
  return reply;
}

function showWork() {
  const slow = [...jobs.values()].findLast((job) => job.slow);
  byId("work").hidden = !slow;
  byId("doing").textContent = DOINGS[slow?.name] ?? "";
}

/** Like `call`, but gives null if it was stopped in the meantime. */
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

/** Stop the work of some names, or with none all of it. */
export function stop(...names) {
  for (const [id, { name }] of jobs) {
    if (names.length && !names.includes(name)) continue;
    jobs.delete(id);
    call("stop", { job: id }).catch(() => {}); // a server that has gone has stopped too
  }
  showWork();
}
