// Deleting stored texts, with the hand-made work that depends on them in sight.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { go, withQuery } from "../address.js";
import { get, send, within } from "../api.js";
import { counted } from "../wording.js";
import { Delete } from "./dialog.js";
import { watch } from "./jobs.js";
import { Loaded, useLoad } from "./loading.js";

function Dependents({ collection, id, onShown }) {
  const result = useLoad(async (signal) => {
    const { dependents } = await get(within(collection, "dependents"), { id }, signal);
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

/** Of one document, or without `id` of the whole collection. `then` is where to go afterwards. */
export function DeleteTexts({ collection, id, then, children }) {
  // The user agrees only to what the dialog has shown.
  const [force, setForce] = useState(false);
  const remove = async () => {
    watch(await send("DELETE", withQuery(within(collection, id && "documents"), { id, force })));
    go(then);
  };
  return html`<${Delete} what=${id ? "document" : "collection"} act=${remove}
    list=${html`<${Dependents} collection=${collection} id=${id} onShown=${setForce} />`}>${children}<//>`;
}
