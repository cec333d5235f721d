// Small pieces of typography that many views share.

import { html } from "htm/preact";
import { useEffect, useRef } from "preact/hooks";
import { Text, mended, stretchesOf } from "../text.js";
import { dateLabel } from "../dates.js";
import { withoutFlags } from "../controls.js";
import { nameOf, opening, percent } from "../wording.js";

/** The view's heading, which also names the browser's tab. */
export function Title({ children, ...attributes }) {
  const heading = useRef(null);
  useEffect(() => {
    document.title = `${heading.current.textContent} · Pecia`;
  });
  return html`<h1 ref=${heading} ...${attributes}><bdi>${children}</bdi></h1>`;
}

/** Each fact keeps its own direction, so a Hebrew title cannot reorder the date beside it. */
export function Facts({ of }) {
  const facts = of.filter(Boolean);
  return html`<small class="facts">
    ${facts.map((fact, place) => html`${place > 0 && " · "}<bdi>${fact}</bdi>`)}
  </small>`;
}

/** A document's name, with its date, series and id under it. */
export function Citation({ of, href, also = [] }) {
  const name = html`<bdi class="name">${nameOf(of)}</bdi>`;
  const series = !nameOf(of).includes(of.series) && of.series;
  return html`${href ? html`<a href=${href}>${name}</a>` : name}
    <${Facts} of=${[dateLabel(of.date), series, of.title && (of.document ?? of.id), ...also]} />`;
}

const ADDRESS = /^https?:\/\/[^\s/\\]\S*$/i;

/** A document's other columns. One that holds a web address is a link, under the column's name. */
export function OwnColumns({ of = {} }) {
  const column = ([name, value]) =>
    typeof value === "string" && ADDRESS.test(value.trim())
      ? html`<a href=${value.trim()} target="_blank" rel="noreferrer">${name}</a>`
      : `${name}: ${opening([value].flat().join("; "), 120)}`;
  return Object.keys(of).length > 0 && html`<${Facts} of=${Object.entries(of).map(column)} />`;
}

/** A short text with some spans marked. An empty span shows where something is missing. */
export function Marked({ text, spans }) {
  const whole = new Text(mended(text));
  const gaps = new Set(spans.filter((span) => span.start === span.end).map((span) => span.start));
  const gapAt = (place) => gaps.has(place) && html`<span class="gap" title="Words left out" />`;
  const pieces = stretchesOf(whole.length, spans).map(({ start, end, spans: over }) => [
    gapAt(start),
    over.length ? html`<mark>${whole.slice(start, end)}</mark>` : whole.slice(start, end),
  ]);
  return [pieces, gapAt(whole.length)];
}

export function Share({ value, label = percent(value) }) {
  return html`<span class="share">
    <span class="bar"><span style=${{ width: `${value * 100}%` }} /></span><span>${label}</span>
  </span>`;
}

export function Notes({ of }) {
  return of.filter(Boolean).map((note) => html`<p class="note" role="status">${withoutFlags(note)}</p>`);
}

/** `figures` are the headings of further columns, which hold numbers. */
export function Table({ label, columns, figures = [], children }) {
  const heading = (name, place) =>
    html`<th scope="col" class=${place < columns.length ? null : "figure"}>${name}</th>`;
  return html`<div class="table" role="region" aria-label=${label} tabindex="0">
    <table>
      <thead><tr>${[...columns, ...figures].map(heading)}</tr></thead>
      <tbody>${children}</tbody>
    </table>
  </div>`;
}
