// What a collection quotes of another, and the form that looks for it.

import { html } from "htm/preact";
import { sum } from "d3-array";
import { useState } from "preact/hooks";
import { changed, goAfter, link, picked } from "../address.js";
import { get, getAll, send, within } from "../api.js";
import { DOCUMENT_FILTERS, DocumentFilters, Download, Field, Filters, Form } from "../parts/forms.js";
import { endedJobs, follow } from "../parts/jobs.js";
import { Loaded, Writing, useLoad } from "../parts/loading.js";
import { Counts, Passages } from "../parts/passages.js";
import { Strip } from "../parts/strip.js";
import { Title } from "../parts/type.js";
import { counted, number } from "../wording.js";

const FORMATS = { csv: "CSV", xlsx: "Excel", jsonl: "JSON Lines" };
const TABLES = {
  passages: "Passages",
  quotations: "Quotations",
  "passages-by-document": "Passages by document",
  "passages-by-year": "Passages by year",
};

const pairs = (names) => names.map((name) => [name, name]);

function FindForm({ collection, others, references }) {
  const find = async ({ against }) => {
    const { options } = references.find((one) => one.against === against) ?? {};
    await follow(await send("POST", within(collection, "quotations"), { ...options, against }));
    return link("quotations", { against });
  };
  return html`<${Form} act=${(chosen) => goAfter(() => find(chosen))} submit="Find quotations" working="Finding…">
    <${Field} label="Reference work" name="against" options=${pairs(others)} />
  <//>`;
}

function Export({ collection, filters }) {
  const [table, setTable] = useState("passages");
  return html`<div class="row">
    <${Field} label="Table" options=${TABLES} value=${table} onChange=${(event) => setTable(event.target.value)} />
    <${Download} path=${within(collection, "quotations/export")} query=${{ ...filters, table }} formats=${FORMATS}>
      Export this table
    <//>
  </div>`;
}

function Index({ collection, query, state, references }) {
  const filters = { ...picked(query, ["document", ...DOCUMENT_FILTERS]), against: state.against };
  const result = useLoad((signal) => get(within(collection, "quotations/index"), filters, signal), [filters, state]);
  const content = (index) => {
    if (!index.quotations) {
      return html`<p>No quotation passes these filters.${" "}
        <a href=${link("quotations", { against: state.against })}>Clear them.</a></p>`;
    }
    const quoted = index.passages.filter((one) => one.quotations).length;
    return html`<p>
        ${counted(index.quotations, "quotation")} of ${counted(quoted, "passage")}, in${" "}
        ${number(index.documents.length)} of ${counted(sum(index.years, (one) => one.documents), "document")}.
      </p>
      <${Strip} index=${index} chosen=${query.work} />
      <${Counts} index=${index} />
      <h2>Export</h2>
      <${Export} collection=${collection} filters=${filters} />
      <${Passages} index=${index} query=${query} collection=${collection} filters=${filters} />`;
  };
  const names = [...new Set([state.against, ...references.map((one) => one.against)])];
  return html`<${Filters} query=${query} label="Filter the quotations" resets=${{ work: null, passage: null }}>
      <div class="row">
        ${names.length > 1 && html`<${Field} label="Quotations of" name="against" options=${pairs(names)} />`}
        <${DocumentFilters} /><button>Apply</button>
      </div>
    <//>
    ${query.document &&
    html`<p class="note">
      Only those in <bdi>${query.document}</bdi>. <a href=${changed({ document: null })}>Show those of all documents.</a>
    </p>`}
    <${Loaded} result=${result}>${content}<//>`;
}

export default function Quotations({ collection, query }) {
  const load = (signal) =>
    Promise.all([get(within(collection, "references"), {}, signal), getAll("collections", "collections", {}, signal)]);
  const result = useLoad(load, [endedJobs.use()]);
  const content = ([{ references }, collections]) => {
    const state = references.find((one) => one.against === query.against) ?? references[0];
    const names = new Set([state?.against, ...collections.map((one) => one.name)]);
    const others = [...names].filter((name) => name && name !== collection);
    const form = html`<${FindForm} collection=${collection} others=${others} references=${references} />`;
    if (!state) {
      return html`<p class="lede">Find where this collection quotes a reference work, such as a Bible or a play.</p>
        <${Writing} otherwise="Ask someone who may write to find quotations.">
          ${others.length
            ? form
            : html`<p>First <a href=${link("start", { collection: null })}>make a collection</a> of that work.</p>`}
        <//>`;
    }
    const stale = state.pending > 0 && `${counted(state.pending, "document has", "documents have")} changed since.`;
    return html`<p class="lede">
        ${state.quotations ? "Of" : "None was found of"}${" "}
        <a href=${link("read", { collection: state.against })}><bdi>${state.against}</bdi></a>. ${stale}
      </p>
      <${Writing}>
        <details class="options" open=${state.pending > 0 || !state.quotations}>
          <summary>Find again, or in another work</summary>
          ${form}
        </details>
      <//>
      ${state.quotations > 0 &&
      html`<${Index} key=${state.against} collection=${collection} query=${query} state=${state} references=${references} />`}`;
  };
  return html`<div class="quotations">
    <${Title} class="run-in">Quotations<//>
    <${Loaded} result=${result}>${content}<//>
  </div>`;
}
