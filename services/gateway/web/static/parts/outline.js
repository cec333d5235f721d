// The outline of a book: its headings, doubts about structure, pictures, notes, pages and
// omissions in their order, beside the place where the chosen one is mended.

import { html } from "htm/preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { amend, changed } from "../address.js";
import { get, getAll, send } from "../api.js";
import { number, opening } from "../wording.js";
import { kindOf, toWord, wordsOf } from "./book.js";
import { Field, Switch } from "./forms.js";
import { Button, Loaded, Writing, useLoad } from "./loading.js";
import { DoubtForm, FigureForm, MENDS, MendForm, NoteForm, OmissionForm, PageForm } from "./mending.js";
import { CutOut, PageScan } from "./scan.js";
import { Facts } from "./type.js";
import { undoLast } from "./undoing.js";

const WIDTH = 90;
const pageOf = ({ label, page }) => `p. ${label ?? page}`;
const toEntry = ({ word, key }) => changed({ word, entry: key });

// Where the API lists each kind of entry, what an entry says, and the form that deals with it.
const KINDS = {
  heading: {
    label: "Headings",
    entry: ({ title, level }) => ({ name: `Heading, level ${level}`, text: title }),
  },
  doubt: {
    label: "Doubts",
    list: ["structure-doubts", "doubts"],
    entry: ({ word, about, reason, text }) => ({ id: `${word}-${about}`, name: "In doubt", text, facts: [reason], needsWork: true }),
    Form: DoubtForm,
  },
  figure: {
    label: "Pictures",
    list: ["figures", "figures"],
    entry: (one) => ({
      name: "Picture",
      text: one.caption || one.description || "Without a caption",
      facts: [one.unplaced ? "unplaced" : pageOf(one), !one.description && "not described"],
      needsWork: !one.description,
    }),
    Form: FigureForm,
  },
  note: {
    label: "Notes",
    list: ["notes", "notes"],
    entry: (one) => ({ name: `Note ${one.number}`, text: one.text }),
    Form: NoteForm,
  },
  page: {
    label: "Pages",
    list: ["pages", "pages"],
    entry: ({ label, page }) => ({ name: "Page", text: label ?? "Without a number", facts: [page && `image ${page}`] }),
    Form: PageForm,
  },
  omission: {
    label: "Omissions",
    list: ["omissions", "omissions"],
    entry: (one) => ({ name: "Left out", text: one.text, facts: [one.kind, one.witness, pageOf(one)] }),
    Form: OmissionForm,
  },
};
const USUAL_KINDS = "heading,doubt,figure";

async function entriesOf(kind, edition, path, signal) {
  const { list, entry } = KINDS[kind];
  const items = list ? await getAll(`${path}/${list[0]}`, list[1], {}, signal) : edition.summary.chapters;
  return items.map((item) => {
    const { id = item.id ?? item.word, ...shown } = entry(item);
    return { ...shown, key: `${kind}-${id}`, kind, item, word: Math.min(Math.max(0, item.word), edition.summary.words - 1) };
  });
}

/** The block that holds a word, between its neighbours. */
async function blocksAround(path, word, signal) {
  const from = async (first, page_size) => (await get(`${path}/blocks`, { word: first, page_size }, signal)).blocks;
  const [block, next] = await from(word, 2);
  const [previous] = block?.word > 0 ? await from(block.word - 1, 1) : [];
  return { block, next, previous: previous?.word < block?.word ? previous : null };
}

