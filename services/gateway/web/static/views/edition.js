// One edition: its doubts, outline, text, witnesses and certificate, and its download.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { go, link } from "../address.js";
import { get, send, upload } from "../api.js";
import { BLOCK_KINDS, FullText, toWord } from "../parts/book.js";
import { Certifying } from "../parts/certifying.js";
import { Delete } from "../parts/dialog.js";
import { DropZone } from "../parts/drop.js";
import { Download, Field, Form } from "../parts/forms.js";
import { follow } from "../parts/jobs.js";
import { Button, Loaded, More, Writing, useLoad, usePages } from "../parts/loading.js";
import { MENDS } from "../parts/mending.js";
import { Outline } from "../parts/outline.js";
import { Review } from "../parts/review.js";
import { Facts, Share, Table, Title } from "../parts/type.js";
import { WitnessForm } from "../parts/witnesses.js";
import { counted, moment, number, opening, siglum } from "../wording.js";

const FORMATS = { epub: "EPUB", docx: "Word", txt: "Plain text", html: "HTML", tei: "TEI", json: "CollateX JSON" };
const LEFT_OUT = { empty: "no text could be read in it", "another work": "it is another work" };

const namesOf = (edition) => edition.summary.witnesses.map((one) => one.name);
const witnessMenu = (edition) => namesOf(edition).map((name) => [name, name]);

/** What the edition lacks of that which it was to be made from. It stands above every part. */
function Shortfall({ edition }) {
  const { collated, rejected } = edition.summary;
  if (collated && !rejected.length) return null;
  return html`<p class="notice" role="status">
    ${rejected.map(({ name, reason }) => html`“<bdi>${name}</bdi>” was left out, as ${LEFT_OUT[reason] ?? reason}.${" "}`)}
    ${!collated && "No other copy was found or given, so the text rests on one witness."}
  </p>`;
}

function PageImages({ edition, path, onChange }) {
  const [files, setFiles] = useState([]);
  const add = async (fields) => {
    if (!files.length) throw new Error("Choose the scan first.");
    await upload(`${path}/images`, { ...fields, files });
    setFiles([]);
    onChange();
  };
  return html`<section>
    <h2>Add page images</h2>
    <p class="note">For a witness that came as OCR without its scan. Each doubt then shows the print.</p>
    <${Form} act=${add} submit="Add the images" done="Added.">
      <${DropZone} label="Drop the scan here" files=${files} onFiles=${setFiles} hint="A PDF, or an image of each page." />
      <div class="row">
        <${Field} label="Pages of" name="witness" options=${witnessMenu(edition)} />
        <${Field} label="First page, if not all" name="page" type="number" min="1" />
      </div>
    <//>
  </section>`;
}

