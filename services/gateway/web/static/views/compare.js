// Two stored documents side by side. Matches that `find` has stored can be accepted or rejected.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { amend, changed, link } from "../address.js";
import { getAll, getDocument, mayWrite, send, sendTexts, within } from "../api.js";
import { Dialog } from "../parts/dialog.js";
import { Field, Form } from "../parts/forms.js";
import { Button, Loaded, Writing, useLoad } from "../parts/loading.js";
import { OnThePage } from "../parts/page-images.js";
import { Pair } from "../parts/pair.js";
import { turned } from "../parts/partner.js";
import { Title } from "../parts/type.js";
import { covers } from "../text.js";
import { nameOf, opening } from "../wording.js";

const DECISIONS = { accepted: ["Accept", "Accepted"], rejected: ["Reject", "Rejected"] };

async function load(collection, query, signal) {
  const [a, b, stored] = await Promise.all([
    getDocument(collection, query.a, signal),
    getDocument(collection, query.b, signal),
    getAll(within(collection, "matches"), "matches", { document: query.a, other: query.b }, signal),
  ]);
  const known = stored.map((match) => (match.a.document === a.id ? match : turned(match)));
  // A large family has no stored match for most pairs of its copies.
  const isEnough = query.at ? known.some((match) => covers(match.a, query.at)) : known.length;
  if (isEnough) return { documents: { a, b }, matches: known };
  const { matches } = await sendTexts("compare", collection, { a: a.text, b: b.text, translations: Boolean(query.translations) }, signal);
  return { documents: { a, b }, matches };
}

function Verdict({ collection, match, onChange }) {
  const [isNoting, setNoting] = useState(false);
  const [isWithdrawing, setWithdrawing] = useState(false);
  const record = async (decision, note) => {
    const review = await send("PUT", within(collection, `matches/${match.id}/review`), { decision, note });
    onChange({ ...match, review: decision, review_id: review.id, note: review.note });
    setNoting(false);
  };
  const withdraw = async () => {
    await send("DELETE", within(collection, `reviews/${match.review_id}`));
    onChange({ ...match, review: null, review_id: null, note: null });
    setWithdrawing(false);
  };
  const button = ([decision, [verb, done]]) =>
    match.review === decision
      ? html`<${Button} aria-pressed="true" act=${match.note ? () => setWithdrawing(true) : withdraw}>${done}<//>`
      : html`<${Button} aria-pressed="false" act=${() => record(decision)}>${verb}<//>`;
  const verdict = [DECISIONS[match.review]?.[1], match.note].filter(Boolean).join(": ");
  return html`${!mayWrite.use() && verdict && html`<small><bdi>${verdict}</bdi></small>`}
    <${Writing}>
      ${Object.entries(DECISIONS).map(button)}
      ${match.review &&
      html`<button class="plain" onClick=${() => setNoting(true)}>
        <bdi>${match.note ? `Note: ${opening(match.note, 20)}` : "Add a note"}</bdi>
      </button>`}
    <//>
    ${match.family && html`<a class="note" href=${link("family", { id: match.family })}>Its family</a>`}
    ${isWithdrawing &&
    html`<${Dialog} title="Withdraw this review?" onClose=${() => setWithdrawing(false)}>
      <${Form} act=${withdraw} submit="Withdraw"><p>Its note goes with it: <bdi>${match.note}</bdi></p><//>
    <//>`}
    ${isNoting &&
    html`<${Dialog} title="A note on this match" onClose=${() => setNoting(false)}>
      <${Form} act=${({ note = "" }) => record(match.review, note)} submit="Save">
        <${Field} wide label="Why it is ${match.review}" name="note" maxlength="10000" autofocus
          defaultValue=${match.note} />
      <//>
    <//>`}`;
}

export default function Compare({ collection, query }) {
  const result = useLoad((signal) => load(collection, query, signal), [query.translations]);
  const onChange = (reviewed) =>
    result.update((now) => ({
      ...now,
      matches: now.matches.map((match) => (match.id === reviewed.id ? reviewed : match)),
    }));
  const verdict = (match) =>
    match.id
      ? html`<${Verdict} collection=${collection} match=${match} onChange=${onChange} />`
      : html`<small>Only <a href=${link("families")}>stored matches</a> can be reviewed.</small>`;
  const controls = (match) => html`${verdict(match)}
    <${OnThePage} collection=${collection} id=${query.a} span=${match.a}>First on its page<//>
    <${OnThePage} collection=${collection} id=${query.b} span=${match.b}>Second on its page<//>`;
  const content = ({ documents, matches }) => html`
    <${Title} class="unseen">${nameOf(documents.a)} beside ${nameOf(documents.b)}<//>
    <${Pair} documents=${documents} matches=${matches} state=${query} onState=${amend}>${controls}<//>
    ${!matches.length && !query.translations && html`<p><a class="note" href=${changed({ translations: 1 })}>Look for translated passages</a></p>`}
  `;
  return html`<${Loaded} result=${result}>${content}<//>`;
}
