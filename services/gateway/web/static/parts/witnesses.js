// Choosing the copies that an edition is made from.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { groups } from "d3-array";
import { goAfter, link } from "../address.js";
import { get, send, upload, within } from "../api.js";
import { dateLabel } from "../dates.js";
import { counted, nameOf, number } from "../wording.js";
import { DropZone, renamed } from "./drop.js";
import { Field, Form, Switch } from "./forms.js";
import { follow, tellOf } from "./jobs.js";
import { Button, Loaded, Problem, Writing, useLoad } from "./loading.js";
import { Facts } from "./type.js";

const LISTED = 50;
// Titles and ids are looked through here, in one page. Any document can be found by its text.
const LOOKED_THROUGH = 1000;
const SHORTEST_LINE = 12;

function Stored({ collection, ids, onIds }) {
  const [sought, setSought] = useState("");
  const [known] = useState(new Map());
  const first = useLoad(
    (signal) => get(within(collection, "documents"), { page_size: LOOKED_THROUGH }, signal),
    [],
  );
  const found = useLoad(
    async (signal) =>
      sought.trim().length < SHORTEST_LINE
        ? []
        : (await get(within(collection, "search"), { q: sought, limit: LISTED, meaning: false }, signal)).hits,
    [sought],
  );
  const choice = (id) => html`<li key=${id}>
    <${Switch} checked=${ids.includes(id)}
      onChange=${({ target }) => onIds(target.checked ? [...ids, id] : ids.filter((other) => other !== id))}
      label=${html`<bdi>${nameOf(known.get(id))}</bdi> <${Facts} of=${[dateLabel(known.get(id).date), known.get(id).title && id]} />`} />
  </li>`;
  const list = ({ documents }) => {
    const fits = (one) => `${one.id} ${one.title ?? ""}`.toLowerCase().includes(sought.trim().toLowerCase());
    const hits = (found.data ?? []).map((hit) => ({ ...hit, id: hit.document }));
    const fitting = [...documents.filter(fits), ...hits].slice(0, LISTED);
    for (const one of fitting) known.set(one.id, one);
    return html`<ul class="choices">${[...new Set([...fitting.map((one) => one.id), ...ids])].map(choice)}</ul>
      <p class="note" role="status">
        ${number(ids.length)} chosen. ${fitting.length === LISTED && `Only the first ${LISTED} are listed.`}
      </p>`;
  };
  return html`<fieldset>
    <legend class="unseen">Witnesses in this collection</legend>
    <${Field} wide label="Look for a title, an id or a line of the text" type="search" maxlength="1000"
      onInput=${(event) => setSought(event.target.value)}
      onKeyDown=${(event) => event.key === "Enter" && event.preventDefault()} />
    <${Loaded} result=${first}>${list}<//>
    <${Problem} error=${found.error} />
  </fieldset>`;
}

/** A button that makes an edition of a stored family, cluster or document's copies. */
export function MakeEdition({ of, children, ...attributes }) {
  const make = async () => {
    const job = await follow(await send("POST", "editions", of));
    return link("edition", { id: job.summary.edition });
  };
  return html`<${Writing}><${Button} act=${() => goAfter(make)} ...${attributes}>${children}<//><//>`;
}

const folderOf = (file) => file.name.slice(0, Math.max(0, file.name.lastIndexOf("/")));

/** As the server reads them: the files of one folder are the pages of one copy. */
function copiesIn(files) {
  return groups(files, (file) => folderOf(file) || file).map(([key, pages]) => ({
    name: key.name ?? key,
    isFolder: !key.name,
    pages,
  }));
}

/** A browser does not say which folder a chosen file lay in, so different copies may share a name. */
function namedApart({ name, isFolder, pages }, taken) {
  let free = name;
  for (let count = 2; taken.includes(free); count++) {
    free = isFolder ? `${name} (${count})` : name.replace(/(\.[^.]+(\.(gz|bz2|xz|zst))?)?$/i, ` (${count})$&`);
  }
  return { name: free, isFolder, pages: pages.map((page) => renamed(page, free + page.name.slice(name.length))) };
}

/** Posts the witnesses and the fields in `children` to `path`, and then opens the edition. */
export function WitnessForm({ path, collection, submit, onBuilt, part, taken = [], children }) {
  const [copies, setCopies] = useState([]);
  const [ids, setIds] = useState([]);
  const build = async (options) => {
    if (!copies.length && !ids.length) throw new Error("Choose at least one witness.");
    const files = copies.flatMap((copy) => copy.pages);
    const started = await upload(path, { ...options, files, ids, collection });
    const job = await follow(started);
    tellOf(job.reading ?? started.reading);
    setCopies([]);
    setIds([]);
    onBuilt?.();
    return link("edition", { id: job.summary.edition, part });
  };
  const add = (files) => {
    const all = [...copies];
    for (const copy of copiesIn(files)) all.push(namedApart(copy, [...taken, ...all.map((one) => one.name)]));
    setCopies(all);
  };
  const entry = (copy) => html`<li key=${copy.name}>
    <bdi>${copy.name}</bdi>${" "}
    ${copy.pages.length > 1 && html`<small>${counted(copy.pages.length, "file")}, read as the pages of one copy </small>`}
    <button type="button" class="plain" aria-label="Remove ${copy.name}"
      onClick=${() => setCopies(copies.filter((other) => other !== copy))}>Remove</button>
  </li>`;
  return html`<${Writing} otherwise="It cannot make or rebuild an edition.">
    <${Form} act=${(options) => goAfter(() => build(options))} submit=${submit} working="Collating…">
      ${collection && html`<${Stored} collection=${collection} ids=${ids} onIds=${setIds} />`}
      <${DropZone} label="Drop the copies here" onFiles=${add}
        hint=${copies.length
          ? `${counted(copies.length, "witness", "witnesses")} chosen.`
          : "Each text or scan is one witness, and so is each folder or zip of pages."} />
      <ul class="choices" hidden=${!copies.length}>${copies.map(entry)}</ul>
      ${children}
    <//>
  <//>`;
}
