// A collection's families of passages.

import { html } from "htm/preact";
import { changed, link, picked } from "../address.js";
import { within } from "../api.js";
import { Found } from "../parts/finding.js";
import { DOCUMENT_FILTERS, DocumentFilters, Download, Field, Filters, TABLE_FORMATS } from "../parts/forms.js";
import { Loaded, More, usePages } from "../parts/loading.js";
import { Facts, Title } from "../parts/type.js";
import { lengthOf } from "../text.js";
import { dateLabel } from "../dates.js";
import { counted, nameOf, opening } from "../wording.js";

const ORDERS = { "": "Most copies", length: "Longest", date: "Earliest" };
const REVIEWS = { "": "Any", unreviewed: "Not reviewed", accepted: "Accepted", rejected: "Rejected" };
const FIELDS = ["order", "min_size", "min_length", "review", "document", "other_series", ...DOCUMENT_FILTERS];
const PAGE_SIZE = 50;

function entry({ id, size, passages: [first] }) {
  const origin = first.date ? `first in ${nameOf(first)}` : nameOf(first);
  return html`<li>
    <span class="count">${counted(size, "copy", "copies")}</span>
    <div>
      <a class="incipit" dir="auto" href=${link("family", { id })}>${opening(first.text, 190)}</a>
      <${Facts} of=${[origin, dateLabel(first.date), counted(lengthOf(first), "character"), `no. ${id}`]} />
    </div>
  </li>`;
}

function List({ collection, query, run }) {
  const filters = picked(query, FIELDS);
  const fields = { ...filters, copies: 1, page_size: PAGE_SIZE };
  const pages = usePages(within(collection, "families"), "families", fields, [run]);
  const content = ({ families }) =>
    families.length
      ? html`<ol class="entries families">${families.map(entry)}</ol>
          <${More} pages=${pages} />
          <${Download} path=${within(collection, "families/export")} query=${filters} formats=${TABLE_FORMATS}>
            Export these families
          <//>`
      : html`<p>No family passes these filters. <a href=${link("families")}>Clear them.</a></p>`;
  return html`<${Filters} query=${query} label="Filter the families">
      <div class="row">
        <${Field} label="Order" name="order" options=${ORDERS} />
        <${Field} label="Fewest copies" name="min_size" type="number" min="2" />
        <${Field} label="Fewest characters" name="min_length" type="number" min="1" />
        <${Field} label="Review" name="review" options=${REVIEWS} />
        <button>Apply</button>
      </div>
      <details class="options">
        <summary>By series and date</summary>
        <div class="row">
          <${DocumentFilters} /><${Field} label="Shared with series" name="other_series" size="14" />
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
