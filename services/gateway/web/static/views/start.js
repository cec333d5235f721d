// The first view: the collections, the examples, and a place for new files.

import { html } from "htm/preact";
import { goAfter, link } from "../address.js";
import { exampleFile, freeName, send, within } from "../api.js";
import { AddFiles, createFrom } from "../parts/adding.js";
import { follow } from "../parts/jobs.js";
import { Button, Loaded, More, Writing, usePages } from "../parts/loading.js";
import { Facts, Title } from "../parts/type.js";
import { counted } from "../wording.js";

async function openExamples() {
  const collection = await freeName("Examples");
  await follow(await createFrom(collection, { files: await exampleFile("reprints.jsonl") }));
  await follow(await send("POST", within(collection, "find"), {}));
  return link("families", { collection });
}

function entry({ name, description, documents, characters }) {
  return html`<li>
    <a href=${link("read", { collection: name })}><bdi class="name">${name}</bdi></a>
    <${Facts} of=${[counted(documents, "document"), counted(characters, "character"), description]} />
  </li>`;
}

export default function Start() {
  const pages = usePages("collections", "collections", {});
  const content = ({ collections }) => html`
    ${collections.length
      ? html`<${Title}>Collections<//>
          <ul class="entries shelf">${collections.map(entry)}</ul>
          <${More} pages=${pages} />`
      : html`<div class="title-page">
          <${Title}>Find where texts reuse one another<//>
          <p class="lede">Through OCR noise and old spelling, in any script. There is nothing here yet.</p>
        </div>`}
    <div class="with-margin">
      <section>
        <h2>Begin a collection</h2>
        <${AddFiles} />
      </section>
      <div><${Writing}>
        <h2>Or see it work</h2>
        <p>Fourteen invented pages in five scripts, copied from one another and misread.</p>
        <div class="row"><${Button} class="primary" act=${() => goAfter(openExamples)}>Open the examples<//></div>
        <h2>Other ways in</h2>
        <p><a href=${link("table", { collection: null })}>Cluster a table</a> of verses, formulas or records.</p>
        <p><a href=${link("editions", { collection: null })}>Make an edition</a> from several scans.</p>
      <//></div>
    </div>
  `;
  return html`<${Loaded} result=${pages}>${content}<//>`;
}
