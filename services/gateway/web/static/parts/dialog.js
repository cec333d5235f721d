// A modal dialog. The browser traps the focus in it, and gives it back afterwards.

import { html } from "htm/preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Form } from "./forms.js";
import { Writing } from "./loading.js";

/** Without `onClose` it stays until it is answered. */
export function Dialog({ title, onClose, children, ...attributes }) {
  const dialog = useRef(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element.showModal();
    return () => element.close();
  }, []);
  const closed = ({ target }) => {
    if (!target.isConnected) return;
    if (onClose) onClose();
    else target.showModal();
  };
  return html`<dialog ref=${dialog} aria-labelledby=${id} onClose=${closed} ...${attributes}>
    <div class="heading">
      <h2 id=${id}>${title}</h2>
      ${onClose && html`<button onClick=${onClose}>Close</button>`}
    </div>
    ${children}
  </dialog>`;
}

/** A button that asks before it deletes. `children` say what will be lost, and `list` lists it. */
export function Delete({ what, act, list, children }) {
  const [isAsking, setAsking] = useState(false);
  return html`<${Writing}><button class="plain" onClick=${() => setAsking(true)}>Delete this ${what}…</button><//>
    ${isAsking &&
    html`<${Dialog} title="Delete this ${what}?" onClose=${() => setAsking(false)}>
      <${Form} act=${act} submit="Delete"><p>${children} This cannot be undone.</p>${list}<//>
    <//>`}`;
}
