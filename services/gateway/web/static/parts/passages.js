// The index of passages: its counts, and each passage with the places that quote it.

import { html } from "htm/preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { max, sort } from "d3-array";
import { changed, link, remembered } from "../address.js";
import { within } from "../api.js";
import { dateLabel } from "../dates.js";
import { counted, nameOf, number, opening, percent } from "../wording.js";
import { Loaded, More, usePages } from "./loading.js";
import { Facts, Notes } from "./type.js";

const MOST_QUOTED = 15;
const MOST_DOCUMENTS = 200;
const LISTED_AT_ONCE = 200;

const yearLabel = (year) => dateLabel(year) || "undated";
const linkTo = ({ document, start, end }, collection) => link("document", { collection, id: document, start, end });

/** Of `items`, the first `most` are shown, each by `row`. */
function CountTable({ id, heading, columns, items, row, most = Infinity }) {
  const rows = items.slice(0, most).map(row);
  return html`<section aria-labelledby=${id}>
    <h2 id=${id}>${heading}</h2>
    <div class="long" tabindex="0" role="group" aria-labelledby=${id}>
      <table>
        <thead><tr>${columns.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
        <tbody>${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
      </table>
    </div>
    <${Notes} of=${[items.length > most && `These are the first ${number(most)} of ${number(items.length)}. The exports have them all.`]} />
  </section>`;
}

export function Counts({ index: { passages, documents, years } }) {
  const mostFirst = (items) => sort(items.filter((one) => one.quotations), (one) => -one.quotations);
  const busiest = max(years, (one) => one.quotations);
  const passageRow = (one) => [
    html`<a href=${changed({ work: null, passage: one.citation })}><bdi class="name">${one.citation}</bdi></a>
      <bdi>${opening(one.text, 60)}</bdi>`,
    number(one.quotations),
    number(one.documents.length),
  ];
  const documentRow = (one) => [
    html`<a href=${changed({ document: one.document, passage: null })}><bdi>${nameOf(one)}</bdi></a>${" "}
      <small>${dateLabel(one.date)}</small>`,
    number(one.quotations),
    number(one.passages),
    percent(one.share),
  ];
  const yearRow = (one) => [
    yearLabel(one.year),
    html`${number(one.quotations)}${" "}
      <span class="tally"><span style=${{ width: `${(100 * one.quotations) / busiest}%` }} /></span>`,
    number(one.documents),
    ((10000 * one.quotations) / (one.characters || 1)).toFixed(1),
  ];
  return html`<div class="counts">
    <${CountTable} id="most-quoted" heading="Most quoted" columns=${["Passage", "Quotations", "Documents"]}
      items=${mostFirst(passages)} row=${passageRow} most=${MOST_QUOTED} />
    <${CountTable} id="by-document" heading="By document"
      columns=${["Document", "Quotations", "Passages", "Text quoted"]}
      items=${mostFirst(documents)} row=${documentRow} most=${MOST_DOCUMENTS} />
    ${years[0].year &&
    html`<${CountTable} id="by-year" heading="By year" items=${years} row=${yearRow}
      columns=${["Year", "Quotations", "Documents searched", "In 10,000 characters"]} />`}
  </div>`;
}

function Quoting({ collection, filters, passage }) {
  const fields = { ...filters, source: passage.document, passage: passage.citation };
  const pages = usePages(within(collection, "quotations"), "quotations", fields);
  const source = (one, place) => html`${["", "; also "][place] ?? "; "}
    <a href=${linkTo(one, filters.against)}><bdi>${one.citation}</bdi></a>`;
  const entry = (one) => html`<li>
    <small>
      <a href=${linkTo(one, collection)}><bdi>${one.citation}</bdi></a>${one.date && ` · ${dateLabel(one.date)}`}
    </small>
    <p dir="auto">
      ${one.before}<mark>${one.text}</mark>${one.after}<small dir="ltr">${one.sources.map(source)}</small>
    </p>
  </li>`;
  // The filter also takes in what lies within the passage, such as the lines of a scene.
  const isOwn = (one) => one.sources[0].passages.includes(passage.citation);
  return html`<${Loaded} result=${pages}>
    ${({ quotations }) => html`<ol class="quoting">${quotations.filter(isOwn).map(entry)}</ol>
      <${More} pages=${pages} />`}
  <//>`;
}

function Passage({ passage, isChosen, ...asked }) {
  const [isOpen, setOpen] = useState(isChosen);
  const summary = useRef(null);
  useEffect(() => {
    if (!isChosen) return;
    setOpen(true);
    summary.current.focus({ preventScroll: true });
    summary.current.scrollIntoView({ block: "start" });
  }, [isChosen]);
  const { citation, text, quotations, parallels, documents, years } = passage;
  const byYear = years[0].year ? years.map((one) => `${yearLabel(one.year)}: ${number(one.quotations)}`) : [];
  const also = parallels > 0 && `also a parallel source of ${counted(parallels, "other quotation")}`;
  return html`<details class="passage" open=${isOpen} onToggle=${(event) => setOpen(event.target.open)}>
    <summary ref=${summary}>
      <bdi class="name">${citation}</bdi> <bdi class="incipit">${opening(text, 200)}</bdi>${" "}
      <small>${number(quotations)} in ${counted(documents.length, "document")}</small>
    </summary>
    ${isOpen &&
    html`<div>
      <blockquote dir="auto">${text}</blockquote>
      <${Facts} of=${[...byYear, also]} />
      <${Quoting} passage=${passage} ...${asked} />
    </div>`}
  </details>`;
}

/** The passages of the work that the address names, or that its passage is in, or else all. */
export function Passages({ index: { works, passages }, query, ...asked }) {
  const chosen = passages.findIndex((one) => one.citation === query.passage);
  const [listed, setListed] = useState(remembered().passagesListed ?? LISTED_AT_ONCE);
  const work = query.work || works.find((one) => one.passages.includes(chosen))?.name;
  const own = works.filter((one) => !work || one.name === work).flatMap((one) => one.passages);
  const some = own.map((place) => passages[place]).filter((one) => one.quotations);
  const shown = some.slice(0, Math.max(listed, some.indexOf(passages[chosen]) + 1));
  const showMore = () => setListed((remembered().passagesListed = shown.length + LISTED_AT_ONCE));
  const heading = useRef(null);
  useEffect(() => {
    if (query.work && chosen < 0) heading.current.focus();
  }, [query.work]);
  const entry = (one) => html`<${Passage} key="${one.document} ${one.citation}" passage=${one}
    isChosen=${one === passages[chosen]} ...${asked} />`;
  return html`<h2 tabindex="-1" ref=${heading}>Index of passages${work && html`: <bdi>${work}</bdi>`}</h2>
    ${work && html`<p class="note"><a href=${changed({ work: null, passage: null })}>Show all the passages.</a></p>`}
    ${shown.map(entry)}
    ${shown.length < some.length &&
    html`<div class="more"><button onClick=${showMore}>Show more</button></div>`}`;
}
