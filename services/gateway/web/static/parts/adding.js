// Adding files to a collection, new or old.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { goAfter, link } from "../address.js";
import { freeName, upload, within } from "../api.js";
import { Columns, fileIdentity } from "./columns.js";
import { DropZone, renamed, topNames } from "./drop.js";
import { Control, Field, Form, Switch, filledIn } from "./forms.js";
import { tellOf, watch } from "./jobs.js";
import { Button, Writing } from "./loading.js";
import { Understood, isTable, sorted, useUnderstanding } from "./understanding.js";

export function suggestedName(files) {
  const names = topNames(files);
  return freeName((names.length === 1 && names[0].split(".")[0].trim().slice(0, 90)) || "My texts");
}

/** Store files in a collection that must not exist yet. A bad file leaves no collection behind. */
export async function createFrom(name, fields) {
  if ((await freeName(name)) !== name) {
    throw new Error(`There is already a collection called “${name}”. Choose another name.`);
  }
  return upload(within(name, "documents"), { ...fields, create: true });
}

export function NameField({ suggested }) {
  return html`<${Field} label="Name of the new collection" name="name" required maxlength="100"
    size="28" pattern=${"[^\\/. ][^\\/]*"} title="A name has no slash, and no dot or space at its start."
    defaultValue=${suggested} />`;
}

/** As on the command line, ids are paths inside the folder when there is only one. */
function withIds(files, pages) {
  if (pages || topNames(files).length > 1) return files;
  return files.map((file) => renamed(file, file.name.replace(/^[^/]*\//, "")));
}

function TextsForm({ collection, suggested, files, metadata }) {
  const [chosen, setChosen] = useState({});
  const table = files.length === 1 && isTable(files[0]) && files[0];
  const toRead = ({ name, replace, clear_metadata, force, ...reading }) => ({
    ...reading,
    metadata,
    files: withIds(files, reading.pages),
  });
  const [areColumnsChosen, setColumnsChosen] = useState(!table);
  const understanding = useUnderstanding(areColumnsChosen && toRead(chosen));
  const add = async ({ name = collection, ...options }) => {
    const fields = { ...options, ...toRead(options) };
    const target = collection ?? name.trim();
    watch(await (collection ? upload(within(target, "documents"), fields) : createFrom(target, fields)));
    return link("read", { collection: target });
  };
  const onColumns = (form) => {
    setChosen(filledIn(form));
    setColumnsChosen(true);
  };
  return html`<${Form} act=${(fields) => goAfter(() => add(fields))} submit="Add the files" working="Sending and storing…"
    trouble=${understanding.error} onChange=${(event) => setChosen(filledIn(event.currentTarget))}>
    ${table && html`<${Columns} file=${table} onShown=${onColumns} />`}
    <${Understood} result=${understanding} />
    ${!collection && html`<${NameField} suggested=${suggested} />`}
    ${!table &&
    html`<${Switch} name="pages" label="Each folder is one document, with a file for each page" />
      <${Control} name="skip_unreadable" />`}
    ${collection &&
    html`<${Control} name="replace" />
      <${Switch} name="clear_metadata" label="Clear the dates and other metadata that are not given again" />`}
  <//>`;
}

function MetadataForm({ collection, metadata }) {
  const apply = async (options) => {
    tellOf((await upload(within(collection, "metadata"), { ...options, metadata })).reading);
    return link("read");
  };
  return html`<${Form} act=${(options) => goAfter(() => apply(options))} submit="Give them to the stored documents" />`;
}

export function AddFiles({ collection }) {
  const [{ files, metadata, suggested }, setChosen] = useState({ files: [] });
  const choose = async (next) =>
    setChosen({ ...next, suggested: collection ?? (await suggestedName(next.files)) });
  // Texts and their table may come one after the other, in either order.
  const onFiles = async (dropped) => {
    const found = await sorted(dropped, files.length > 0);
    await choose({ files: found.files.length ? found.files : files, metadata: found.metadata ?? metadata });
  };
  return html`<${Writing} otherwise="Adding documents takes a key that may write.">
    <${DropZone} label="Drop files or folders here, with a table of their dates if you have one" files=${files} onFiles=${onFiles}
      hint="Text, CSV, Excel, JSON Lines, METS, ALTO, hOCR, PAGE, TEI, JATS, EPUB, Word, ODT, PDF, or an archive of them." />
    ${metadata &&
    html`<p role="status">
        <bdi>${metadata.name}</bdi> gives the documents their dates and other details.
        ${!files.length && !collection && " Now drop their files."}
      </p>
      <div class="row">
        <${Button} class="plain" act=${() => choose({ files: [...files, metadata] })}>It holds texts<//>
        <${Button} class="plain" act=${() => choose({ files })}>Leave it out<//>
      </div>`}
    ${files.length > 0
      ? html`<${TextsForm} key=${files.map(fileIdentity).join()} ...${{ collection, suggested, files, metadata }} />`
      : metadata && collection && html`<${MetadataForm} collection=${collection} metadata=${metadata} />`}
  <//>`;
}
