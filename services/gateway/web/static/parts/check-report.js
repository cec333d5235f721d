// One check: its verdict, the deposit coloured by source, and what a reviewer can dismiss.

import { html } from "htm/preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { group, min, sum } from "d3-array";
import { changed, go, link } from "../address.js";
import { getDocument } from "../api.js";
import { withoutFlags } from "../controls.js";
import { Text } from "../text.js";
import { counted, nameOf, number, opening, percent, rendering, siglum } from "../wording.js";
import { Dialog } from "./dialog.js";
import { Field, Form } from "./forms.js";
import { Loaded, Writing, useLoad } from "./loading.js";
import { Pair } from "./pair.js";
import { sharedSpans } from "./partner.js";
import { Reader } from "./reader.js";
import { Citation, Facts, Notes, Title } from "./type.js";

export const VERDICTS = {
  review: "To be reviewed",
  duplicate: "A duplicate",
  unreadable: "Could not be read",
  new: "New",
};
// The API says what the deposit is to the source. Under the source's name, it reads the other way.
const RELATIONS = {
  duplicate: "A duplicate",
  version: "Another version",
  contains: "Contained in this text",
  contained: "Contains this text",
  quotes: "Shares passages",
  translation: "The same in another language",
};
const LEFT_OUT = { references: "References", furniture: "Running heads and footers", template: "Template text" };
// More colours than these cannot be told apart. Sigla name the sources in any case.
const TONES = 6;
const toneOf = (rank) => `tone-${Math.min(rank, TONES)}`;

// The control that had the focus is gone, so what replaces it takes over.
const focus = (element) => {
  if (element) queueMicrotask(() => element.focus());
};
const pageOf = ({ places: [first] }) => first && `p. ${first.label ?? first.page}`;

function BesideSource({ report, source }) {
  const [state, setState] = useState({});
  const a = { id: report.check.id, text: report.text };
  const result = useLoad(async (signal) => ({ a, b: await getDocument(report.collection, source.document, signal) }), []);
  return html`<${Title} class="unseen">${a.id} beside ${nameOf(source)}<//>
    <div><button class="plain" ref=${focus} onClick=${() => go(changed({ source: null }))}>← All sources</button></div>
    <${Loaded} result=${result}>
      ${(documents) => html`<${Pair} documents=${documents} matches=${source.matches} state=${state}
        onState=${(changes) => setState({ ...state, ...changes })} />`}
    <//>`;
}

