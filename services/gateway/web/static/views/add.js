// Adding to a collection, and taking it away.

import { html } from "htm/preact";
import { within } from "../api.js";
import { AddFiles } from "../parts/adding.js";
import { DeleteTexts } from "../parts/dependents.js";
import { Download } from "../parts/forms.js";
import { Title } from "../parts/type.js";

const FORMATS = { jsonl: "JSON Lines", csv: "CSV", xlsx: "Excel" };

export default function Add({ collection }) {
  return html`<${Title}>Add documents<//>
    <div class="with-margin">
      <div><${AddFiles} collection=${collection} /></div>
      <div>
        <h2>The whole collection</h2>
        <${Download} path=${within(collection, "export")} formats=${FORMATS}>Download<//>
        <${DeleteTexts} collection=${collection} then="#/">
          “<bdi>${collection}</bdi>” goes, with its documents, results, reviews and editions.
        <//>
      </div>
    </div>`;
}
