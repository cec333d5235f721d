// The editions that are kept, and the form that makes one.

import { html } from "htm/preact";
import { link } from "../address.js";
import { Field } from "../parts/forms.js";
import { endedJobs } from "../parts/jobs.js";
import { Loaded, More, usePages } from "../parts/loading.js";
import { Facts, Title } from "../parts/type.js";
import { WitnessForm } from "../parts/witnesses.js";
import { counted, moment } from "../wording.js";

function entry({ id, title, collection, words, changed }) {
  return html`<li>
    <a href=${link("edition", { id })}><bdi class="name">${title}</bdi></a>
    <${Facts} of=${[counted(words, "word"), collection, moment(changed)]} />
  </li>`;
}

export default function Editions({ collection }) {
  const pages = usePages("editions", "editions", { collection }, [endedJobs.use()]);
  const content = ({ editions }) =>
    editions.length
      ? html`<ul class="entries">${editions.map(entry)}</ul><${More} pages=${pages} />`
      : html`<p class="note">None has been made yet.</p>`;
  return html`<${Title}>Editions<//>
    <p class="lede">One clean text from several faulty copies, with its doubts listed, as an EPUB.</p>
    <div class="with-margin">
      <section>
        <h2>Choose the witnesses</h2>
        <${WitnessForm} path="editions" collection=${collection} submit="Make the edition">
          <div class="row">
            <${Field} wide label="Title" name="title" />
            <${Field} label="Author" name="author" />
            <${Field} label="Language" name="language" size="6" placeholder="auto" />
          </div>
        <//>
      </section>
      <section>
        <h2>Made so far</h2>
        <${Loaded} result=${pages}>${content}<//>
      </section>
    </div>`;
}
