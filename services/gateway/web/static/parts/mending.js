// The forms that mend an edition's structure. Each calls `mend(fields)` with a request of the API.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { BLOCK_KINDS, isCell } from "./book.js";
import { Field, Form } from "./forms.js";
import { Button } from "./loading.js";

/** For each action: how it is offered, and how it is listed once made. */
export const MENDS = {
  block: { offer: "Make this block another kind", made: "Kind of block set" },
  split: { offer: "Begin a new block at the word", made: "Block begun" },
  line: { offer: "Begin a new line at the word", made: "Line begun" },
  join: { offer: "Join the word to what comes before", made: "Joined to what comes before" },
  insert: { offer: "Add text after the word", made: "Text added" },
  note: { offer: "Call a note after the word", made: "Note set" },
  page: { offer: "Begin a page at the word", made: "Page number set" },
  italic: { offer: "Set words in italics", made: "Set in italics" },
  roman: { offer: "Set words upright", made: "Set upright" },
  language: { offer: "Mark words as another language", made: "Language marked" },
  confirm: { offer: "Confirm that it is right here", made: "Confirmed" },
  restore: { made: "Restored" },
};

/** Without a `block` to start from, text may also run on in the block that is there. */
function KindFields({ block }) {
  const [kind, setKind] = useState(block?.kind ?? "");
  const levelName = isCell({ kind }) ? "Column" : ["heading", "item"].includes(kind) && "Level";
  return html`<${Field} label="Kind" name="kind" value=${kind} onChange=${({ target }) => setKind(target.value)}
      options=${block ? BLOCK_KINDS : { "": "Part of this block", ...BLOCK_KINDS }} />
    ${levelName && html`<${Field} key=${levelName} label=${levelName} name="level" type="number" min="1" max="100" placeholder="auto" />`}`;
}

const wordCount = () => html`<${Field} label="How many words" name="words" type="number" min="1" defaultValue="1" />`;
const FIELDS = {
  block: (block) => html`<${KindFields} block=${block} />`,
  split: (block) => html`<${KindFields} block=${block} />`,
  insert: () => html`<${Field} wide required label="Text to add" name="text" /><${KindFields} />`,
  note: () => html`<${Field} wide required label="Text of the new note" name="text" />`,
  page: () => html`<${Field} required label="Number of the new page" name="text" size="8" />`,
  italic: wordCount,
  roman: wordCount,
  language: () => html`<${Field} label="Language tag" name="language" size="8" placeholder="la, fr" />${wordCount()}`,
};

/** Its fields are emptied for another block, and whenever the count of `changes` rises. */
export function MendForm({ block, word, changes, mend }) {
  const [action, setAction] = useState("block");
  const offered = Object.entries(MENDS).flatMap(([name, { offer }]) => (offer ? [[name, offer]] : []));
  const act = (fields) => mend({ ...(action === "language" && { language: "" }), ...fields, action, word });
  return html`<${Form} act=${act} submit="Mend" aria-label="Mend the structure">
    <div class="row">
      <${Field} label="Change" options=${offered} value=${action} onChange=${({ target }) => setAction(target.value)} />
      <div class="loaded" key="${action} ${block.word} ${block.kind} ${changes}">${FIELDS[action]?.(block)}</div>
    </div>
  <//>`;
}

export function DoubtForm({ item, mend }) {
  return html`<p><${Button} class="primary" act=${() => mend({ action: "confirm", word: item.word })}>It is right as it is<//></p>`;
}

/** It goes back where it stood, unless another word has been chosen. */
export function OmissionForm({ item, word, mend }) {
  const place = { omission: item.id, word: word === Math.max(0, item.word) ? item.word : word };
  return html`<${Form} act=${(fields) => mend({ ...fields, ...place, action: "restore" })} submit="Restore after the word">
    <div class="row">
      <${Field} wide required label="Wording" name="text" defaultValue=${item.text.replace(/\s+/g, " ")} />
      <${KindFields} />
    </div>
  <//>`;
}

export function NoteForm({ item, word, mend }) {
  return html`<${Form} act=${({ text = "" }) => mend({ action: "note", omission: item.id, word, text })} submit="Save the note">
    <${Field} wide label="Text of the note" name="text" defaultValue=${item.text}
      hint="It is called after the word chosen below. Leave it empty to take the note out." />
  <//>`;
}

export function PageForm({ word, item, mend }) {
  return html`<${Form} act=${({ text = "" }) => mend({ action: "page", word, text })} submit="Save the page">
    <${Field} label="Page number" name="text" size="8" defaultValue=${item.label}
      hint="The page begins at the word chosen below. Leave it empty if none is printed." />
  <//>`;
}

export function FigureForm({ item, describe }) {
  return html`<${Form} act=${({ caption = "", description = "" }) => describe(item, { caption, description })} submit="Save the picture">
    <${Field} wide label="What the picture shows" name="description" defaultValue=${item.description} />
    <${Field} wide label="Caption" name="caption" defaultValue=${item.caption} hint="Empty both to leave the picture out." />
  <//>`;
}
