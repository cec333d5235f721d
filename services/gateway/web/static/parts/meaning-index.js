// A collection's index for meaning: whether it has one, and making or deleting it.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { get, send, within } from "../api.js";
import { counted } from "../wording.js";
import { endedJobs, follow } from "./jobs.js";
import { Button, Loaded, Writing, askedAgain, useLoad } from "./loading.js";

function State({ collection }) {
  const result = useLoad((signal) => get(within(collection, "index"), {}, signal), [endedJobs.use()]);
  const path = within(collection, "index/meaning");
  const build = async () => follow(await send("POST", path, {}));
  const remove = async () => {
    await send("DELETE", path);
    askedAgain.set(askedAgain.value + 1);
  };
  const content = ({ meaning }) => html`<p role="status">
      ${meaning
        ? `${counted(meaning.documents, "document is", "documents are")} indexed for meaning. A line is also found in other
          languages and other words, and a document has its translations among those related to it.`
        : "Once this collection is indexed for meaning, a line is also found in other languages and other words."}
    </p>
    <${Writing} otherwise=${!meaning && "Ask someone who may write to index it."}>
      <div class="row">
        <${Button} act=${build}>${meaning ? "Index it again" : "Index it for meaning"}<//>
        ${meaning && html`<${Button} class="plain" act=${remove}>Delete that index<//>`}
      </div>
    <//>`;
  return html`<${Loaded} result=${result}>${content}<//>`;
}

export function MeaningIndex({ collection }) {
  const [isOpen, setOpen] = useState(false);
  return html`<details class="options" onToggle=${(event) => setOpen(event.target.open)}>
    <summary>Searching other languages</summary>
    ${isOpen && html`<${State} collection=${collection} />`}
  </details>`;
}
