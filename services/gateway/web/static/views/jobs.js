// The jobs of a collection or of the whole store, newest first.

import { html } from "htm/preact";
import { useEffect } from "preact/hooks";
import { link } from "../address.js";
import { withoutFlags } from "../controls.js";
import { Progress, endedJobs, isUnfinished, kindOf, useFollowed, watch } from "../parts/jobs.js";
import { Loaded, More, usePages } from "../parts/loading.js";
import { Facts, Table, Title } from "../parts/type.js";
import { moment, number } from "../wording.js";

const ENDS = { succeeded: "Done", failed: "Failed", canceled: "Cancelled" };

function resultOf({ id, kind, collection, summary }) {
  if (kind === "edition") return link("edition", { collection, id: summary.edition });
  if (kind === "cluster") return link("clusters", { collection, job: id });
  return collection && link(kind === "find" ? "families" : "read", { collection });
}

function row(job) {
  const href = job.state === "succeeded" && resultOf(job);
  const figures = Object.entries(job.summary)
    .filter(([, value]) => typeof value === "number" && value)
    .map(([name, value]) => `${name.replaceAll("_", " ")} ${number(value)}`);
  return html`<tr key=${job.id}>
    <td>${href ? html`<a href=${href}>${kindOf(job)}</a>` : kindOf(job)}<${Facts} of=${[job.collection]} /></td>
    <td>${moment(job.created)}</td>
    <td>
      ${isUnfinished(job) ? html`<${Progress} job=${job} />` : ENDS[job.state]}
      <${Facts} of=${isUnfinished(job) ? [job.stage || job.state] : figures} />
      ${job.state === "failed" && html`<p class="problem"><bdi>${withoutFlags(job.error?.detail ?? "")}</bdi></p>`}
    </td>
  </tr>`;
}

export default function Jobs({ collection }) {
  const pages = usePages("jobs", "jobs", { collection }, [endedJobs.use()]);
  const followed = useFollowed();
  useEffect(() => pages.data?.jobs.forEach(watch), [pages.data]);
  const content = ({ jobs }) =>
    jobs.length
      ? html`<${Table} label="Jobs" columns=${["Job", "Begun", "State"]}>
            ${jobs.map((job) => row(followed[job.id] ?? job))}
          <//>
          <${More} pages=${pages} />`
      : html`<p>No job has run yet. Adding, finding, clustering and making an edition each start one.</p>`;
  return html`<${Title}>Jobs<//><${Loaded} result=${pages}>${content}<//>`;
}
