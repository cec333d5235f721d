// A place to drop or choose files. A file from a folder is named by its path.

import { html } from "htm/preact";
import { useRef, useState } from "preact/hooks";
import { counted } from "../wording.js";
import { Problem, useAction } from "./loading.js";

const NAMES_SHOWN = 4;

// A file that misses the zone would replace the page.
for (const kind of ["dragover", "drop"]) {
  addEventListener(kind, (event) => {
    if (event.dataTransfer.types.includes("Files") && !event.target.matches?.("[type=file]")) {
      event.preventDefault();
    }
  });
}

export const renamed = (file, name) => new File([file], name, { type: file.type });
const isHidden = (file) => /(^|\/)(\.|Thumbs\.db$|desktop\.ini$)/.test(file.name);
const inOrder = new Intl.Collator("en", { numeric: true }).compare;

async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [renamed(file, entry.fullPath.slice(1))];
  }
  const reader = entry.createReader();
  const files = [];
  // A folder is read a hundred entries at a time.
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    files.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

async function dropped(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesUnder(entry) : item.getAsFile();
  });
  return (await Promise.all(found)).flat();
}

/** The files and folders as they were dropped, without what is inside the folders. */
export const topNames = (files) => [...new Set(files.map((file) => file.name.split("/")[0]))];

export function DropZone({ label, hint, files = [], onFiles, single }) {
  const [isOver, setOver] = useState(false);
  const inputs = { files: useRef(null), folder: useRef(null) };
  const take = useAction(async (coming) => {
    const visible = (await coming).filter((file) => !isHidden(file));
    if (!visible.length) throw new Error("There are no files in that.");
    if (single && visible.length > 1) throw new Error("Drop one file at a time here.");
    await onFiles(visible.sort((one, other) => inOrder(one.name, other.name)));
  });
  const onChange = ({ target }) => {
    take.run([...target.files].map((file) => renamed(file, file.webkitRelativePath || file.name)));
    target.value = "";
  };
  const onDrop = (event) => {
    setOver(false);
    take.run(dropped(event.dataTransfer));
  };
  const names = topNames(files);
  const listed = names.slice(0, NAMES_SHOWN).join(", ") + (names.length > NAMES_SHOWN ? ", …" : "");
  return html`<div class="drop ${isOver ? "over" : ""}" role="group" aria-label=${label}
      onDragOver=${() => setOver(true)} onDragLeave=${() => setOver(false)} onDrop=${onDrop}>
      <p>${label}</p>
      <div class="row">
        <button type="button" onClick=${() => inputs.files.current.click()}>
          ${single ? "Choose a file" : "Choose files"}
        </button>
        ${!single &&
        html`<button type="button" onClick=${() => inputs.folder.current.click()}>Choose a folder</button>`}
      </div>
      <input type="file" hidden multiple=${!single} ref=${inputs.files} onChange=${onChange} />
      <input type="file" hidden webkitdirectory ref=${inputs.folder} onChange=${onChange} />
      <p class="note" role="status" aria-busy=${take.busy}>
        ${take.busy ? "Reading…" : files.length ? `${counted(files.length, "file")}: ${listed}` : hint}
      </p>
    </div>
    <${Problem} error=${take.error} />`;
}
