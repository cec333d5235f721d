// Following jobs. They stay in a tray, whatever the view, until they end.

import { html } from "htm/preact";
import { useEffect } from "preact/hooks";
import { errorOf, get, send } from "../api.js";
import { Observed } from "../observed.js";
import { withoutFlags } from "../controls.js";
import { capitalised } from "../wording.js";
import { Button, Problem, Writing } from "./loading.js";
import { Facts } from "./type.js";

// The server answers the moment that a job ends, so this only paces the progress bar.
const WAIT_SECONDS = 0.7;
const KINDS = {
  index: "Indexing",
  meaning: "Indexing for meaning",
  announce: "Announcing a check",
  find: "Finding reuse",
  quotations: "Finding quotations",
  cluster: "Clustering",
  check: "Checking",
  edition: "Making an edition",
};

const followed = new Observed({});
// What was left out of the last upload or is amiss in it, in words.
const readingNotes = new Observed([]);
/** How many followed jobs have ended. Lists that a job may change load again when it rises. */
export const endedJobs = new Observed(0);

export const useFollowed = () => followed.use();
export const kindOf = (job) => KINDS[job.kind] ?? capitalised(job.kind);
export const isUnfinished = (job) => job.state === "queued" || job.state === "running";

const failureOf = (job) => errorOf(job.error ?? {}, `${kindOf(job)} was cancelled.`);

function forget({ id }) {
  const { [id]: _, ...others } = followed.value;
  followed.set(others);
}

/** Wait for a job to succeed. Any other end is an error. */
export async function follow(started, from = location.hash) {
  let job = started;
  try {
    while (isUnfinished(job)) {
      followed.set({ ...followed.value, [job.id]: job });
      job = await get(`jobs/${job.id}`, { wait: WAIT_SECONDS });
    }
  } finally {
    // A failure stays in the tray if no view is waiting to report it.
    if (job.state === "failed" && location.hash !== from) followed.set({ ...followed.value, [job.id]: job });
    else forget(job);
    endedJobs.set(endedJobs.value + 1);
  }
  if (job.state === "succeeded") return job;
  throw failureOf(job);
}

export const tellOf = (reading) => reading && readingNotes.set(reading.notes);

/** Show a job's progress without waiting for it. */
export function watch(job) {
  tellOf(job.reading);
  if (isUnfinished(job) && !followed.value[job.id]) follow(job, null).catch(() => {});
}

export function Progress({ job }) {
  return html`<div class="progress">
    <progress value=${job.progress} aria-label=${kindOf(job)} />
    <${Writing}><${Button} act=${() => send("POST", `jobs/${job.id}/cancel`)}>Cancel<//><//>
  </div>`;
}

export function JobTray() {
  const jobs = Object.values(followed.use());
  const notes = readingNotes.use();
  useEffect(() => {
    // If the server is down, the view says so.
    get("jobs", { state: "running" }).then((page) => page.jobs.forEach(watch), () => {});
  }, []);
  return html`<aside class="tray" aria-label="Running jobs" hidden=${!jobs.length && !notes.length}>
    ${notes.length > 0 &&
    html`<div>
      <div role="status" tabindex="0" class="reading-notes">${notes.map((note) => html`<p>${withoutFlags(note)}</p>`)}</div>
      <button onClick=${() => readingNotes.set([])}>Dismiss</button>
    </div>`}
    ${jobs.map(
      (job) => html`<div key=${job.id}>
        <p role="status">${kindOf(job)}</p>
        <${Facts} of=${[job.collection, job.stage || job.state]} />
        ${isUnfinished(job)
          ? html`<${Progress} job=${job} />`
          : html`<${Problem} error=${failureOf(job)} /><button onClick=${() => forget(job)}>Dismiss</button>`}
      </div>`,
    )}
  </aside>`;
}
