// A collection's clusters: a list to search and choose from, beside a graph.

import { html } from "htm/preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { max } from "d3-array";
import { amend, changed, go, goAfter, link } from "../address.js";
import { get, send, within } from "../api.js";
import { ClusterOptions } from "../parts/cluster-options.js";
import { Cluster } from "../parts/cluster.js";
import { Download, Field, Filters, Form, TABLE_FORMATS } from "../parts/forms.js";
import { Graph } from "../parts/graph.js";
import { endedJobs, follow } from "../parts/jobs.js";
import { Loaded, More, Writing, useLoad, usePages } from "../parts/loading.js";
import { Facts, Notes, Title } from "../parts/type.js";
import { MakeEdition } from "../parts/witnesses.js";
import { counted, number, opening, percent } from "../wording.js";

const FEWEST_TEXTS = 2;
const MAX_DRAWN = 300;
const LARGEST_RADIUS = 34;

function Overview({ clusters, total }) {
  const nodes = useMemo(() => {
    const largest = max(clusters, (cluster) => cluster.size);
    return clusters.slice(0, MAX_DRAWN).map(({ id, size, certainty, text }) => ({
      id,
      label: size,
      radius: Math.max(3, LARGEST_RADIUS * Math.sqrt(size / largest)),
      strength: certainty,
      title: `Cluster ${id}, certainty ${percent(certainty)}\n${opening(text, 120)}`,
    }));
  }, [clusters]);
  return html`<figure>
    <${Graph} nodes=${nodes} tallest=${480} label="The clusters in the list, by size and certainty"
      onPick=${(cluster) => go(changed({ cluster }))} />
    <figcaption>
      ${total > nodes.length && `Only the ${number(nodes.length)} largest of ${counted(total, "cluster")} are drawn. `}
      Each circle is a cluster in the list, with its number of texts. Deeper colour is more certain. Choose one to open it.
    </figcaption>
  </figure>`;
}

function Results({ collection, query, job }) {
  const filters = { q: query.q, min_size: query.min_size || FEWEST_TEXTS, job };
  const pages = usePages(within(collection, "clusters"), "clusters", filters);
  const chosen = query.chosen?.split("-") ?? [];
  const heading = useRef(null);
  useEffect(() => heading.current?.focus(), [query.cluster]);
  const toggle = (id) =>
    amend({ chosen: (chosen.includes(id) ? chosen.filter((one) => one !== id) : [...chosen, id]).join("-") });
  const entry = ({ id, size, certainty, text }) => html`<li key=${id} class=${String(id) === query.cluster ? "selected" : null}>
    <input type="checkbox" aria-label="Choose cluster ${id}" checked=${chosen.includes(String(id))}
      onChange=${() => toggle(String(id))} />
    <div>
      <a class="incipit" dir="auto" href=${changed({ cluster: id })}>${opening(text, 110) || "(no text)"}</a>
      <${Facts} of=${[counted(size, "text"), `certainty ${percent(certainty)}`, `no. ${id}`]} />
    </div>
  </li>`;
  const content = ({ clusters, outdated, total }) => html`
    <${Notes} of=${[outdated && "The collection has changed since these clusters were made."]} />
    ${clusters.length
      ? html`<div class="list-and-detail">
          <section aria-label="Clusters">
            <ol class="entries clusters">${clusters.map(entry)}</ol>
            <${Notes} of=${[total > clusters.length && `Showing the ${number(clusters.length)} largest of ${counted(total, "cluster")}.`]} />
            <${More} pages=${pages} />
          </section>
          <div>
            ${query.cluster
              ? html`<div class="heading">
                    <h2 tabindex="-1" ref=${heading}>Cluster ${query.cluster}</h2>
                    <div class="row">
                      <${Writing}>
                        <${MakeEdition} class="plain" of=${{ collection, job, cluster: Number(query.cluster) }}>Make an edition of it<//>
                      <//>
                      <a class="note" href=${changed({ cluster: null })}>All clusters</a>
                    </div>
                  </div>
                  <${Cluster} key=${query.cluster} collection=${collection} job=${job} id=${query.cluster} />`
              : html`<${Overview} clusters=${clusters} total=${total} />`}
          </div>
        </div>`
      : html`<p>There is no such cluster. Texts that stand alone are listed when the fewest texts is 1.</p>`}
  `;
  const isSearch = Boolean(query.q || query.min_size);
  const [what, exported] = chosen.length
    ? [`${number(chosen.length)} chosen`, { job, clusters: chosen }]
    : isSearch ? ["all found", filters] : ["all texts", { job }];
  return html`<div class="heading">
      <${Filters} query=${query} label="Search the clusters" resets=${{ cluster: null }}>
        <div class="row">
          <${Field} wide label="Words in a text" name="q" type="search" />
          <${Field} label="Fewest texts" name="min_size" type="number" min="1" placeholder=${FEWEST_TEXTS} />
          <button>Search</button>
        </div>
      <//>
      <div class="row">
        ${chosen.length > 0 && html`<button class="plain" onClick=${() => amend({ chosen: null })}>Choose none</button>`}
        <${Download} path=${within(collection, "cluster-export")} query=${{ ...exported, details: true }}
          formats=${TABLE_FORMATS}>Export ${what}<//>
      </div>
    </div>
    <${Loaded} result=${pages}>${content}<//>`;
}

export default function Clusters({ collection, query }) {
  const load = async (signal) => {
    const wanted = { collection, kind: "cluster", state: "succeeded", page_size: 1 };
    const [latest] = (await get("jobs", wanted, signal)).jobs;
    const isOlder = Boolean(query.job) && query.job !== latest?.id;
    return { job: isOlder ? await get(`jobs/${encodeURIComponent(query.job)}`, {}, signal) : latest, latest };
  };
  const result = useLoad(load, [query.job, endedJobs.use()]);
  // Each run numbers its clusters anew, so the address must name the run.
  const unnamed = !query.job && !result.busy && result.data?.job?.id;
  useLayoutEffect(() => {
    if (unnamed) amend({ job: unnamed });
  }, [unnamed]);
  const run = async (options) => {
    const job = await follow(await send("POST", within(collection, "cluster"), options));
    return link("clusters", { job: job.id });
  };
  const form = html`<${Form} act=${(options) => goAfter(() => run(options))} submit="Cluster" working="Clustering…">
    <${ClusterOptions} />
  <//>`;
  const content = ({ job, latest }) => {
    if (!job) {
      return html`<p class="lede">
          A cluster is one text in its different spellings. This collection has not been clustered yet.
        </p>
        <${Writing} otherwise="Ask someone who may write to cluster it.">
          ${form}
          <p>Or <a href=${link("table", { collection: null })}>cluster a new table</a>.</p>
        <//>`;
    }
    const { texts, clusters, lone } = job.summary;
    return html`<p class="lede">
        ${number(texts - lone)} of ${counted(texts, "text")} fall into ${counted(clusters - lone, "cluster")}.
      </p>
      ${latest && latest.id !== job.id &&
      html`<p class="note">These are from an earlier run. <a href=${link("clusters", { job: latest.id })}>Open the latest clusters</a>.</p>`}
      <${Writing}><details class="options" key=${job.id}><summary>Cluster again</summary>${form}</details><//>
      ${job.id === query.job && html`<${Results} key="of ${job.id}" collection=${collection} query=${query} job=${job.id} />`}`;
  };
  return html`<${Title} class="run-in">Clusters<//><${Loaded} result=${result}>${content}<//>
    ${result.error && query.job && html`<p><a href=${link("clusters")}>Open the latest clusters</a>.</p>`}`;
}
