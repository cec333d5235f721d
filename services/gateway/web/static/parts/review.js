// Stepping through an edition's doubtful readings, the worst first.

import { html } from "htm/preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { groups } from "d3-array";
import { amend, go, link } from "../address.js";
import { get, mayWrite, send } from "../api.js";
import { number, percent, siglum } from "../wording.js";
import { Field, Form } from "./forms.js";
import { Loaded, Problem, useAction, useLoad, usePages } from "./loading.js";
import { PageScan, WordScan } from "./scan.js";
import { undoLast } from "./undoing.js";

const NUMBER_KEYS = 9;
// The next page of doubts is asked for when this many are left.
const AHEAD = 10;

function Witness({ edition, reading: { witness, label, page } }) {
  const place = edition.summary.witnesses.findIndex((one) => one.name === witness);
  return html`<span class="witness" title=${witness}>
    <span class="siglum">${siglum(place)}</span> <bdi>${witness}</bdi>${(label ?? page) && `, p. ${label ?? page}`}
  </span>`;
}

function Readings({ edition, choices, current, onChoose }) {
  return html`<ol class="readings">
    ${choices.map(
      ([text, readings], place) => html`<li>
        <button class=${text === current ? "current" : null} disabled=${!onChoose} onClick=${() => onChoose(place)}>
          ${onChoose && place < NUMBER_KEYS && html`<kbd>${place + 1}</kbd>`}
          ${text ? html`<bdi class="lemma">${text}</bdi>` : html`<i class="lemma">nothing</i>`}
          <small>${readings.map((reading) => html`<${Witness} edition=${edition} reading=${reading} />`)}</small>
        </button>
      </li>`,
    )}
  </ol>`;
}

