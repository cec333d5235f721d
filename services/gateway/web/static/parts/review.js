// Stepping through an edition's doubtful readings, the worst first.

import { html } from "htm/preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { groups } from "d3-array";
import { amend } from "../address.js";
import { get, send } from "../api.js";
import { number, percent, siglum } from "../wording.js";
import { Field, Form } from "./forms.js";
import { Loaded, Problem, useAction, useLoad, usePages } from "./loading.js";

const NUMBER_KEYS = 9;

function Readings({ choices, sigla, current, onChoose }) {
  const cited = ({ witness, label, page }) =>
    html`<span class="witness" title=${witness}>
      <span class="siglum">${sigla.get(witness)}</span> <bdi>${witness}</bdi>${(label ?? page) && `, p. ${label ?? page}`}
    </span>`;
  return html`<ol class="readings">
    ${choices.map(
      ([text, readings], place) => html`<li>
        <button class=${text === current ? "current" : null} onClick=${() => onChoose(place)}>
          ${place < NUMBER_KEYS && html`<kbd>${place + 1}</kbd>`}
          ${text ? html`<bdi class="lemma">${text}</bdi>` : html`<i class="lemma">nothing</i>`}
          <small>${readings.map(cited)}</small>
        </button>
      </li>`,
    )}
  </ol>`;
}

export function Review({ edition, path, word: asked, onChange }) {
  const queue = usePages(`${path}/doubts`, "doubts", {}, [edition.build]);
  const doubts = queue.data?.doubts ?? [];
  const word = Number(asked ?? doubts[0]?.word);
  const place = doubts.findIndex((doubt) => doubt.word === word);
  const [changes, setChanges] = useState(0);
  const [said, setSaid] = useState("");
  const detail = useLoad(
    async (signal) => (Number.isNaN(word) ? null : get(`${path}/words/${word}`, {}, signal)),
    [word, changes, edition.build],
  );
  const [isTyping, setTyping] = useState(false);
  const desk = useRef(null);
  useLayoutEffect(() => {
    const target = isTyping ? desk.current?.querySelector("input") : desk.current;
    target?.focus({ preventScroll: true });
    target?.select?.();
  }, [isTyping, Boolean(queue.data && detail.data)]);
  useEffect(() => {
    if (queue.data?.next_page_token && place >= doubts.length - 10) queue.more().catch(() => {});
  }, [place]);

  const doubt = detail.data?.word;
  const readings = doubt?.readings.filter((reading) => reading.text !== null) ?? [];
  const choices = groups(readings, (reading) => reading.text).sort(([, a], [, b]) => b.length - a.length);
  const step = (by) => {
    const next = doubts[place < 0 ? 0 : place + by];
    if (next) amend({ word: next.word });
    else setSaid(`${by > 0 ? "That was the last" : "This is the first"} doubtful reading.`);
  };
  const change = useAction(async (choice) => {
    if (choice.undo) {
      const { kind, correction, restored } = await send("POST", `${path}/undo`, {});
      const back = restored.map(({ text }) => ` “${text}” holds again.`).join("");
      setSaid(correction ? `The decision on “${correction.was}” was taken back.${back}` : `The last change to the ${kind} was taken back.`);
      if (correction?.word != null) amend({ word: correction.word });
    } else {
      const done = await send("POST", `${path}/corrections`, { ...choice, word, build: edition.build });
      setSaid(done.text === done.was ? `Kept “${done.was}”.` : `“${done.was}” now reads “${done.text}”.`);
      amend({ word: (place >= 0 && doubts[place + 1]?.word) || word });
    }
    setChanges((count) => count + 1);
    setTyping(false);
    onChange();
  });
  // A key that is pressed before the next word has arrived must not decide it unseen.
  const decide = (choice) => detail.busy || change.run(choice);
  const choose = (number) => choices[number] && decide({ witness: choices[number][1][0].witness });
  const commands = [
    ["Keep", "Enter", () => decide({})],
    ["Type another", "e", () => setTyping(true)],
    ["Previous", "ArrowLeft", () => step(-1), "←"],
    ["Next", "ArrowRight", () => step(1), "→"],
    ["Word before", "b", () => word > 0 && amend({ word: word - 1 })],
    ["Word after", "a", () => word + 1 < edition.summary.words && amend({ word: word + 1 })],
    ["Undo", "u", () => decide({ undo: true })],
  ];
  const onKeyDown = (event) => {
    if (event.key === "Escape") setTyping(false);
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
    if (event.key === "Enter" && event.target !== desk.current) return;
    const command = commands.find(([, key]) => key.toLowerCase() === event.key.toLowerCase())?.[2];
    if (!command && !/^[1-9]$/.test(event.key)) return;
    event.preventDefault();
    if (command) command();
    else choose(event.key - 1);
  };

  const sigla = new Map(edition.summary.witnesses.map((one, at) => [one.name, siglum(at)]));
  const position = place < 0 ? `Word ${number(word)}` : `${number(place + 1)} of ${number(queue.data.total)}`;
  const content = () =>
    doubt
      ? html`<section class="desk" aria-label="Doubtful readings" tabindex="0" ref=${desk}
          onKeyDown=${onKeyDown} aria-busy=${detail.busy || change.busy}>
          <div aria-live="polite" aria-atomic="true">
            <p class="note">${position} · ${detail.data.correction ? "decided" : `${percent(doubt.confidence)} sure`}</p>
            <p class="context" dir="auto">${doubt.before}<mark>${doubt.text || "‸"}</mark>${doubt.after}</p>
          </div>
          <${Readings} choices=${choices} sigla=${sigla} current=${doubt.text} onChoose=${choose} />
          ${isTyping &&
          html`<${Form} act=${({ text = "" }) => decide({ text })} submit="Correct">
            <${Field} wide label="The right wording" name="text" defaultValue=${doubt.text}
              hint="Leave it empty to strike the word out. Escape goes back." />
          <//>`}
          <div class="row">
            ${commands.map(
              ([label, key, command, shown = key]) =>
                html`<button onClick=${command} aria-keyshortcuts=${key}>${label} <kbd aria-hidden="true">${shown}</kbd></button>`,
            )}
          </div>
          <p class="note" role="status">${said}</p>
          <${Problem} error=${change.error} />
        </section>`
      : html`<${Loaded} result=${detail}>
          ${() => !doubts.length && html`<p>No reading is in doubt.</p>`}
        <//>`;
  return html`<${Loaded} result=${queue}>${content}<//>`;
}