/** `notes` are the entries of the book's notes, and `page` is what *Whole page* shows. */
function Passage({ edition, path, word, notes, page, changes, mend }) {
  const result = useLoad((signal) => blocksAround(path, word, signal), [word, changes]);
  const [showsPage, setShowsPage] = useState(false);
  const pane = useRef(null);
  useLayoutEffect(() => {
    const mark = pane.current?.querySelector("mark");
    if (mark) pane.current.scrollTop = mark.offsetTop - pane.current.clientHeight / 2;
  }, [word, result.data]);
  const { direction, language } = edition.summary;
  const neighbour = (label, block) => html`<p class="neighbour">
    <button class="plain" aria-disabled=${!block} onClick=${() => block && amend({ word: block.word })}>${label}</button>
    <${Facts} of=${block ? [kindOf(block), opening(block.words.join(""), WIDTH / 2)] : ["none"]} />
  </p>`;
  const onClick = ({ target }) => {
    const chosen = target.closest("[data-word]")?.dataset.word;
    if (chosen) amend({ word: chosen });
  };
  const content = ({ block, previous, next }) => {
    if (!block) return html`<p>The book has no text here.</p>`;
    const words = block.words.flatMap((text, place) => (text.trim() ? [[block.word + place, text.trim()]] : []));
    const isHeld = word < block.word + block.words.length && word >= (previous ? previous.word + previous.words.length : 0);
    const mendHere = (fields) => {
      if (!isHeld) throw new Error("The block of that word is not in sight yet. Try again.");
      return mend(fields);
    };
    const called = notes.filter((note) => block.word <= note.word && note.word < block.word + block.words.length);
    const marksAt = (at) => called.filter((note) => note.word === at).map(({ item }) => html`<sup>${item.number}</sup>`);
    const set = (letters, at) => [html`<${at === word ? "mark" : "span"} data-word=${at}>${letters}<//>`, marksAt(at)];
    const note = (entry) => html`<li><a href=${toEntry(entry)}>${entry.name}</a> <bdi>${opening(entry.text, WIDTH)}</bdi></li>`;
    return html`${neighbour("Block before", previous)}
      <div class="block" role="group" aria-label="The block" tabindex="0" ref=${pane} onClick=${onClick}>
        <small aria-live="polite">${kindOf(block)}<span class="unseen">: ${opening(block.words.join(""), WIDTH)}</span></small>
        <p dir=${direction} lang=${language}>${wordsOf(block, set)}</p>
      </div>
      ${called.length > 0 && html`<ul class="called">${called.map(note)}</ul>`}
      ${neighbour("Block after", next)}
      ${edition.with_images.length > 0 &&
      html`<${CutOut} path=${path} of=${{ word, extent: "line" }} alt="The line as it was printed, with the word framed" />`}
      <div class="row">
        <${Field} label="The word" options=${words} value=${word} onChange=${({ target }) => amend({ word: target.value })} />
        <a class="note beside" href=${toWord(edition, word)}>See its readings</a>
        <a class="note beside" href=${toWord(edition, word, "text")}>Read on from here</a>
        ${edition.with_images.length > 0 &&
        html`<button class="plain beside" aria-pressed=${showsPage} onClick=${() => setShowsPage(!showsPage)}>Whole page</button>`}
      </div>
      ${showsPage && html`<${PageScan} path=${path} of=${page} />`}
      <${Writing}><${MendForm} block=${block} word=${word} changes=${changes} mend=${mendHere} /><//>`;
  };
  return html`<${Loaded} result=${result}>${content}<//>`;
}

