// Following jobs. They stay in a tray, whatever the view, until they end.

import { html } from "htm/preact";
import { useEffect } from "preact/hooks";
import { get, send } from "../api.js";
import { Observed } from "../observed.js";
import { capitalised } from "../wording.js";
import { Button } from "./loading.js";
import { Facts } from "./type.js";

// The server answers the moment that a job ends, so this only paces the progress bar.
const WAIT_SECONDS = 0.7;
const KINDS = {
  index: "Indexing",
  find: "Finding reuse",
  cluster: "Clustering",
  check: "Checking",
  edition: "Making an edition",
};

const followed = new Observed({});
/** How many followed jobs have ended. Lists that a job may change load again when it rises. */
export const endedJobs = new Observed(0);

export const useFollowed = () => followed.use();
export const kindOf = (job) => KINDS[job.kind] ?? capitalised(job.kind);
export const isUnfinished = (job) => job.state === "queued" || job.state === "running";

/** Wait for a job to succeed. Any other end is an error. */
export async function follow(started) {
  let job = started;
  try {
    while (isUnfinished(job)) {
      followed.set({ ...followed.value, [job.id]: job });
      job = await get(`jobs/${job.id}`, { wait: WAIT_SECONDS });
    }
  } finally {
    const { [job.id]: _, ...others } = followed.value;
    followed.set(others);
    endedJobs.set(endedJobs.value + 1);
  }
  if (job.state === "succeeded") return job;
  throw new Error(job.error?.detail ?? `${kindOf(job)} was cancelled.`);
}

/** Show a job's progress without waiting for it. The list of jobs says how it ended. */
export function watch(job) {
  if (isUnfinished(job) && !followed.value[job.id]) follow(job).catch(() => {});
}

export function Progress({ job }) {
  return html`<div class="progress">
    <progress value=${job.progress} aria-label=${kindOf(job)} />
    <${Button} act=${() => send("POST", `jobs/${job.id}/cancel`)}>Cancel<//>
  </div>`;
}

export function JobTray() {
  const jobs = Object.values(followed.use());
  useEffect(() => {
    // If the server is down, the view says so.
    get("jobs", { state: "running" }).then((page) => page.jobs.forEach(watch), () => {});
  }, []);
  return html`<aside class="tray" aria-label="Running jobs" hidden=${!jobs.length}>
    ${jobs.map(
      (job) => html`<div key=${job.id}>
        <p role="status">${kindOf(job)}</p>
        <${Facts} of=${[job.collection, job.stage || job.state]} />
        <${Progress} job=${job} />
      </div>`,
    )}
  </aside>`;
}
