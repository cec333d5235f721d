// A passage word by word: each word over its partner, with the reason for the link.

import { html } from "htm/preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { rollups } from "d3-array";
import { address } from "../address.js";
import { sendTexts } from "../api.js";
import { Text, directionOf, lengthOf } from "../text.js";
import { nameOf, number, percent } from "../wording.js";
import { Dialog } from "./dialog.js";
import { Switch } from "./forms.js";
import { Loaded, useLoad } from "./loading.js";
import { PART_LENGTH, partFrom } from "./partner.js";

const REASONS = {
  same: "the same word",
  spelling: "another spelling",
  similar: "like letters: another word, or a misreading",
  "other-number": "a different number",
  confusable: "letters that are misread for one another",
  abbreviation: "shortened on one side",
  fragment: "broken off on one side",
  acronym: "the initials of several words",
  number: "the same number",
  gematria: "letters that stand for a number",
  split: "one word written as several",
  merged: "several words written as one",
  listed: "listed as equivalents",
  vectors: "used alike in the collection",
  recurring: "paired elsewhere in these texts",
  place: "unlike words in the same place",
  phrase: "part of a reworded phrase",
  omitted: "only in the upper text",
  added: "only in the lower text",
};

// Links between different words, as against forms of one word.
const SUBSTANTIVE = new Set(["other-number", "listed", "vectors", "recurring", "place", "phrase", "omitted", "added"]);
// A run of words must fit a phone, and has no more than a space and a stop between its words.
const RUN_LENGTH = 20;
const RUN_GAP = 2;

/** The links in the order of the first text, with the unlinked words of both among them. */
function columnsOf({ links, unlinked_a, unlinked_b }) {
  const ofFirst = [...links, ...unlinked_a.map((a) => ({ a, method: "omitted" }))];
  ofFirst.sort((one, other) => one.a.start - other.a.start);
  const added = unlinked_b.map((b) => ({ b, method: "added" })).reverse();
  const columns = [];
  for (const column of ofFirst) {
    const reached = column.b && !column.transposed ? column.b.start : -1;
    while (added.length && added.at(-1).b.start < reached) columns.push(added.pop());
    columns.push(column);
  }
  return inRuns([...columns, ...added.reverse()]);
}

/** Neighbouring words that only one text has stand together. */
function inRuns(columns) {
  const runs = [];
  for (const column of columns) {
    const side = { omitted: "a", added: "b" }[column.method];
    const last = runs.at(-1);
    const isNext = side && last?.method === column.method && column[side].start - last[side].end <= RUN_GAP;
    if (isNext && lengthOf(last[side]) < RUN_LENGTH) {
      last[side] = { start: last[side].start, end: column[side].end };
    } else runs.push(column);
  }
  return runs;
}

/** The words of a match that is short enough to be taken whole. Places count from its starts. */
export async function columnsFor(match, texts, signal) {
  const [a, b] = ["a", "b"].map((side) => texts[side].slice(match[side].start, match[side].end));
  return columnsOf(await sendTexts("align", address.value.query.collection, { a, b }, signal));
}

const isSame = (column) => column.method === "same" && !column.transposed;

export function toneOf(column) {
  if (isSame(column)) return null;
  return SUBSTANTIVE.has(column.method) ? "differs" : "varies";
}

/** It opens at the place `from` in `a`. */
function Interlinear({ a, b, columns, from, onlyDifferences }) {
  const opening = columns.find((column) => column.a?.end > from);
  const openingItem = useRef(null);
  useEffect(() => {
    const item = openingItem.current;
    const isBelow = item?.getBoundingClientRect().bottom > item?.closest("dialog").getBoundingClientRect().bottom;
    if (isBelow) item.scrollIntoView({ block: "center" });
  }, [columns]);
  const word = (text, span) => html`<bdi>${span ? text.slice(span.start, span.end) : "\u00a0"}</bdi>`;
  const item = (column) => {
    const score = column.score === undefined ? "" : `, score ${percent(column.score)}`;
    const reason = `${column.method}${column.transposed ? ", moved" : ""}`;
    return html`<li class=${toneOf(column)} ref=${column === opening ? openingItem : null} title="${REASONS[column.method]}${score}">
      ${word(a, column.a)} ${word(b, column.b)} <small>${reason}</small>
    </li>`;
  };
  const counts = rollups(columns, (some) => some.length, (column) => column.method);
  return html`<ol class="interlinear" dir=${directionOf(a.string)}>
      ${columns.filter((column) => !(onlyDifferences && isSame(column))).map(item)}
    </ol>
    <dl class="legend">
      ${counts.map(
        ([method, count]) =>
          html`<div><dt>${method}</dt><dd>${REASONS[method]} (${number(count)})</dd></div>`,
      )}
    </dl>`;
}

/** It opens at the place `from` in the first text, and shows a long match a part at a time. */
export function WordLinks({ match, documents, texts, from, onClose }) {
  const [starts, setStarts] = useState([from]);
  const [onlyDifferences, setOnlyDifferences] = useState(false);
  const isLong = lengthOf(match.a) > PART_LENGTH;
  const result = useLoad(
    async (signal) => {
      const part = isLong ? await partFrom(match, texts, "a", starts.at(-1)) : match;
      const [a, b] = ["a", "b"].map((side) => new Text(texts[side].slice(part[side].start, part[side].end)));
      return { part, a, b, columns: await columnsFor(part, texts, signal), from: starts.at(-1) - part.a.start };
    },
    [starts],
  );
  const paging = ({ a }) => {
    const isLast = Math.max(a.end, starts.at(-1) + PART_LENGTH) >= match.a.end;
    const before = starts.length > 1 ? starts.slice(0, -1) : [a.start - PART_LENGTH];
    return html`<div class="row">
      <button disabled=${starts.at(-1) <= match.a.start} onClick=${() => setStarts(before)}>Earlier part</button>
      <button disabled=${isLast} onClick=${() => setStarts([...starts, a.end])}>Later part</button>
      <small>Characters ${number(a.start)}–${number(a.end)} of the upper text</small>
    </div>`;
  };
  return html`<${Dialog} class="broad" title="Word by word" onClose=${onClose}>
    <div class="heading">
      <p>
        <bdi class="name">${nameOf(documents.a)}</bdi> over <bdi class="name">${nameOf(documents.b)}</bdi>
      </p>
      <${Switch} label="Only the differences" onChange=${(event) => setOnlyDifferences(event.target.checked)} />
    </div>
    <${Loaded} result=${result}>
      ${(data) => [
        isLong && paging(data.part),
        html`<${Interlinear} ...${data} onlyDifferences=${onlyDifferences} />`,
      ]}
    <//>
  <//>`;
}
