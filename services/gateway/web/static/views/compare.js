// Two stored documents side by side. Matches that `find` has stored can be accepted or rejected.

import { html } from "htm/preact";
import { amend, link } from "../address.js";
import { getAll, getDocument, send, within } from "../api.js";
import { Button, Loaded, useLoad } from "../parts/loading.js";
import { Pair } from "../parts/pair.js";
import { Title } from "../parts/type.js";
import { nameOf } from "../wording.js";

const DECISIONS = { accepted: ["Accept", "Accepted"], rejected: ["Reject", "Rejected"] };

async function load(collection, query, signal) {
  const [a, b, stored] = await Promise.all([
    getDocument(collection, query.a, signal),
    getDocument(collection, query.b, signal),
    getAll(within(collection, "matches"), "matches", { document: query.a, other: query.b }, signal),
  ]);
  const turned = (match) => (match.a.document === a.id ? match : { ...match, a: match.b, b: match.a });
  const matches = stored.length
    ? stored.map(turned)
    : (await send("POST", "compare", { a: a.text, b: b.text }, signal)).matches;
  return { documents: { a, b }, matches };
}

function Verdict({ collection, match, onChange }) {
  const decide = async (decision) => {
    if (match.review === decision) {
      await send("DELETE", within(collection, `reviews/${match.review_id}`));
      return onChange({ ...match, review: null, review_id: null, note: null });
    }
    const body = { decision, note: match.note ?? "" };
    const review = await send("PUT", within(collection, `matches/${match.id}/review`), body);
    return onChange({ ...match, review: decision, review_id: review.id });
  };
  return html`${Object.entries(DECISIONS).map(([decision, [verb, done]]) => {
      const isMade = match.review === decision;
      return html`<${Button} aria-pressed=${isMade} act=${() => decide(decision)}>${isMade ? done : verb}<//>`;
    })}
    ${match.family && html`<a class="note" href=${link("family", { id: match.family })}>Its family</a>`}
    ${match.note && html`<small dir="auto">${match.note}</small>`}`;
}

export default function Compare({ collection, query }) {
  const result = useLoad((signal) => load(collection, query, signal), []);
  const onChange = (changed) =>
    result.update((now) => ({
      ...now,
      matches: now.matches.map((match) => (match.id === changed.id ? changed : match)),
    }));
  const controls = (match) =>
    match.id
      ? html`<${Verdict} collection=${collection} match=${match} onChange=${onChange} />`
      : html`<small>Compared just now. Matches that <a href=${link("families")}>find</a> stores can be reviewed.</small>`;
  const content = ({ documents, matches }) => html`
    <${Title} class="unseen">${nameOf(documents.a)} beside ${nameOf(documents.b)}<//>
    <${Pair} documents=${documents} matches=${matches} state=${query} onState=${amend}>${controls}<//>
  `;
  return html`<${Loaded} result=${result}>${content}<//>`;
}
