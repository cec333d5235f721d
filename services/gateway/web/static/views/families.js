// A collection's families of passages.

import { html } from "htm/preact";
import { changed, link, picked } from "../address.js";
import { within } from "../api.js";
import { FORMS, familyEntry } from "../parts/families.js";
import { Found } from "../parts/finding.js";
import { DOCUMENT_FILTERS, DocumentFilters, Download, Field, Filters, SeriesField, TABLE_FORMATS } from "../parts/forms.js";
import { Loaded, More, usePages } from "../parts/loading.js";
import { Title } from "../parts/type.js";

const ORDERS = {
  "": "Most copies",
  documents: "Most documents",
  series: "Most series",
  days: "Longest in print",
  length: "Longest copy",
  date: "Earliest",
};
const REVIEWS = { "": "Any", unreviewed: "Not reviewed", accepted: "Accepted", rejected: "Rejected" };
const REACH = ["min_documents", "min_series", "min_days", "max_days", "within_days"];
const FIELDS = ["order", "words", "forms", "min_size", ...REACH, "min_length", "review", "document", "other_series", ...DOCUMENT_FILTERS];
const PAGE_SIZE = 50;

function List({ collection, query, run }) {
  const filters = picked(query, FIELDS);
  const fields = { ...filters, copies: 1, page_size: PAGE_SIZE };
  const pages = usePages(within(collection, "families"), "families", fields, [run]);
  const content = ({ families }) =>
    families.length
      ? html`<ol class="entries families">${families.map(familyEntry)}</ol>
          <${More} pages=${pages} />
          <${Download} path=${within(collection, "families/export")} query=${filters} formats=${TABLE_FORMATS}>
            Export these families
          <//>`
      : html`<p>No family passes these filters. <a href=${link("families")}>Clear them.</a></p>`;
  return html`<${Filters} query=${query} label="Filter the families">
      <div class="row">
        <${Field} label="Words in the text" name="words" type="search" size="18" />
        <${Field} label="Order" name="order" options=${ORDERS} />
        <${Field} label="Recurring forms" name="forms" options=${FORMS} />
        <${Field} label="Fewest copies" name="min_size" type="number" min="2" />
        <button>Apply</button>
      </div>
      <details class="options">
        <summary>By reach, length and review</summary>
        <div class="row">
          <${Field} label="Fewest documents" name="min_documents" type="number" min="1" />
          <${Field} label="Fewest series" name="min_series" type="number" min="1" />
          <${Field} label="Fewest days in print" name="min_days" type="number" min="0" />
          <${Field} label="Most days in print" name="max_days" type="number" min="0" />
          <${Field} label="Most days apart" name="within_days" type="number" min="0" />
          <${Field} label="Fewest characters" name="min_length" type="number" min="1" />
          <${Field} label="Review" name="review" options=${REVIEWS} />
          <button>Apply</button>
        </div>
      </details>
      <details class="options">
        <summary>By series and date</summary>
        <div class="row">
          <${DocumentFilters} /><${SeriesField} label="Shared with series" name="other_series" />
          <button>Apply</button>
        </div>
      </details>
    <//>
    ${query.document &&
    html`<p class="note">
      Only those in <bdi>${query.document}</bdi>. <a href=${changed({ document: null })}>Show those of all documents.</a>
    </p>`}
    <${Loaded} result=${pages}>${content}<//>`;
}

export default function Families({ collection, query }) {
  return html`<${Title} class="run-in">Families<//>
    <${Found} collection=${collection}>
      ${(run) => html`<${List} collection=${collection} query=${query} run=${run} />`}
    <//>`;
}
