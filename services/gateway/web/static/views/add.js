// Adding to a collection, and taking it away.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { go, withQuery } from "../address.js";
import { get, send, within } from "../api.js";
import { AddFiles } from "../parts/adding.js";
import { Delete } from "../parts/dialog.js";
import { Download } from "../parts/forms.js";
import { Loaded, useLoad } from "../parts/loading.js";
import { Title } from "../parts/type.js";
import { counted } from "../wording.js";

const FORMATS = { jsonl: "JSON Lines", csv: "CSV", xlsx: "Excel" };

function Dependents({ collection, onShown }) {
  const result = useLoad(async (signal) => {
    const { dependents } = await get(within(collection, "dependents"), {}, signal);
    onShown(dependents.length > 0);
    return dependents;
  }, []);
  const item = ({ kind, effect, count, title, decisions }) => html`<li>
    ${title ? html`The ${kind} “<bdi>${title}</bdi>”` : counted(count, kind)}${decisions > 0 && `, with ${counted(decisions, "decision")}`}: ${effect}
  </li>`;
  return html`<${Loaded} result=${result}>
    ${(found) => found.length > 0 && html`<p>This hand-made work depends on it:</p><ul>${found.map(item)}</ul>`}
  <//>`;
}

export default function Add({ collection }) {
  // The user agrees only to what the dialog has shown.
  const [force, setForce] = useState(false);
  const remove = async () => {
    await send("DELETE", withQuery(within(collection), { force }));
    go("#/");
  };
  return html`<${Title}>Add documents<//>
    <div class="with-margin">
      <div><${AddFiles} collection=${collection} /></div>
      <div>
        <h2>The whole collection</h2>
        <${Download} path=${within(collection, "export")} formats=${FORMATS}>Download<//>
        <${Delete} what="collection" act=${remove} list=${html`<${Dependents} collection=${collection} onShown=${setForce} />`}>
          “<bdi>${collection}</bdi>” goes, with its documents, results, reviews and editions.
        <//>
      </div>
    </div>`;
}
