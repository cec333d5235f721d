// A deposit, coloured by the stored documents that it shares text with.

import { html } from "htm/preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { min } from "d3-array";
import { goAfter, link } from "../address.js";
import { getDocument, send, upload, within } from "../api.js";
import { DropZone, topNames } from "../parts/drop.js";
import { Form } from "../parts/forms.js";
import { Loaded, useLoad } from "../parts/loading.js";
import { Pair } from "../parts/pair.js";
import { Reader } from "../parts/reader.js";
import { Citation, Facts, Notes, Title } from "../parts/type.js";
import { Text } from "../text.js";
import { counted, nameOf, percent, siglum } from "../wording.js";

// The API says what the deposit is to the source. Under the source's name, it reads the other way.
const RELATIONS = {
  duplicate: "A duplicate",
  version: "Another version",
  contains: "Contained in this text",
  contained: "Contains this text",
  quotes: "Quoted",
};
// More colours than these cannot be told apart. Sigla name the sources in any case.
const TONES = 6;
const toneOf = (rank) => `tone-${Math.min(rank, TONES)}`;

// The control that had the focus is gone, so what replaces it takes over.
const focus = (element) => {
  if (element) queueMicrotask(() => element.focus());
};

function BesideSource({ collection, deposit, source, onBack }) {
  const [state, setState] = useState({});
  const result = useLoad(
    async (signal) => ({ a: deposit, b: await getDocument(collection, source.document, signal) }),
    [],
  );
  return html`<div><button class="plain" ref=${focus} onClick=${onBack}>← All sources</button></div>
    <${Loaded} result=${result}>
      ${(documents) => html`<${Pair} documents=${documents} matches=${source.matches} state=${state}
        onState=${(changes) => setState({ ...state, ...changes })} />`}
    <//>`;
}

function Report({ collection, deposit, check }) {
  const { sources, coverage, note } = check;
  const [only, setOnly] = useState(null);
  const [opened, setOpened] = useState(null);
  const reader = useRef(null);
  const text = useMemo(() => new Text(deposit.text), [deposit]);
  const spans = useMemo(
    () =>
      sources.flatMap((source, rank) =>
        only && only !== source
          ? []
          : source.matches.map(({ a }) => ({ ...a, rank, source, tone: toneOf(rank), siglum: siglum(rank) })),
      ),
    [sources, only],
  );
  if (opened) {
    return html`<${Title} class="unseen">${nameOf(deposit)} beside ${nameOf(opened)}<//>
      <${BesideSource} collection=${collection} deposit=${deposit} source=${opened} onBack=${() => setOpened(null)} />`;
  }
  const showOnly = (source) => {
    setOnly(source === only ? null : source);
    reader.current.show(min(source.matches, ({ a }) => a.start));
  };
  const entry = (source, rank) => html`<li>
    <span class="swatch ${toneOf(rank)}">${siglum(rank)}</span>
    <div>
      <${Citation} of=${source} href=${link("document", { id: source.document })} />
      <p>
        <i>${RELATIONS[source.relation]}.</i> Coverage ${percent(source.coverage)}.
      </p>
      <${Facts} of=${[`${percent(source.source_coverage)} of it is used`, `${percent(source.similarity)} alike`]} />
      <div class="row">
        <button class="plain" aria-pressed=${source === only} onClick=${() => showOnly(source)}>Show only this</button>
        <button class="plain" onClick=${() => setOpened(source)}>Side by side</button>
      </div>
    </div>
  </li>`;
  return html`<div class="with-margin open-book">
    <article>
      <${Title}>${nameOf(deposit)}<//>
      <p class="lede" tabindex="-1" ref=${focus}>
        ${sources.length
          ? `${percent(coverage)} of it is in the collection, in ${counted(sources.length, "source")}.`
          : "None of it was found in the collection."}
      </p>
      <${Reader} text=${text} label="The text" spans=${spans} handle=${reader} onPick=${(span) => setOpened(span.source)} />
    </article>
    <section aria-labelledby="sources">
      <div class="heading">
        <h2 id="sources">Sources</h2>
        <a class="note" href=${link("check")}>Check another</a>
      </div>
      <${Notes} of=${[note]} />
      <ol class="entries sources">${sources.map(entry)}</ol>
    </section>
  </div>`;
}

function Stored({ collection, id }) {
  const load = async (signal) => {
    const deposit = await getDocument(collection, id, signal);
    const body = { id, text: deposit.text, exclude_self: true };
    return { deposit, check: await send("POST", within(collection, "check"), body, signal) };
  };
  const result = useLoad(load, []);
  return html`<${Loaded} result=${result}>${(data) => html`<${Report} collection=${collection} ...${data} />`}<//>`;
}

export default function Check({ collection, query }) {
  const [checked, setChecked] = useState(null);
  const check = (deposit) =>
    goAfter(async () => {
      setChecked({ deposit, check: await send("POST", within(collection, "check"), { text: deposit.text }) });
      return link("check", { result: 1 });
    });
  const onFiles = async (files) => {
    const { documents, notes } = await upload("read", { files, pages: files.length > 1 });
    if (documents.length !== 1) {
      const advice = "Check one at a time here, or all at once with “pecia check”.";
      throw new Error(documents.length ? `That holds ${counted(documents.length, "text")}. ${advice}` : notes.join(" "));
    }
    await check({ id: files.length > 1 ? topNames(files)[0] : documents[0].id, text: documents[0].text });
  };
  if (query.document) return html`<${Stored} key=${query.document} collection=${collection} id=${query.document} />`;
  if (query.result && checked) return html`<${Report} collection=${collection} ...${checked} />`;
  return html`<div class="column">
    <${Title}>Check a deposit<//>
    <p class="lede">See what a new text shares with this collection. The text is not stored.</p>
    <${Notes} of=${[query.result && "This address is of a text that was not kept. Drop it here again."]} />
    <${DropZone} label="Drop a file here" hint="One text in any format, or the files of its pages." onFiles=${onFiles} />
    <${Form} act=${({ text }) => check({ id: "Pasted text", text })} submit="Check" working="Checking…">
      <label class="field wide">Or paste the text<textarea name="text" rows="6" dir="auto" required /></label>
    <//>
  </div>`;
}
