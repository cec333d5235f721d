// Waiting for the server, and saying what went wrong.

import { html } from "htm/preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { remembered } from "../address.js";
import { get, mayWrite } from "../api.js";
import { Observed } from "../observed.js";

/** Rises when the reader asks again for what is shown. */
export const askedAgain = new Observed(0);

/** Call `load(signal)` whenever `inputs` change. The last data stays until the next arrives. */
export function useLoad(load, inputs) {
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState({});
  const wanted = JSON.stringify([attempt, askedAgain.use(), inputs]);
  useEffect(() => {
    const request = new AbortController();
    const settle = (outcome) => request.signal.aborted || setState({ ...outcome, wanted });
    load(request.signal).then(
      (data) => settle({ data }),
      (error) => settle({ error }),
    );
    return () => request.abort();
  }, [wanted]);
  return {
    ...state,
    busy: state.wanted !== wanted,
    reload: () => setAttempt((count) => count + 1),
    update: (change) => setState((now) => ({ ...now, data: change(now.data) })),
  };
}

/** A paged list. `data` is the latest page, with the items of all so far in `field`. */
export function usePages(path, field, query, inputs = []) {
  const list = JSON.stringify([path, query]);
  const joined = (before, page) => ({ ...page, [field]: [...before[field], ...page[field]] });
  const load = async (signal) => {
    const shownBefore = remembered()[list] ?? 0;
    let all = await get(path, query, signal);
    while (all.next_page_token && all[field].length < shownBefore) {
      all = joined(all, await get(path, { ...query, page_token: all.next_page_token }, signal));
    }
    return all;
  };
  const result = useLoad(load, [list, inputs]);
  const more = async () => {
    const [page_token, visit] = [result.data.next_page_token, remembered()];
    const page = await get(path, { ...query, page_token });
    visit[list] = result.data[field].length + page[field].length;
    result.update((now) => (now?.next_page_token === page_token ? joined(now, page) : now));
  };
  return { ...result, more };
}

/** Something that a person sets off. It never runs twice at once. */
export function useAction(act) {
  const [state, setState] = useState({ busy: false });
  const isRunning = useRef(false);
  const run = async (...given) => {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ busy: true });
    try {
      await act(...given);
      setState({ busy: false, isDone: true });
    } catch (error) {
      setState({ busy: false, error });
    }
    isRunning.current = false;
  };
  return { ...state, run };
}

export function Problem({ error }) {
  return error && html`<p class="problem" role="alert"><bdi>${error.message}</bdi></p>`;
}

/** `children` is a function of the data. */
export function Loaded({ result, children }) {
  if (result.data !== undefined) {
    return html`<div class="loaded" aria-busy=${result.busy}>${children(result.data)}</div>`;
  }
  if (result.busy) return html`<p class="note waiting" aria-busy="true">Loading…</p>`;
  return html`<${Problem} error=${result.error} />
    <p><button onClick=${result.reload}>Try again</button></p>`;
}

/** What changes the store. A key that may only read sees `otherwise`, if anything. */
export function Writing({ otherwise, children }) {
  return mayWrite.use() ? children : otherwise && html`<p class="note">This key may only read. ${otherwise}</p>`;
}

/** A button for an action, which keeps the focus while it runs. */
export function Button({ act, children, ...attributes }) {
  const action = useAction(act);
  return html`<button type="button" aria-disabled=${action.busy} onClick=${() => action.run()} ...${attributes}>
      ${children}
    </button>
    <${Problem} error=${action.error} />`;
}

export function More({ pages }) {
  if (!pages.data?.next_page_token) return null;
  return html`<div class="more"><${Button} act=${pages.more}>Show more<//></div>`;
}
