// Adding to a collection, and taking it away.

import { html } from "htm/preact";
import { go } from "../address.js";
import { send, within } from "../api.js";
import { AddFiles } from "../parts/adding.js";
import { Delete } from "../parts/dialog.js";
import { Download } from "../parts/forms.js";
import { Title } from "../parts/type.js";

const FORMATS = { jsonl: "JSON Lines", csv: "CSV", xlsx: "Excel" };

export default function Add({ collection }) {
  const remove = async () => {
    await send("DELETE", within(collection));
    go("#/");
  };
  return html`<${Title}>Add documents<//>
    <div class="with-margin">
      <div><${AddFiles} collection=${collection} /></div>
      <div>
        <h2>The whole collection</h2>
        <${Download} path=${within(collection, "export")} formats=${FORMATS}>Download<//>
        <${Delete} what="collection" act=${remove}>
          “<bdi>${collection}</bdi>” goes, with its documents, results and reviews.
        <//>
      </div>
    </div>`;
}
