// One document, with those related to it in the margin.

import { html } from "htm/preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { link } from "../address.js";
import { get, getDocument, send, within } from "../api.js";
import { DeleteTexts } from "../parts/dependents.js";
import { Dialog } from "../parts/dialog.js";
import { Field, Form } from "../parts/forms.js";
import { endedJobs } from "../parts/jobs.js";
import { Loaded, Writing, useLoad } from "../parts/loading.js";
import { OnThePage } from "../parts/page-images.js";
import { Reader } from "../parts/reader.js";
import { Citation, Facts, OwnColumns, Notes, Share, Title } from "../parts/type.js";
import { MakeEdition } from "../parts/witnesses.js";
import { Text } from "../text.js";
import { dateLabel } from "../dates.js";
import { capitalised, counted, nameOf, opening, rendering } from "../wording.js";

const RELATED = 20;

function Related({ collection, id }) {
  const fields = { document: id, limit: RELATED, passages: 1 };
  const result = useLoad((signal) => get(within(collection, "related"), fields, signal), [endedJobs.use()]);
  const entry = (hit) => html`<li>
    <${Share} value=${hit.score} />
    <${Citation} of=${hit} href=${link("compare", { a: id, b: hit.document, translations: hit.by === "meaning" || null })}
      also=${[rendering(hit.passages[0] ?? {})]} />
    ${hit.passages[0]
      ? html`<p dir="auto">${opening(hit.passages[0].excerpt, 80)}</p>`
      : html`<p class="note">Alike in wording, with no passage in common.</p>`}
  </li>`;
  const content = ({ hits, note }) =>
    html`<${Notes} of=${[note ?? (!hits.length && "No other document is like this one."),
        hits.length === RELATED && `These are the ${RELATED} most like it.`]} />
      <ol class="entries related">${hits.map(entry)}</ol>`;
  return html`<${Loaded} result=${result}>${content}<//>`;
}

function Details({ collection, stored, onChange }) {
  const [isOpen, setOpen] = useState(false);
  const now = { title: stored.title, date: stored.date_as_written ?? stored.date, series: stored.series, language: stored.language };
  const save = async (typed) => {
    const changes = Object.keys(now).flatMap((name) => (typed[name] == now[name] ? [] : [[name, typed[name] ?? ""]]));
    if (changes.length) await send("POST", within(collection, "metadata"), { id: stored.id, ...Object.fromEntries(changes) });
    setOpen(false);
    onChange();
  };
  return html`<button class="plain" onClick=${() => setOpen(true)}>Correct its date or title…</button>
    ${isOpen &&
    html`<${Dialog} title="This document’s details" onClose=${() => setOpen(false)}>
      <${Form} act=${save} submit="Save">
        ${Object.entries(now).map(([name, value]) => html`<${Field} label=${capitalised(name)} name=${name} defaultValue=${value} />`)}
      <//>
    <//>`}`;
}

function Reading({ collection, stored, query, onChange }) {
  const text = useMemo(() => new Text(stored.text), [stored.text]);
  const spans = useMemo(() => {
    const span = { start: Number(query.start), end: Number(query.end) };
    return 0 <= span.start && span.start < span.end && span.end <= text.length ? [span] : [];
  }, [text, query.start, query.end]);
  const reader = useRef(null);
  useEffect(() => {
    if (spans.length) reader.current.show(spans[0].start);
  }, [spans]);
  const { id, title, date, date_as_written: written, series, language, metadata } = stored;
  const dated = written ? `${dateLabel(date) ?? "undated"} (written “${opening(written, 80)}”)` : dateLabel(date);
  const others = Object.fromEntries(Object.entries(metadata).filter(([, value]) => typeof value !== "object"));
  return html`<div class="with-margin open-book">
    <article>
      <${Title}>${nameOf(stored)}<//>
      <${Facts} of=${[dated, series, title && id, language, counted(text.length, "character")]} />
      <${OwnColumns} of=${others} />
      ${spans.length > 0 && html`<div><${OnThePage} collection=${collection} id=${id} span=${spans[0]} /></div>`}
      <${Reader} text=${text} label="The text" language=${language} spans=${spans}
        selected=${spans[0]} handle=${reader} />
    </article>
    <section aria-labelledby="related">
      <h2 id="related">Related documents</h2>
      <p class="note">
        Choose one to read it beside this. Or see this text’s <a href=${link("families", { document: id })}>families</a>,
        or <a href=${link("check", { document: id })}>colour it by source</a>.
      </p>
      <${Related} collection=${collection} id=${id} />
      <${Writing}>
        <div class="row">
          <${MakeEdition} class="plain" of=${{ collection, copies_of: id }}>Make an edition from its copies<//>
          <${Details} collection=${collection} stored=${stored} onChange=${onChange} />
          <${DeleteTexts} collection=${collection} id=${id} then=${link("read")}>“<bdi>${id}</bdi>” goes, with its matches.<//>
        </div>
      <//>
    </section>
  </div>`;
}

export default function Document({ collection, query }) {
  const result = useLoad((signal) => getDocument(collection, query.id, signal), []);
  return html`<${Loaded} result=${result}>
    ${(stored) => html`<${Reading} collection=${collection} stored=${stored} query=${query} onChange=${result.reload} />`}
  <//>`;
}
