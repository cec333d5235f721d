// Choosing the copies that an edition is made from.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { getAll, upload, within } from "../api.js";
import { counted, nameOf, number } from "../wording.js";
import { DropZone, topNames } from "./drop.js";
import { Field, Form, Switch } from "./forms.js";
import { follow } from "./jobs.js";
import { Loaded, useLoad } from "./loading.js";
import { Facts } from "./type.js";

const LISTED = 50;

function Stored({ collection, ids, onIds }) {
  const [sought, setSought] = useState("");
  const all = useLoad((signal) => getAll(within(collection, "documents"), "documents", {}, signal), []);
  const choice = (one) => html`<li key=${one.id}>
    <${Switch} checked=${ids.includes(one.id)}
      onChange=${({ target }) => onIds(target.checked ? [...ids, one.id] : ids.filter((id) => id !== one.id))}
      label=${html`<bdi>${nameOf(one)}</bdi> <${Facts} of=${[one.date, counted(one.characters, "character")]} />`} />
  </li>`;
  const list = (documents) => {
    const fits = (one) => `${one.id} ${one.title ?? ""}`.toLowerCase().includes(sought.toLowerCase());
    const fitting = documents.filter(fits);
    const listed = new Set(fitting.slice(0, LISTED));
    return html`<ul class="choices">
        ${documents.filter((one) => listed.has(one) || ids.includes(one.id)).map(choice)}
      </ul>
      <p class="note" role="status">
        ${number(ids.length)} chosen. ${fitting.length > LISTED && `These are the first ${LISTED} of ${number(fitting.length)}.`}
      </p>`;
  };
  return html`<fieldset>
    <legend>Witnesses in this collection</legend>
    <${Field} label="Title or id contains" type="search" onInput=${(event) => setSought(event.target.value)}
      onKeyDown=${(event) => event.key === "Enter" && event.preventDefault()} />
    <${Loaded} result=${all}>${list}<//>
  </fieldset>`;
}

/** Posts the witnesses and the fields in `children` to `path`, and gives `onBuilt` the edition's id. */
export function WitnessForm({ path, collection, submit, onBuilt, children }) {
  const [files, setFiles] = useState([]);
  const [ids, setIds] = useState([]);
  const build = async (options) => {
    if (!files.length && !ids.length) throw new Error("Choose at least one witness.");
    const job = await follow(await upload(path, { ...options, files, ids, collection }));
    setFiles([]);
    onBuilt(job.summary.edition);
  };
  const without = (names) => files.filter((file) => !names.includes(topNames([file])[0]));
  return html`<${Form} act=${build} submit=${submit} working="Collating…">
    ${collection && html`<${Stored} collection=${collection} ids=${ids} onIds=${setIds} />`}
    <${DropZone} label="Drop the copies here" onFiles=${(more) => setFiles([...without(topNames(more)), ...more])}
      hint="Each file is one witness, and so is each folder or zip of pages." />
    <ul class="choices" hidden=${!files.length}>
      ${topNames(files).map(
        (name) => html`<li key=${name}>
          <bdi>${name}</bdi>${" "}
          <button type="button" class="plain" aria-label="Remove ${name}" onClick=${() => setFiles(without([name]))}>Remove</button>
        </li>`,
      )}
    </ul>
    ${children}
  <//>`;
}