/** With `only`, it lists one kind of entry, and `empty` says that there is none. */
export function Outline({ edition, path, query, onChange, only, empty = "The book has nothing of these kinds." }) {
  const kinds = Object.keys(KINDS).filter((kind) => (only ?? query.show ?? USUAL_KINDS).split(",").includes(kind));
  const [changes, setChanges] = useState(0);
  const [said, setSaid] = useState("");
  const load = async (signal) => {
    // A block shows its notes even if they are not listed, and an omission may be a note or a caption.
    const needed = [...new Set([...kinds, "note", "figure"])];
    const found = (await Promise.all(needed.map((kind) => entriesOf(kind, edition, path, signal)))).flat();
    const kept = new Set(found.filter(({ kind }) => kind === "note" || kind === "figure").map(({ item }) => item.id));
    for (const { kind, item, facts } of found) {
      if (kind === "omission" && kept.has(item.id)) facts.push("the ebook has it beside the text");
    }
    return found.sort((one, other) => one.word - other.word);
  };
  const result = useLoad(load, [kinds, changes, edition.summary.chapters]);
  const all = result.data ?? [];
  const entries = all.filter((entry) => kinds.includes(entry.kind));
  const chosen = query.word ? all.find((entry) => entry.key === query.entry) : entries[0];
  const word = Number(query.word ?? chosen?.word ?? 0);

  const heading = useRef(null);
  const toHeading = () => heading.current?.focus();
  // The form that was used may be gone afterwards, and the focus with it.
  useLayoutEffect(() => {
    if (changes && document.activeElement === document.body) toHeading();
  }, [changes, result.data]);
  const done = (message, fields = { word, entry: chosen?.key }) => {
    if (heading.current) amend(fields);
    setSaid(message);
    setChanges((count) => count + 1);
    onChange();
  };
  const mend = async (fields) => {
    const { action, at } = await send("POST", `${path}/mends`, { ...fields, build: edition.build });
    const next = action === "confirm" && chosen?.kind === "doubt" && entries.find((one) => one.kind === "doubt" && one.word > chosen.word);
    done(`${MENDS[action].made} at “${at}”.`, next ? { word: next.word, entry: next.key } : undefined);
  };
  const describe = async ({ id }, fields) => {
    await send("PATCH", `${path}/figures/${encodeURIComponent(id)}`, fields);
    done("The picture was saved.");
  };
  const undo = async () => {
    const undone = await undoLast(path);
    done(undone.said, undone.word === null ? {} : { word: undone.word, entry: null });
  };

  const shows = (kind, isOn) => [...kinds.filter((other) => other !== kind), ...(isOn ? [kind] : [])].join() || "none";
  const kindSwitch = ([kind, { label }]) =>
    html`<${Switch} label=${label} checked=${kinds.includes(kind)} onChange=${({ target }) => amend({ show: shows(kind, target.checked) })} />`;
  const item = (entry) => html`<li key=${entry.key} data-kind=${entry.kind} style=${{ "--level": entry.item.level }}
    class="${entry === chosen ? "selected" : ""} ${entry.needsWork ? "needs-work" : ""}">
    <a href=${toEntry(entry)} aria-current=${entry === chosen} onClick=${toHeading}>
      <bdi>${opening(entry.text, WIDTH)}</bdi>
    </a>
    <${Facts} of=${[!only && entry.name, ...(entry.facts ?? [])]} />
  </li>`;
  const Form = KINDS[chosen?.kind]?.Form;
  // A picture or an omission may lie on a page that has none of the book's words.
  const { page, witness = edition.summary.notes_from } = ["figure", "omission"].includes(chosen?.kind) ? chosen.item : {};
  const ownPage = page && word === chosen.word && edition.with_images.includes(witness) && { page, witness };
  const detail = () => html`<section aria-labelledby="place" class="place">
    <div class="heading">
      <h2 id="place" tabindex="-1" ref=${heading}>${chosen?.name ?? `At word ${number(word)}`}</h2>
      <${Writing}><${Button} class="plain" act=${undo}>Undo the last change<//><//>
    </div>
    <p class="note" role="status">${said}</p>
    ${chosen?.facts && html`<p><${Facts} of=${chosen.facts} /></p>`}
    ${chosen?.text.length > WIDTH && html`<blockquote dir="auto">${chosen.text}</blockquote>`}
    ${chosen?.item.has_picture &&
    html`<${CutOut} path=${path} of=${{ figure: chosen.item.id }} alt=${chosen.item.description || "The picture, not yet described"} />`}
    ${Form && html`<${Writing}><${Form} key=${chosen.key + JSON.stringify(chosen.item)} item=${chosen.item} word=${word} mend=${mend} describe=${describe} /><//>`}
    <${Passage} edition=${edition} path=${path} word=${word} page=${ownPage || { word }} changes=${changes} mend=${mend}
      notes=${all.filter((entry) => entry.kind === "note")} />
  </section>`;
  const content = () =>
    only && !entries.length && !changes
      ? html`<p>${empty}</p>`
      : html`<div class="list-and-detail">
          <section aria-label="Outline" tabindex="0">
            ${!only && html`<div class="row kinds" role="group" aria-label="Show">${Object.entries(KINDS).map(kindSwitch)}</div>`}
            ${entries.length ? html`<ol class="entries outline">${entries.map(item)}</ol>` : html`<p class="note">${empty}</p>`}
          </section>
          ${detail()}
        </div>`;
  return html`<${Loaded} result=${result}>${content}<//>`;
}
