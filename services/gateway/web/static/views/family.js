// One family: when its copies appeared, who copied whom, and their texts in parallel.

import { html } from "htm/preact";
import { ascending, groups } from "d3-array";
import { amend, changed, go, link } from "../address.js";
import { get, send, within } from "../api.js";
import { Loaded, useLoad } from "../parts/loading.js";
import { Timeline, isDated } from "../parts/timeline.js";
import { Citation, Facts, Notes, Table, Title } from "../parts/type.js";
import { MakeEdition } from "../parts/witnesses.js";
import { Text, lengthOf } from "../text.js";
import { years } from "../dates.js";
import { counted, nameOf, number, opening, siglum } from "../wording.js";

function shownStretch({ text, differs, unshared }) {
  if (unshared) return html`<span class="unshared">${text}</span>`;
  return differs ? html`<mark>${text}</mark>` : text;
}

const COPIES = 200;
const FIRST_COLUMNS = 4;
const MAX_COLUMNS = 8;
// Longer passages are better read two at a time.
const CHARACTERS_SET = 6000;

const toRead = (copy) => link("document", { id: copy.document, start: copy.start, end: copy.end });
const toCompare = (copy, other) => link("compare", { a: copy.document, b: other.document, at: copy.start });

/** The earliest copy of each series, as copies from one series differ least. */
function firstColumns(copies) {
  const bySeries = groups(copies.keys(), (place) => copies[place].series ?? place);
  const places = new Set([...bySeries.map(([, [first]]) => first), ...copies.keys()]);
  return [...places].slice(0, FIRST_COLUMNS).sort(ascending);
}

function Synopsis({ copies, places }) {
  const load = async (signal) => {
    const texts = places.map((place) => copies[place].text);
    const starts = texts.map((text) => new Text(text).slice(0, 2 * CHARACTERS_SET));
    const body = { texts: starts, max_length: CHARACTERS_SET };
    return { places, ...(await send("POST", "synopsis", body, signal)) };
  };
  const result = useLoad(load, [places]);
  const heading = (place) =>
    html`<th scope="col">
      <span class="siglum">${siglum(place)}</span> <${Citation} of=${copies[place]} href=${toRead(copies[place])} />
    </th>`;
  const cell = ({ stretches }) =>
    html`<td dir="auto">${stretches.map(shownStretch)}</td>`;
  const content = (data) =>
    html`<div class="synopsis" role="region" aria-label="The copies in parallel" tabindex="0">
        <table>
          <thead><tr>${data.places.map(heading)}</tr></thead>
          <tbody>${data.rows.map((row) => html`<tr>${row.cells.map(cell)}</tr>`)}</tbody>
        </table>
      </div>
      <${Notes} of=${[data.cut_short && "The passage goes on. Compare two copies to read all of it."]} />`;
  return html`<${Loaded} result=${result}>${content}<//>`;
}

function Copies({ copies, places }) {
  const toggle = (place) => {
    const next = places.includes(place) ? places.filter((one) => one !== place) : [...places, place];
    amend({ columns: next.join("-") });
  };
  const row = (copy, place) => {
    const source = copies[copy.source];
    const other = source ?? copies[place ? 0 : 1];
    const isSet = places.includes(place);
    return html`<tr>
      <td>
        <label class="switch">
          <input type="checkbox" checked=${isSet} onChange=${() => toggle(place)}
            disabled=${places.length === (isSet ? 1 : MAX_COLUMNS)} aria-label="Set ${siglum(place)} in parallel" />
          <span class="siglum">${siglum(place)}</span>
        </label>
      </td>
      <td><${Citation} of=${copy} href=${toRead(copy)} also=${[counted(lengthOf(copy), "character")]} /></td>
      <td>${source ? html`<span class="siglum">${siglum(copy.source)}</span> <bdi>${nameOf(source)}</bdi>` : "—"}</td>
      <td>${other && html`<a href=${toCompare(copy, other)}>Compare with ${siglum(copies.indexOf(other))}</a>`}</td>
    </tr>`;
  };
  return html`<${Table} label="The copies" columns=${["In parallel", "Copy", "Likeliest source", "Side by side"]}>
    ${copies.map(row)}
  <//>`;
}

export default function Family({ collection, query }) {
  const fields = { family: query.id ?? 0, copies: query.all ? null : COPIES };
  const load = async (signal) => {
    const [family] = (await get(within(collection, "families"), fields, signal)).families;
    if (!family) throw new Error("There is no such family. Finding again may have replaced it.");
    return family;
  };
  const result = useLoad(load, [fields]);
  const content = ({ id, size, sparse, passages: copies }) => {
    const asked = (query.columns?.split("-") ?? []).map(Number).filter((place) => copies[place]);
    const places = asked.length ? asked.slice(0, MAX_COLUMNS) : firstColumns(copies);
    const undated = copies.filter((copy) => !isDated(copy)).length;
    const onPick = (copy) => go(toRead(copy));
    return html`<div class="heading">
        <div>
          <${Title} class="opening">${opening(copies[0].text, 64)}<//>
          <${Facts} of=${[`Family ${id}`, counted(size, "copy", "copies"), years(copies.map((copy) => copy.date)),
            sparse && "too large for every pair to be stored as a match"]} />
        </div>
        <${MakeEdition} of=${{ collection, family: id }}>Make an edition of it<//>
      </div>
      ${undated < copies.length &&
      html`<figure>
        <${Timeline} copies=${copies} onPick=${onPick} />
        <figcaption>
          An arrow comes from each copy’s likeliest source: the closest of the earlier copies.
          ${undated > 0 && ` ${counted(undated, "copy has", "copies have")} no date.`}
        </figcaption>
      </figure>`}
      <div class="heading">
        <h2>The text</h2>
        <small>Words that differ from the first column are <mark>marked</mark>.</small>
      </div>
      <${Synopsis} copies=${copies} places=${places} />
      <h2>Who copied whom</h2>
      <${Notes} of=${[undated === copies.length && "These copies have no dates, so none can be named as another’s source."]} />
      <${Copies} copies=${copies} places=${places} />
      ${copies.length < size &&
      html`<p class="more">These are the earliest ${COPIES}. <a href=${changed({ all: 1 })}>Show all ${number(size)}.</a></p>`}`;
  };
  return html`<${Loaded} result=${result}>${content}<//>`;
}
