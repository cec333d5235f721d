// One edition: its doubts, text, witnesses and figures, and its download.

import { html } from "htm/preact";
import { go, link } from "../address.js";
import { get, send } from "../api.js";
import { Delete } from "../parts/dialog.js";
import { Download, Field, Form } from "../parts/forms.js";
import { follow } from "../parts/jobs.js";
import { Button, Loaded, More, useLoad, usePages } from "../parts/loading.js";
import { Review } from "../parts/review.js";
import { Facts, Notes, Share, Table, Title } from "../parts/type.js";
import { WitnessForm } from "../parts/witnesses.js";
import { counted, moment, number, siglum } from "../wording.js";

const FORMATS = { epub: "EPUB", txt: "Plain text", html: "HTML", tei: "TEI", json: "CollateX JSON" };
// As the API lists doubts.
const DOUBTFUL = 0.95;
const BLOCKS = 60;

const toWord = (edition, word) => link("edition", { id: edition.id, word: Math.max(0, word) });
const pageOf = ({ label, page }) => `p. ${label ?? page}`;

function FullText({ edition, path, word }) {
  const pages = usePages(`${path}/blocks`, "blocks", { word, page_size: BLOCKS });
  const { chapters, direction, language } = edition.summary;
  const block = ({ kind, word: first, words, confidences, italic }) => {
    const set = words.map((text, place) => {
      const [, letters, space] = /^(.*?)(\s*)$/s.exec(text);
      const styled = italic.includes(first + place) ? html`<i>${letters}</i>` : letters;
      return confidences[place] < DOUBTFUL
        ? html`<a class="doubt" href=${toWord(edition, first + place)}>${styled}</a>${space}`
        : html`<span data-word=${first + place}>${styled}</span>${space}`;
    });
    const way = html`<a class="pilcrow" href=${toWord(edition, first)} aria-label="Review from word ${first}">¶</a>`;
    return kind === "heading" ? html`<h2>${way}${set}</h2>` : html`<p class=${kind}>${way}${set}</p>`;
  };
  const onDblClick = ({ target }) => {
    const number = target.closest("[data-word]")?.dataset.word;
    if (number) go(toWord(edition, number));
  };
  const chapter = (one) =>
    html`<li><a href=${link("edition", { id: edition.id, part: "text", word: one.word })} dir="auto">${one.title}</a></li>`;
  return html`<div class="with-margin">
    <div>
      <${Loaded} result=${pages}>
        ${({ blocks }) => html`<div class="book" dir=${direction} lang=${language} onDblClick=${onDblClick}>
            ${blocks.map(block)}
          </div>
          <${More} pages=${pages} />`}
      <//>
    </div>
    <div>
      <p class="note">A marked word is doubtful, and opens its readings. So does a double click on any other word.</p>
      ${chapters.length > 0 && html`<h2>Contents</h2><ol class="choices">${chapters.map(chapter)}</ol>`}
    </div>
  </div>`;
}