/** One button in both states, so that it keeps the focus. `subject` is {source} or {match}. */
function Dismissal({ what, subject, report, onDismiss, onRestore }) {
  const [isAsking, setAsking] = useState(false);
  if (!onDismiss) return null;
  const made = report.dismissals.find((one) =>
    subject.match ? one.match === subject.match : !one.match && one.source === subject.source,
  );
  const act = async ({ note }) => {
    await (made ? onRestore(subject) : onDismiss({ ...subject, note }));
    setAsking(false);
  };
  const verb = made ? "Restore" : "Dismiss";
  return html`<div>
    ${made && html`<p>Dismissed${made.note ? html`: <bdi>${made.note}</bdi>` : "."}</p>`}
    <${Writing}><button class="plain" onClick=${() => setAsking(true)}>${verb} ${what}…</button><//>
    ${isAsking &&
    html`<${Dialog} title="${verb} ${what}?" onClose=${() => setAsking(false)}>
      <${Form} act=${act} submit=${verb}>
        ${made
          ? html`<p>It will count again, and its note will be deleted.</p>`
          : html`<${Field} label="Note" name="note" hint="Why it should not count. The report shows this." wide autofocus />`}
      <//>
    <//>`}
  </div>`;
}

function Passages({ source, onShow, ...review }) {
  const [isOpen, setOpen] = useState(false);
  const entry = (match) => html`<li key=${match.number}>
    <p dir="auto">${opening(match.a_text, 90)}</p>
    <${Facts} of=${[pageOf(match.a), pageOf(match.b) && `source ${pageOf(match.b)}`, match.quoted && "a quotation", rendering(match), `${percent(match.similarity)} alike`]} />
    ${!match.dismissed && html`<button class="plain" onClick=${() => onShow(match.a.start)}>Show passage ${match.number}</button>`}
    <${Dismissal} what="passage ${match.number}" subject=${{ match: match.number }} ...${review} />
  </li>`;
  return html`<details class="options" onToggle=${({ target }) => setOpen(target.open)}>
    <summary>${counted(source.matches.length, "passage")}</summary>
    ${isOpen && html`<ol class="entries">${source.matches.map(entry)}</ol>`}
  </details>`;
}

function LeftOut({ check }) {
  const item = ([kind, parts]) => html`<li>
    ${LEFT_OUT[kind]}: ${counted(sum(parts, (one) => one.letters), "letter")},
    ${" "}${number(sum(parts, (one) => one.shared_letters))} of them shared
  </li>`;
  return html`<h2>Left out</h2>
    <ul class="note">${Array.from(group(check.left_out, (one) => one.kind), item)}</ul>
    <p class="note">These are underlined with dots. With them, ${percent(check.total_coverage)} is shared.</p>`;
}

/** `children` are what can be done with it. Without `onDismiss` and `onRestore` it is only shown. */
export function CheckReport({ report, query, children, ...reviewing }) {
  const { check } = report;
  const [only, setOnly] = useState(null);
  const reader = useRef(null);
  const text = useMemo(() => new Text(report.text), [report.text]);
  const sources = [...check.sources, ...check.batch];
  const spans = useMemo(() => {
    const ofSource = (source, rank) =>
      source.matches
        .filter((match) => !match.dismissed && (only ?? rank) === rank)
        .flatMap((match) => sharedSpans(match, "a").map((span, place) => (
          { ...span, rank, source, tone: toneOf(rank), siglum: place ? null : siglum(rank) }
        )));
    const leftOut = check.left_out.map(({ span }) => ({ ...span, rank: Infinity, tone: "rejected" }));
    return [...sources.flatMap(ofSource), ...leftOut];
  }, [check, only]);
  const isHeld = (source) => check.sources.includes(source) && !report.gone.includes(source.document);
  const open = (source) => isHeld(source) && go(changed({ source: source.document }));
  const opened = check.sources.find((source) => source.document === query.source && isHeld(source));
  if (opened) return html`<${BesideSource} key=${query.source} report=${report} source=${opened} />`;

  const showOnly = (source, rank) => {
    setOnly(rank === only ? null : rank);
    reader.current.show(min(source.matches, ({ a }) => a.start) ?? 0);
  };
  const entry = (source) => {
    const rank = sources.indexOf(source);
    const record = isHeld(source) && report.links[source.document];
    return html`<li key=${rank}>
      <span class="swatch ${toneOf(rank)}">${siglum(rank)}</span>
      <div>
        <${Citation} of=${source} href=${isHeld(source) && link("document", { id: source.document })} />
        <p><i>${RELATIONS[source.relation]}.</i> ${!source.dismissed && `Coverage ${percent(source.coverage)}.`} ${source.difference}</p>
        <${Facts} of=${[
          !source.dismissed && `${percent(source.source_coverage)} of it is used`,
          `${percent(source.similarity)} alike`,
          source.shared_authors.length > 0 && `also by ${source.shared_authors.join("; ")}`,
          report.gone.includes(source.document) && "deleted or replaced since",
        ]} />
        <div class="row">
          <button class="plain" aria-pressed=${rank === only} onClick=${() => showOnly(source, rank)}>Show only this</button>
          ${isHeld(source) && html`<button class="plain" onClick=${() => open(source)}>Side by side</button>`}
          ${typeof record === "string" && html`<a class="note" href=${record} rel="noreferrer">Its record</a>`}
        </div>
        <${Dismissal} what="source ${siglum(rank)}" subject=${{ source: source.document }} report=${report} ...${reviewing} />
        <${Passages} source=${source} onShow=${(offset) => reader.current.show(offset)} report=${report} ...${reviewing} />
      </div>
    </li>`;
  };
  const standing = check.sources.filter((source) => !source.dismissed).length;
  const found = standing
    ? `${percent(check.coverage)} of it is in the collection, in ${counted(standing, "source")}.`
    : check.verdict !== "unreadable" && (check.sources.length ? "Every source is dismissed." : "None of it was found in the collection.");
  const inBatch = check.batch_coverage > 0 && `${percent(check.batch_coverage)} is in other deposits of its batch.`;
  const slight = check.flags.filter((flag) => !flag.serious).map((flag) => flag.description);
  return html`<div class="with-margin open-book">
    <article>
      <${Title}>${check.id}<//>
      <p class="lede" role="status" tabindex="-1" ref=${focus}><strong>${VERDICTS[check.verdict]}.</strong> ${found} ${inBatch}</p>
      <ul class="note">${[...check.reasons, ...slight].map((reason) => html`<li>${withoutFlags(reason)}</li>`)}</ul>
      ${report.text && html`<${Reader} text=${text} label="The text" spans=${spans} handle=${reader} onPick=${(span) => open(span.source)} />`}
    </article>
    <section aria-labelledby="sources">
      <div class="form">${children}</div>
      <div class="heading">
        <h2 id="sources">Sources</h2>
        <a class="note" href=${link("check")}>Check another</a>
      </div>
      <${Notes} of=${[check.note !== check.unread && check.note]} />
      <ol class="entries sources">${check.sources.map(entry)}</ol>
      ${check.batch.length > 0 &&
      html`<h2>Other deposits of its batch</h2>
        <ol class="entries sources">${check.batch.map(entry)}</ol>`}
      ${check.left_out.length > 0 && html`<${LeftOut} check=${check} />`}
    </section>
  </div>`;
}
