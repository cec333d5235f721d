// The question for a key. Calls that were refused wait for the answer, then go on.

import { html } from "htm/preact";
import { keyWanted, setKey } from "../api.js";
import { moment } from "../wording.js";
import { Dialog } from "./dialog.js";
import { Field, Form } from "./forms.js";
import { Problem } from "./loading.js";

function refusal(reason) {
  const [, end] = /expired at (\S+)/.exec(reason) ?? [];
  if (end) return new Error(`That key expired on ${moment(end)}. Ask for a new one.`);
  if (reason.includes("revoked")) return new Error("That key has been revoked. Ask for a new one.");
  return new Error("The server did not accept that key. It may be mistyped.");
}

export function KeyDialog() {
  const wanted = keyWanted.use();
  if (!wanted) return null;
  return html`<${Dialog} title="This server needs a key">
    <${Problem} error=${wanted.refused && refusal(wanted.refused)} />
    <${Form} act=${({ secret }) => setKey(secret.trim())} submit="Continue">
      <${Field} wide label="Key" name="secret" type="password" required pattern=" *[!-~]+ *"
        title="A key has only unaccented letters, digits and punctuation."
        hint="Whoever runs the server makes one with “pecia keys create”. Only this tab keeps it." />
    <//>
  <//>`;
}
