// Adding files to a collection, new or old.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { goAfter, link } from "../address.js";
import { freeName, upload, within } from "../api.js";
import { Columns, fileIdentity, isTable } from "./columns.js";
import { DropZone, renamed, topNames } from "./drop.js";
import { Field, Form, Switch } from "./forms.js";
import { watch } from "./jobs.js";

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

export function AddFiles({ collection }) {
  const [{ files, suggested }, setChosen] = useState({ files: [] });
  // The server first refuses, and says what would be lost. Only then can the user agree.
  const [needsForce, setNeedsForce] = useState(false);
  const onFiles = async (chosen) => {
    setNeedsForce(false);
    setChosen({ files: chosen, suggested: collection ?? (await suggestedName(chosen)) });
  };
  const offerForce = (error) => {
    if (error.field === "force") setNeedsForce(true);
    throw error;
  };
  const add = async ({ name = collection, ...options }) => {
    const fields = { ...options, files: withIds(files, options.pages) };
    const target = collection ?? name.trim();
    watch(await (collection ? upload(within(target, "documents"), fields).catch(offerForce) : createFrom(target, fields)));
    return link("read", { collection: target });
  };
  const table = files.length === 1 && isTable(files[0]) && files[0];
  return html`<${DropZone} label="Drop files or folders here" files=${files} onFiles=${onFiles}
      hint="Text, CSV, Excel, JSON Lines, METS, ALTO, hOCR, PAGE, TEI, JATS, EPUB, Word, ODT, PDF, or an archive of them." />
    ${files.length > 0 &&
    html`<${Form} act=${(fields) => goAfter(() => add(fields))} submit="Add the files" working="Sending and storing…">
      ${!collection && html`<${NameField} suggested=${suggested} />`}
      ${table
        ? html`<${Columns} key=${fileIdentity(table)} file=${table} />`
        : html`<${Field} label="Table of dates, series and titles" name="metadata" type="file"
              hint="Optional. Its id column holds the files’ names." />
            <${Switch} name="pages" label="Each folder is one document, with a file for each page" />
            <${Switch} name="skip_unreadable" label="Go on without the files that cannot be read" />`}
      ${collection && html`<${Switch} name="replace" label="Replace documents that have the same ids" />
        <${Switch} name="clear_metadata" label="Clear the dates and other metadata that are not given again" />`}
      ${needsForce && html`<${Switch} name="force" label="Force: go ahead, although hand-made work is lost" />`}
    <//>`}`;
}
