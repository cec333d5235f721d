// Search a collection, or with no query list its documents.

import { html } from "htm/preact";
import { amend, link, picked } from "../address.js";
import { get, within } from "../api.js";
import { DOCUMENT_FILTERS, DocumentFilters, Field, Filters } from "../parts/forms.js";
import { endedJobs } from "../parts/jobs.js";
import { Loaded, More, useLoad, usePages } from "../parts/loading.js";
import { MeaningIndex } from "../parts/meaning-index.js";
import { Citation, Marked, Notes, Title } from "../parts/type.js";
import { counted, opening, percent } from "../wording.js";

const METHODS = {
  "": "In any spelling",
  phrase: "Every letter",
  exact: "Exactly as typed",
  likelihood: "By language model",
};
const BY_MEANING = { "": "If it is indexed for them", false: "Leave them out" };
const HITS = 20;
const MAX_HITS = 1000;
const CONTEXT = 120;
const LONG_WORD = 15;
// Texts of this mean length are cheap to list, and their ids are often mere numbers.
const SHORT = 10_000;

function hit(one) {
  const { snippet, start, end } = one;
  const place = one.places[0] && `p. ${one.places[0].label ?? one.places[0].page}`;
  const fit = one.fit != null && `${percent(one.fit)} alike${one.by === "meaning" ? " in meaning" : ""}`;
  const often = one.occurrences > 1 && counted(one.occurrences, "time");
  const spans = start < end ? [{ start: start - snippet.start, end: end - snippet.start }] : [];
  // The context stops at a word, so one that is nearly as long as asked for has been cut.
  const isCut = snippet.start + [...snippet.text].length - end > CONTEXT - LONG_WORD;
  return html`<li>
    <div>
      <${Citation} of=${one} href=${link("document", { id: one.document, start, end })} also=${[place, fit, often]} />
    </div>
    <p dir="auto">${snippet.start > 0 && "… "}<${Marked} text=${snippet.text} spans=${spans} />${isCut && " …"}</p>
  </li>`;
}

function Hits({ collection, query }) {
  const limit = Number(query.limit ?? HITS);
  const fields = { ...picked(query, ["q", "method", "meaning", ...DOCUMENT_FILTERS]), limit, context: CONTEXT };
  const ended = endedJobs.use();
  const result = useLoad((signal) => get(within(collection, "search"), fields, signal), [fields, ended]);
  const cut = (hits) => (hits.length === limit ? " The list stops there, and there may be more." : "");
  const content = ({ hits, note, unindexed }) => html`
    ${unindexed > 0 &&
    html`<${Notes} of=${[`${counted(unindexed, "document is", "documents are")} not indexed yet. Search again to include them.`]} />`}
    <${Notes} of=${[(unindexed ? null : note) ?? (hits.length ? `${counted(hits.length, "document")}, the best first.${cut(hits)}` : "Nothing was found.")]} />
    <ol class="entries hits">${hits.map(hit)}</ol>
    ${hits.length === limit &&
    limit < MAX_HITS &&
    html`<div class="more">
      <button onClick=${() => amend({ limit: Math.min(MAX_HITS, limit * 3) })}>Show more</button>
    </div>`}
  `;
  return html`<${Loaded} result=${result}>${content}<//>`;
}

function Documents({ collection, query, areShort }) {
  const fields = { ...picked(query, DOCUMENT_FILTERS), text: areShort };
  const pages = usePages(within(collection, "documents"), "documents", fields);
  const entry = (one) => html`<li>
    <${Citation} of=${one} href=${link("document", { id: one.id })} also=${[counted(one.characters, "character")]} />
    ${one.text && !one.title && html`<p dir="auto">${opening(one.text, 90)}</p>`}
  </li>`;
  const content = ({ documents }) =>
    documents.length
      ? html`<ul class="entries shelf">${documents.map(entry)}</ul><${More} pages=${pages} />`
      : html`<p>There is no document to list. Clear the filters, or <a href=${link("add")}>add some</a>.</p>`;
  return html`<${Loaded} result=${pages}>${content}<//>`;
}

export default function Read({ collection, query }) {
  const about = useLoad((signal) => get(within(collection), {}, signal), []);
  const content = ({ documents, characters, description }) => html`
    <p class="lede">
      ${counted(documents, "document")}, with ${counted(characters, "character")}. <bdi>${description}</bdi>
    </p>
    <${Filters} query=${query} label="Search the collection" resets=${{ limit: null }}>
      <div class="row">
        <${Field} wide label="Words or a line" name="q" type="search" maxlength="1000" />
        <${Field} label="Match" name="method" options=${METHODS} />
        <button class="primary">Search</button>
      </div>
      <details class="options">
        <summary>Filters</summary>
        <div class="row">
          <${DocumentFilters} />
          <${Field} label="Other languages and words" name="meaning" options=${BY_MEANING} />
          <button>Apply</button>
        </div>
      </details>
    <//>
    <${MeaningIndex} collection=${collection} />
    <${query.q?.trim() ? Hits : Documents} collection=${collection} query=${query}
      areShort=${characters < SHORT * documents} />
  `;
  return html`<${Title}>${collection}<//><${Loaded} result=${about}>${content}<//>`;
}