/** The address names the `word` in sight and, on a walk to its neighbours, the doubt that it set out `from`. */
export function Review({ edition, path, query, onChange }) {
  const mayDecide = mayWrite.use();
  const queue = usePages(`${path}/doubts`, "doubts", {}, [edition.build]);
  const doubts = queue.data?.doubts ?? [];
  // Later pages count only what is still undecided.
  const total = useMemo(() => queue.data?.total, [queue.wanted]);
  const word = Number(query.word ?? doubts[0]?.word);
  const origin = Number(query.from ?? word);
  const place = doubts.findIndex((doubt) => doubt.word === origin);
  const isAtDoubt = place >= 0 && word === origin;
  const [changes, setChanges] = useState(0);
  const [said, setSaid] = useState("");
  const [showsPage, setShowsPage] = useState(false);
  const detail = useLoad(
    async (signal) => (Number.isNaN(word) ? null : get(`${path}/words/${word}`, {}, signal)),
    [word, changes, edition.build],
  );
  const doubt = detail.data?.word;
  const isLoading = detail.busy || queue.busy;

  // What is typed belongs to one word, and goes when that does.
  const [typedFor, setTypedFor] = useState(null);
  const isTyping = typedFor === word && doubt?.word === word;
  useLayoutEffect(() => setTypedFor(null), [word]);
  const desk = useRef(null);
  const focusDesk = () => desk.current?.focus({ preventScroll: true });
  useLayoutEffect(() => {
    if (isTyping) desk.current.querySelector("input").select();
    (isTyping ? desk.current.querySelector("input") : desk.current)?.focus({ preventScroll: !isTyping });
  }, [isTyping, Boolean(queue.data && detail.data)]);
  useEffect(() => {
    if (queue.data?.next_page_token && place >= doubts.length - AHEAD) queue.more().catch(() => {});
  }, [place]);

  const readings = doubt?.readings.filter((reading) => reading.text !== null) ?? [];
  const choices = groups(readings, (reading) => reading.text).sort(([, a], [, b]) => b.length - a.length);
  const scanned = readings.filter((reading) => edition.with_images.includes(reading.witness));
  const startAgain = () => {
    queue.reload();
    amend({ word: null, from: null });
    setSaid("That was the last. These are still undecided.");
  };
  const step = (by) => {
    const next = doubts[place < 0 ? 0 : isAtDoubt || by > 0 ? place + by : place];
    if (next) amend({ word: next.word, from: null });
    else if (by > 0 && !queue.data.next_page_token && edition.summary.doubts > 0) startAgain();
    else setSaid(`${by > 0 ? "That was the last" : "This is the first"} doubtful reading.`);
  };
  const walk = (by) => word + by >= 0 && word + by < edition.summary.words && amend({ word: word + by, from: origin });
  const correct = async (choice) => {
    const { was, text } = await send("POST", `${path}/corrections`, { ...choice, word, build: edition.build });
    const outcome = text === was ? `Kept “${was}”.` : text ? `“${was}” now reads “${text}”.` : `Struck out “${was}”.`;
    return { said: outcome, word: isAtDoubt ? (doubts[place + 1]?.word ?? word) : null };
  };
  const change = useAction(async (act) => {
    const address = location.hash;
    const done = await act();
    // A reader who has moved on meanwhile is left where they are.
    if (done.word !== null && location.hash === address) amend({ word: done.word, from: null });
    setSaid(done.said);
    setChanges((count) => count + 1);
    setTypedFor(null);
    onChange();
  });
  // A key that is pressed before the next word has arrived must not decide it unseen.
  const decide = (choice) => isLoading || change.run(() => correct(choice));
  const choose = (number) => {
    if (!mayDecide || !choices[number]) return;
    // The same button will stand for a reading of the next word.
    focusDesk();
    decide({ witness: choices[number][1][0].witness });
  };
  const commands = [
    mayDecide && { label: "Keep", key: "Enter", act: () => decide({}) },
    mayDecide && { label: "Type another", key: "e", act: () => setTypedFor(word) },
    { label: "Previous", key: "ArrowLeft", shown: "←", act: () => step(-1) },
    { label: "Next", key: "ArrowRight", shown: "→", act: () => step(1) },
    { label: "Word before", key: "b", act: () => walk(-1) },
    { label: "Word after", key: "a", act: () => walk(1) },
    mayDecide && { label: "Undo", key: "u", act: () => change.run(() => undoLast(path)) },
    edition.with_images.length > 0 && { label: "Whole page", key: "p", isOn: showsPage, act: () => setShowsPage(!showsPage) },
    { label: "In the outline", key: "o", act: () => go(link("edition", { id: edition.id, part: "outline", word })) },
  ].filter(Boolean);
  const onKeyDown = (event) => {
    if (event.key === "Escape") setTypedFor(null);
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("form")) return;
    if (event.key === "Enter" && event.target !== desk.current) return;
    const command = commands.find(({ key }) => key.toLowerCase() === event.key.toLowerCase());
    if (!command && !/^[1-9]$/.test(event.key)) return;
    event.preventDefault();
    focusDesk();
    if (command) command.act();
    else choose(event.key - 1);
  };
  const button = ({ label, key, shown = key, isOn, act }) => {
    // Only a button that was reached by keyboard keeps the focus, and with it the Enter key.
    const onClick = ({ detail: clicks }) => {
      if (clicks && !isTyping) focusDesk();
      act();
    };
    return html`<button key=${key} onClick=${onClick} aria-keyshortcuts=${key} aria-pressed=${isOn}>
      ${label} <kbd aria-hidden="true">${shown}</kbd>
    </button>`;
  };

  const position = isAtDoubt ? `${number(place + 1)} of ${number(total)}` : `Word ${number(word)}`;
  const finished = html`<p>
    No reading is in doubt. Go through <a href=${link("edition", { id: edition.id, part: "outline" })}>the outline</a>,
    or see <a href=${link("edition", { id: edition.id, part: "certify" })}>what remains</a>.
  </p>`;
  const content = () =>
    doubt
      ? html`<div class="proofs">
          <section class="desk" aria-label="Doubtful readings" tabindex="0" ref=${desk}
            onKeyDown=${onKeyDown} aria-busy=${isLoading || change.busy}>
            <div aria-live="polite" aria-atomic="true">
              <p class="note">${position} · ${detail.data.correction ? "decided" : `${percent(doubt.confidence)} sure`}</p>
              <p class="context" dir="auto">${doubt.before}<mark>${doubt.text || "‸"}</mark>${doubt.after}</p>
              <p class="unseen">The word is “${doubt.text}”. Readings: ${choices.map(([text], at) => `${at + 1}, ${text || "nothing"}`).join("; ")}.</p>
            </div>
            ${scanned.map(
              (reading) => html`<${WordScan} key=${reading.witness} path=${path} word=${doubt.word} witness=${reading.witness}>
                ${edition.summary.collated && html`<${Witness} edition=${edition} reading=${reading} />`}
              <//>`,
            )}
            <${Readings} edition=${edition} choices=${choices} current=${doubt.text} onChoose=${mayDecide && choose} />
            ${isTyping &&
            html`<${Form} act=${({ text = "" }) => decide({ text })} submit="Correct">
              <${Field} wide label="The right wording" name="text" defaultValue=${doubt.text}
                hint="Leave it empty to strike the word out. Escape goes back." />
            <//>`}
            <div class="row">${commands.map(button)}</div>
            <p class="note" role="status">${said}</p>
            <${Problem} error=${change.error} />
            ${!edition.summary.doubts && finished}
          </section>
          ${showsPage && html`<${PageScan} path=${path} of=${{ word: doubt.word }} />`}
        </div>`
      : html`<${Loaded} result=${detail}>${() => !doubts.length && finished}<//>`;
  return html`<${Loaded} result=${queue}>${content}<//>`;
}
