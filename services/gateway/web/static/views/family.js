// One family: when its copies appeared, who copied whom, and their texts in parallel.

import { html } from "htm/preact";
import { ascending, groups, least, max, sort } from "d3-array";
import { amend, changed, go, link } from "../address.js";
import { get, send, within } from "../api.js";
import { FamilyEdits, RelatedFamilies, partOf, reach } from "../parts/families.js";
import { Loaded, Writing, useLoad } from "../parts/loading.js";
import { glossed } from "../parts/sentences.js";
import { Timeline, isDated } from "../parts/timeline.js";
import { Citation, Facts, Notes, OwnColumns, Table, Title } from "../parts/type.js";
import { MakeEdition } from "../parts/witnesses.js";
import { Text, covers, lengthOf } from "../text.js";
import { years } from "../dates.js";
import { counted, languageName, languageTag, nameOf, number, opening, percent, siglum } from "../wording.js";

const COPIES = 200;
const FIRST_COLUMNS = 3;
const MAX_COLUMNS = 8;
const NEARLY = 0.75;
// Longer passages are better read two at a time.
const CHARACTERS_SET = 6000;

const toRead = (copy) => link("document", { id: copy.document, start: copy.start, end: copy.end });
const toCompare = (copy, other) =>
  link("compare", { a: copy.document, b: other.document, at: copy.start, translations: copy.language === other.language ? null : 1 });
const languageOf = (copy, { languages }) => languages.length > 1 && languageName(copy.language);

const shareOf = ({ part }) => (part ? part.end - part.start : 1);

/** The earliest copy of each series that has much of the text, as copies from one series differ least. Other languages go first. */
function firstColumns({ passages: copies, text, languages }) {
  const enough = NEARLY * max(copies, shareOf);
  const isFull = (copy) => 2 * copy.text.length >= text.length && shareOf(copy) >= enough;
  const fuller = [...copies.keys()].filter((place) => isFull(copies[place]));
  const bySeries = groups(fuller, (place) => copies[place].series ?? place);
  const fullest = sort(copies.keys(), (place) => -shareOf(copies[place]));
  const translated = languages.slice(1).flatMap((tag) => fullest.find((place) => copies[place].language === tag) ?? []);
  const places = new Set([...translated, ...bySeries.map(([, [first]]) => first), ...fullest]);
  return [...places].slice(0, FIRST_COLUMNS).sort(ascending);
}

/** An address names a copy by where it starts in its document, as its place in the family can change. */
const addressOf = (copies) => copies.map(({ document, start }) => `${encodeURIComponent(document)}@${start}`).join();

/** The place of each copy that an address names, or -1. A later run may move a copy's start. */
function placesIn(copies, columns = "") {
  return Array.from(columns.matchAll(/([^,@]+)@(\d+)/g), ([, name, start]) => {
    const its = copies.filter((copy) => encodeURIComponent(copy.document) === name && start < copy.end);
    return copies.indexOf(least(its, (copy) => Math.abs(copy.start - start)));
  });
}

const CHANGES = { number: "number or name", wording: "wording", added: "added", dropped: "[…] dropped", misreading: "misread or respelt" };

function stretch({ text, change, instead_of, unshared }, language) {
  if (change === "translated") return glossed(text, instead_of, language);
  if (unshared) return html`<span class="unshared">${text}</span>`;
  return change ? html`<mark class=${change} title=${instead_of || null}>${text || " […] "}</mark>` : text;
}

/** The family's text, and some of its copies set against it. */
function Synopsis({ family, places }) {
  const copies = family.passages;
  const load = async (signal) => {
    const texts = [family.text, ...places.map((place) => copies[place].text)];
    const starts = texts.map((text) => new Text(text).slice(0, 2 * CHARACTERS_SET));
    const languages = [family.languages[0], ...places.map((place) => copies[place].language)].map((tag) => tag ?? "und");
    const body = { texts: starts, languages, max_length: CHARACTERS_SET };
    return { places, languages, ...(await send("POST", "synopsis", body, signal)) };
  };
  const result = useLoad(load, [places, family.text]);
  const typical = family.typical == null ? "its most typical copy" : `as in ${siglum(family.typical)}, its most typical copy`;
  const heading = (place) =>
    html`<th scope="col">
      <span class="siglum">${siglum(place)}</span> <${Citation} of=${copies[place]} href=${toRead(copies[place])} also=${[languageOf(copies[place], family), partOf(copies[place])]} />
    </th>`;
  const row = ({ cells }, languages) => {
    const cell = ({ stretches }, column) =>
      html`<td dir="auto" lang=${family.languages.length ? languageTag(languages[column]) : null}>
        ${stretches.map((one) => stretch(one, languages[0]))}
      </td>`;
    return html`<tr class=${new Set(languages).size > 1 ? "paired" : null}>${cells.map(cell)}</tr>`;
  };
  const content = (data) =>
    html`<div class="synopsis" role="region" aria-label="The copies in parallel" tabindex="0">
        <table>
          <thead><tr>
            <th scope="col"><span class="name">The text</span><small>${family.rebuilt ? "rebuilt from the copies" : typical}</small></th>
            ${data.places.map(heading)}
          </tr></thead>
          <tbody>${data.rows.map((one) => row(one, data.languages))}</tbody>
        </table>
      </div>
      <${Notes} of=${[new Set(data.languages).size > 1 && "Over a word of a translation stands the word of the text that answers to it.",
        data.cut_short && "The passage goes on. Compare two copies to read all of it."]} />`;
  return html`<${Loaded} result=${result}>${content}<//>`;
}