function Witnesses({ edition, path, onChange }) {
  const { witnesses, rejected } = edition.summary;
  const rebuild = async (changes) => {
    await follow(await send("POST", `${path}/rebuild`, changes));
    onChange();
  };
  const row = ({ name, characters, coverage, agreement, weight }, place) => {
    const isPreferred = edition.options.prefer === name;
    return html`<tr key=${name}>
      <td><span class="siglum">${siglum(place)}</span> <bdi>${name}</bdi></td>
      <td>
        <div class="row">
          <${Button} class="plain" aria-pressed=${isPreferred} act=${() => rebuild({ prefer: isPreferred ? "" : name })}>Prefer<//>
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
    <${Notes} of=${rejected.map(({ name, reason }) => `“${name}” was left out, as it is ${reason}.`)} />
    <div class="column">
      <h2>Add witnesses</h2>
      <p class="note">The edition is made again, and your decisions stay.</p>
      <${WitnessForm} path="${path}/rebuild" collection=${edition.collection} submit="Add and rebuild"
        part="witnesses" onBuilt=${onChange} />
    </div>`;
}

/** A paged list under an edition, whose route and field have one name. */
function Listed({ path, field, empty, children }) {
  const pages = usePages(`${path}/${field}`, field, {});
  const content = ({ [field]: items }) =>
    items.length ? html`${children(items, pages.reload)}<${More} pages=${pages} />` : html`<p>${empty}</p>`;
  return html`<${Loaded} result=${pages}>${content}<//>`;
}

function Decisions({ edition, path, onChange }) {
  const table = (corrections, reload) => {
    const undo = async (id) => {
      await send("DELETE", `${path}/corrections/${id}`);
      reload();
      onChange();
    };
    const row = ({ id, word, was, text, witness, created }) => html`<tr key=${id}>
      <td>${word == null ? html`<bdi>${was}</bdi> <strong>unplaced</strong>` : html`<a href=${toWord(edition, word)}><bdi>${was}</bdi></a>`}</td>
      <td>${text === was ? html`<i>kept</i>` : text ? html`<bdi>${text}</bdi>` : html`<i>struck out</i>`}</td>
      <td><${Facts} of=${[moment(created), witness]} /></td>
      <td><${Button} class="plain" act=${() => undo(id)}>Take back<//></td>
    </tr>`;
    return html`<${Table} label="Decisions" columns=${["Was", "Now", "Made", "Change"]}>${corrections.map(row)}<//>
      ${corrections.some((one) => one.word == null) &&
      html`<p class="note">The passage of an unplaced decision has gone. The decision returns with it.</p>`}`;
  };
  return html`<${Listed} path=${path} field="corrections" empty="No reading has been decided yet.">${table}<//>`;
}

function Omissions({ path }) {
  const row = (one) => html`<tr>
    <td dir="auto" class="broad">${one.text}</td>
    <td><${Facts} of=${[one.kind, one.witness, pageOf(one)]} /></td>
  </tr>`;
  return html`<${Listed} path=${path} field="omissions" empty="Nothing was left out.">
    ${(omissions) => html`<${Table} label="Left out" columns=${["Text", "From"]}>${omissions.map(row)}<//>`}
  <//>`;
}

function Figures({ path }) {
  const form = (figure) => {
    const save = ({ caption = "", description = "" }) =>
      send("PATCH", `${path}/figures/${encodeURIComponent(figure.id)}`, { caption, description });
    return html`<li key=${figure.id}>
      <${Form} act=${save} submit="Save" done="Saved.">
        <div class="row">
          <${Field} wide label="Caption, ${figure.unplaced ? "unplaced" : pageOf(figure)}" name="caption" defaultValue=${figure.caption} />
          <${Field} wide label="What the picture shows" name="description" defaultValue=${figure.description} />
        </div>
      <//>
    </li>`;
  };
  return html`<${Listed} path=${path} field="figures" empty="No figure was found in the witnesses.">
    ${(figures) => html`<ul class="entries figures">${figures.map(form)}</ul>`}
  <//>`;
}

function Details({ edition, path, onChange }) {
  const { title, author, language } = edition.summary;
  const save = async (fields) => {
    await send("PATCH", path, { title: "", author: "", language: "", ...fields });
    onChange();
  };
  const remove = async () => {
    await send("DELETE", `${path}?force=true`);
    go(link("editions"));
  };
  return html`<div class="column">
    <${Form} act=${save} submit="Save" done="Saved.">
      <${Field} wide label="Title" name="title" defaultValue=${title} />
      <${Field} wide label="Author" name="author" defaultValue=${author} />
      <${Field} label="Language" name="language" defaultValue=${language} hint="A tag such as en or pt-BR." />
    <//>
    <${Delete} what="edition" act=${remove}>Its witnesses, its ${counted(edition.corrections, "decision")} and its descriptions of figures go with it.<//>
  </div>`;
}

const PARTS = [
  ["", "Doubts", Review],
  ["text", "Text", FullText],
  ["witnesses", "Witnesses", Witnesses],
  ["decisions", "Decisions", Decisions],
  ["figures", "Figures", Figures],
  ["omissions", "Left out", Omissions],
  ["details", "Title page", Details],
];

export default function Edition({ query }) {
  const path = `editions/${encodeURIComponent(query.id)}`;
  const result = useLoad((signal) => get(path, {}, signal), []);
  const [current, , Part] = PARTS.find(([part]) => part === query.part) ?? PARTS[0];
  const tab = ([part, label]) =>
    html`<a href=${link("edition", { id: query.id, part })} aria-current=${part === current && "page"}>${label}</a>`;
  const content = (edition) => {
    const { title, author, words, witnesses, doubts } = edition.summary;
    const facts = [counted(words, "word"), counted(witnesses.length, "witness", "witnesses")];
    return html`<div class="heading">
        <div>
          <${Title}>${title}<//>
          <${Facts} of=${[author, ...facts, `${number(doubts)} doubtful`, `${number(edition.corrections)} decided`, edition.unplaced > 0 && `${number(edition.unplaced)} unplaced`]} />
        </div>
        <${Download} class="primary" path="${path}/download" formats=${FORMATS}>Download<//>
      </div>
      <nav class="tabs" aria-label="Parts of the edition">${PARTS.map(tab)}</nav>
      <${Part} edition=${edition} path=${path} word=${query.word} onChange=${result.reload} />`;
  };
  return html`<${Loaded} result=${result}>${content}<//>`;
}