function Witnesses({ edition, path, onChange }) {
  const { witnesses } = edition.summary;
  const rebuild = async (changes) => {
    await follow(await send("POST", `${path}/rebuild`, changes));
    onChange();
  };
  const row = ({ name, characters, coverage, agreement, weight }, place) => {
    const isPreferred = edition.options.prefer === name;
    return html`<tr key=${name}>
      <td><span class="siglum">${siglum(place)}</span> <bdi>${name}</bdi> ${edition.with_images.includes(name) && html`<small>with page images</small>`}</td>
      <td>
        <div class="row">
          <${Writing}>
            <${Button} class="plain" aria-pressed=${isPreferred} act=${() => rebuild({ prefer: isPreferred ? "" : name })}>Prefer<//>
          <//>
          ${witnesses.length > 1 &&
          html`<${Delete} what="witness" act=${() => rebuild({ remove: [name] })}>
            The edition is made again without <bdi>${name}</bdi>.
          <//>`}
        </div>
      </td>
      <td class="figure">${number(characters)}</td>
      <td class="figure"><${Share} value=${coverage} /></td>
      <td class="figure"><${Share} value=${agreement} /></td>
      <td class="figure">${weight.toFixed(2)}</td>
    </tr>`;
  };
  return html`<${Table} label="Witnesses" columns=${["Witness", "Change"]} figures=${["Characters", "Coverage", "Agreement", "Weight"]}>
      ${witnesses.map(row)}
    <//>
    <${Writing}>
      <div class="halves">
        <section>
          <h2>Add witnesses</h2>
          <p class="note">The edition is made again, and your decisions stay.</p>
          <${WitnessForm} path="${path}/rebuild" collection=${edition.collection} submit="Add and rebuild"
            part="witnesses" taken=${namesOf(edition)} onBuilt=${onChange} />
        </section>
        <${PageImages} edition=${edition} path=${path} onChange=${onChange} />
      </div>
    <//>`;
}

/** The corrections or the mends, each with a way to take it back. `cells` gives its wording before and after. */
function Taken({ edition, path, onChange, field, label, columns, part, cells, empty }) {
  const pages = usePages(`${path}/${field}`, field, {});
  const takeBack = async (id) => {
    await send("DELETE", `${path}/${field}/${id}`);
    pages.reload();
    onChange();
  };
  const row = (one) => {
    const [place, outcome] = cells(one);
    return html`<tr key=${one.id}>
      <td>
        ${one.word == null
          ? html`<bdi>${place}</bdi> <strong>unplaced</strong>`
          : html`<a href=${toWord(edition, one.word, part)}><bdi>${place || "‸"}</bdi></a>`}
      </td>
      <td>${outcome}</td>
      <td><${Facts} of=${[moment(one.created), one.witness]} /></td>
      <td><${Writing}><${Button} class="plain" act=${() => takeBack(one.id)}>Take back<//><//></td>
    </tr>`;
  };
  const content = ({ [field]: items }) =>
    items.length
      ? html`<${Table} label=${label} columns=${[...columns, "Made", "Change"]}>${items.map(row)}<//><${More} pages=${pages} />`
      : html`<p class="note">${empty}</p>`;
  return html`<h2>${label}</h2><${Loaded} result=${pages}>${content}<//>`;
}

function Decisions(given) {
  const correction = ({ was, text }) => [was, text === was ? html`<i>kept</i>` : text ? html`<bdi>${text}</bdi>` : html`<i>struck out</i>`];
  const mend = ({ at, action, kind, text, language }) => [
    at,
    html`${MENDS[action].made} <${Facts} of=${[BLOCK_KINDS[kind], text && opening(text, 80), language]} />`,
  ];
  return html`<div class="decisions">
    ${given.edition.unplaced > 0 &&
    html`<p class="note">
      The passage of an unplaced decision has gone. The decision returns with it. Unplaced descriptions are under Figures.
    </p>`}
    <${Taken} ...${given} field="mends" label="Structure" columns=${["At", "Mend"]} part="outline" cells=${mend}
      empty="Nothing has been mended yet." />
    <${Taken} ...${given} field="corrections" label="Readings" columns=${["Was", "Now"]} cells=${correction}
      empty="No reading has been decided yet." />
  </div>`;
}

function Details({ edition, path, onChange }) {
  const { title, author, language, pages_from, notes_from } = edition.summary;
  const save = async (fields) => {
    await send("PATCH", path, { title: "", author: "", language: "", pages_from: "", notes_from: "", ...fields });
    onChange();
  };
  const remove = async () => {
    await send("DELETE", `${path}?force=true`);
    go(link("editions"));
  };
  const [sources, setSources] = useState(edition.options);
  const source = (label, name, now) =>
    html`<${Field} label=${label} name=${name} value=${sources[name] ?? ""} hint=${now ? `Now ${now}.` : "Now none."}
      options=${[["", "The best witness"], ...witnessMenu(edition)]}
      onChange=${({ target }) => setSources({ ...sources, [name]: target.value })} />`;
  return html`<div class="column">
    <${Writing} otherwise="It cannot change the title page.">
      <${Form} act=${save} submit="Save" done="Saved.">
        <${Field} wide label="Title" name="title" defaultValue=${title} />
        <${Field} wide label="Author" name="author" defaultValue=${author} />
        <${Field} label="Language" name="language" defaultValue=${language} hint="A tag such as en or pt-BR." />
        <div class="row">
          ${source("Page numbers from", "pages_from", pages_from)} ${source("Notes and pictures from", "notes_from", notes_from)}
        </div>
      <//>
    <//>
    <${Delete} what="edition" act=${remove}>
      Its witnesses, its ${counted(edition.corrections + edition.mends, "decision")} and its descriptions of figures go with it.
    <//>
  </div>`;
}

const PARTS = [
  ["", "Doubts", Review],
  ["outline", "Outline", Outline],
  ["figures", "Figures", Outline, { only: "figure", empty: "No figure was found in the witnesses." }],
  ["omissions", "Left out", Outline, { only: "omission", empty: "Nothing was left out." }],
  ["text", "Text", FullText],
  ["witnesses", "Witnesses", Witnesses],
  ["decisions", "Decisions", Decisions],
  ["details", "Title page", Details],
  ["certify", "Certify", Certifying],
];

export default function Edition({ query }) {
  const path = `editions/${encodeURIComponent(query.id)}`;
  const result = useLoad((signal) => get(path, {}, signal), []);
  const [current, , Part, settings] = PARTS.find(([part]) => part === query.part) ?? PARTS[0];
  const tab = ([part, label]) =>
    html`<a href=${link("edition", { id: query.id, part })} aria-current=${part === current && "page"}>${label}</a>`;
  const content = (edition) => {
    const { title, author, words, witnesses, doubts } = edition.summary;
    const facts = [counted(words, "word"), counted(witnesses.length, "witness", "witnesses")];
    return html`<div class="heading">
        <div>
          <${Title}>${title}<//>
          <${Facts} of=${[author, ...facts, `${number(doubts)} doubtful`, `${number(edition.corrections + edition.mends)} decided`, edition.unplaced > 0 && `${number(edition.unplaced)} unplaced`]} />
        </div>
        <${Download} class="primary" path="${path}/download" formats=${FORMATS}>Download<//>
      </div>
      <${Shortfall} edition=${edition} />
      <nav class="tabs" aria-label="Parts of the edition">${PARTS.map(tab)}</nav>
      <${Part} key=${current} edition=${edition} path=${path} query=${query} onChange=${result.reload} ...${settings} />`;
  };
  return html`<${Loaded} result=${result}>${content}<//>`;
}