function Source({ copy, copies }) {
  const source = copies[copy.source];
  if (!source) return html`Cannot be told<small class="facts">${copy.source_reason}</small>`;
  return html`<span class="siglum">${siglum(copy.source)}</span> <bdi>${nameOf(source)}</bdi>
    <small class="facts">Confidence ${percent(copy.source_confidence)}. ${copy.source_reason}</small>`;
}

/** The earliest copy in another document that has the same part of the text, or else any other. */
function counterpart(copy, copies) {
  const isElsewhere = (one) => one.document !== copy.document;
  const hasItsPart = ({ part }) => !part || !copy.part || covers(part, (copy.part.start + copy.part.end) / 2);
  return copies.find((one) => isElsewhere(one) && hasItsPart(one)) ?? copies.find(isElsewhere) ?? copies.find((one) => one !== copy);
}

function Copies({ family, places }) {
  const copies = family.passages;
  const toggle = (place) => {
    const next = places.includes(place) ? places.filter((one) => one !== place) : [...places, place];
    amend({ columns: addressOf(next.map((one) => copies[one])) });
  };
  const row = (copy, place) => {
    const other = copies[copy.source] ?? counterpart(copy, copies);
    const isSet = places.includes(place);
    return html`<tr>
      <td>
        <label class="switch">
          <input type="checkbox" checked=${isSet} onChange=${() => toggle(place)}
            disabled=${places.length === (isSet ? 1 : MAX_COLUMNS)} aria-label="Set ${siglum(place)} in parallel" />
          <span class="siglum">${siglum(place)}</span>
        </label>
      </td>
      <td><${Citation} of=${copy} href=${toRead(copy)} also=${[languageOf(copy, family), counted(lengthOf(copy), "character"), partOf(copy)]} /><${OwnColumns} of=${copy.metadata} /></td>
      <td><${Source} copy=${copy} copies=${copies} /></td>
      <td>${other && html`<a class="unbroken" href=${toCompare(copy, other)}>Compare with ${siglum(copies.indexOf(other))}</a>`}</td>
    </tr>`;
  };
  return html`<${Table} label="The copies" columns=${["In parallel", "Copy", "Source", "Side by side"]}>
    ${copies.map(row)}
  <//>`;
}

export default function Family({ collection, query }) {
  const fields = { family: query.id ?? 0, copies: query.all ? null : COPIES };
  const load = async (signal) => {
    const [family] = (await get(within(collection, "families"), fields, signal)).families;
    if (!family) throw new Error("There is no such family. Its copies may have been deleted, or no longer match.");
    return family;
  };
  const result = useLoad(load, [fields]);
  const content = (family) => {
    const { id, size, sparse, text, passages: copies } = family;
    const named = placesIn(copies, query.columns);
    const asked = [...new Set(named)].filter((place) => copies[place]);
    const missing = named.filter((place) => !copies[place]).length;
    const isCut = copies.length < size;
    const places = asked.length ? asked.slice(0, MAX_COLUMNS) : firstColumns(family);
    const undated = copies.filter((copy) => !isDated(copy)).length;
    const onPick = (copy) => go(toRead(copy));
    return html`<div class="heading">
        <div>
          <${Title} class="opening">${opening(text, 64)}<//>
          <${Facts} of=${[`Family ${id}`, counted(size, "copy", "copies"), ...reach(family), years(copies.map((copy) => copy.date)),
            sparse && "too large for every pair to be stored as a match"]} />
        </div>
        <${Writing}><${MakeEdition} of=${{ collection, family: id }}>Make an edition of it<//><//>
      </div>
      <${Notes} of=${[Number(id) !== Number(query.id) && !result.busy && `Family ${query.id} is now part of this one.`]} />
      ${undated < copies.length &&
      html`<figure>
        <${Timeline} copies=${copies} onPick=${onPick} />
        <figcaption>
          An arrow comes from a copy’s source, where that can be told.
          ${isCut && ` Only the earliest ${COPIES} of ${number(size)} copies are drawn.`}
          ${undated > 0 && ` ${counted(undated, "copy has", "copies have")} no date.`}
        </figcaption>
      </figure>`}
      <div class="heading">
        <h2>The text</h2>
        <small>${Object.entries(CHANGES).map(([change, label]) => html` <mark class=${change}>${label}</mark> `)}</small>
      </div>
      <${Notes} of=${[missing > 0 &&
        `${counted(missing, "copy that this address names is", "copies that this address names are")} ${isCut ? `not among the earliest ${COPIES}` : "no longer in the family"}.`]} />
      <${Synopsis} key="${id}/${size}" family=${family} places=${places} />
      <h2>Who copied whom</h2>
      <${Notes} of=${[undated === copies.length && "These copies have no dates, so none can be named as another’s source."]} />
      <${Copies} family=${family} places=${places} />
      ${isCut &&
      html`<p class="more">These are the earliest ${COPIES}. <a href=${changed({ all: 1 })}>Show all ${number(size)}.</a></p>`}
      ${family.related.length > 0 && html`<${RelatedFamilies} collection=${collection} family=${family} />`}
      <${FamilyEdits} collection=${collection} family=${family} reload=${result.reload} />`;
  };
  return html`<${Loaded} result=${result}>${content}<//>`;
}
