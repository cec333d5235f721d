// The question for a key. Calls that were refused wait for the answer, then go on.

import { html } from "htm/preact";
import { keyWanted, setKey } from "../api.js";
import { Dialog } from "./dialog.js";
import { Field, Form } from "./forms.js";
import { Problem } from "./loading.js";

const REFUSED = new Error("The server did not accept that key. It may be mistyped or revoked.");

export function KeyDialog() {
  const wanted = keyWanted.use();
  if (!wanted) return null;
  return html`<${Dialog} title="This server needs a key">
    <${Problem} error=${wanted.refused && REFUSED} />
    <${Form} act=${({ secret }) => setKey(secret.trim())} submit="Continue">
      <${Field} wide label="Key" name="secret" type="password" required pattern=" *[!-~]+ *"
        title="A key has only unaccented letters, digits and punctuation."
        hint="Whoever runs the server makes one with “pecia keys create”. Only this tab keeps it." />
    <//>
  <//>`;
}
