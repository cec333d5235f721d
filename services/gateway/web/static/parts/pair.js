// Two texts side by side, with the passages that they share.

import { html } from "htm/preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { extent, greatest } from "d3-array";
import { link } from "../address.js";
import { Text, covers, lengthOf } from "../text.js";
import { counted, nameOf, number, percent } from "../wording.js";
import { WordLinks } from "./links.js";
import { otherSide, partFrom, proportional, sharedSpans } from "./partner.js";
import { Reader } from "./reader.js";
import { Citation } from "./type.js";

const SIDES = ["a", "b"];
// A passage of up to this many characters is in sight at once. In a longer one, the other pane
// goes to the very line that was clicked, which is found by comparing a line or two.
const IN_SIGHT = 600;
const SOUGHT = 240;
const FILTER_STEPS = 100;

const sizeOf = (match) => Math.max(lengthOf(match.a), lengthOf(match.b));
const placeOf = (match) => `${match.a.start}-${match.b.start}`;

/** Lengths run from a line to a book, so the sliders move by ratios. */
function LengthFilter({ matches, state, onState }) {
  const [shortest, longest] = extent(matches, sizeOf);
  if (!(shortest < longest)) return null;
  const lengthAt = (step) => Math.round(shortest * (longest / shortest) ** (step / FILTER_STEPS));
  const stepAt = (length) => (FILTER_STEPS * Math.log(length / shortest)) / Math.log(longest / shortest);
  const slider = (label, name, widest) => {
    const length = Number(state[name] ?? widest);
    const onInput = ({ target }) => {
      const wanted = lengthAt(target.valueAsNumber);
      // Where lengths are close, one step would round back to the same length.
      const moved = wanted === length ? length + Math.sign(target.valueAsNumber - stepAt(length)) : wanted;
      onState({ [name]: moved === widest ? null : moved });
    };
    return html`<label class="slider">
      ${label}
      <input type="range" max=${FILTER_STEPS} value=${stepAt(length)} onInput=${onInput}
        aria-label=${label} aria-valuetext=${counted(length, "character")} />
      <span aria-hidden="true">${number(length)}</span>
    </label>`;
  };
  return html`<div class="row" role="group" aria-label="Length of the passages shown">
    ${slider("Shortest", "shortest", shortest)} ${slider("Longest", "longest", longest)}
  </div>`;
}

/** The match that the state names, or else the longest, at a given place if there is one. */
function chosenOf(matches, { passage, at }) {
  const covering = matches.filter(({ a }) => covers(a, at));
  const named = matches.find((match) => placeOf(match) === passage);
  return named ?? greatest(covering.length ? covering : matches, sizeOf);
}

/**
 * `state` holds `passage`, `at`, `shortest`, `longest` and `words`; `onState` is given changes.
 * `children` is a function of the chosen match, for further controls.
 */
export function Pair({ documents, matches, state, onState, children }) {
  const texts = useMemo(
    () => ({ a: new Text(documents.a.text), b: new Text(documents.b.text) }),
    [documents],
  );
  const shown = useMemo(() => {
    const [least, most] = [Number(state.shortest ?? 0), Number(state.longest ?? Infinity)];
    const fitting = matches.filter((match) => least <= sizeOf(match) && sizeOf(match) <= most);
    return fitting.sort((one, other) => one.a.start - other.a.start || one.b.start - other.b.start);
  }, [matches, state.shortest, state.longest]);
  const spans = useMemo(() => {
    const on = (side) =>
      shown.flatMap((match) =>
        sharedSpans(match, side).map((span) => ({ ...span, tone: match.review, rank: lengthOf(match[side]), match })),
      );
    return { a: on("a"), b: on("b") };
  }, [shown]);
  const chosen = chosenOf(shown, state);
  const readers = { a: useRef(null), b: useRef(null) };
  const clicked = useRef(null);
  const [from, setFrom] = useState(null);

  useEffect(() => {
    if (!chosen || clicked.current?.place === placeOf(chosen)) return;
    clicked.current = null;
    setFrom(null);
    for (const side of SIDES) readers[side].current.show(chosen[side].start);
  }, [chosen && placeOf(chosen)]);

  const pick = async (side, { match: under }, offset, height) => {
    // Where a passage stands twice on the other side, a second click goes on to the next.
    const over = shown.filter((one) => covers(one[side], offset));
    const isRepeated = over.includes(chosen) && clicked.current?.offset === offset;
    const match = isRepeated ? over[(over.indexOf(chosen) + 1) % over.length] : under;
    const click = (clicked.current = { place: placeOf(match), offset });
    onState({ passage: click.place, at: null });
    const showPartner = (part) => {
      const partner = proportional(part, side, offset);
      const { start, end } = match[otherSide(side)];
      const inside = Math.min(Math.max(partner, start), end - 1);
      readers[otherSide(side)].current?.show(inside, height);
      setFrom(side === "a" ? offset : inside);
    };
    showPartner(match);
    if (sizeOf(match) <= IN_SIGHT) return;
    // Without an answer, the estimate stands.
    const part = await partFrom(match, texts, side, offset - SOUGHT / 2, SOUGHT).catch(() => match);
    if (clicked.current === click) showPartner(part);
  };
  const step = (by) => {
    const next = shown.at((shown.indexOf(chosen) + by) % shown.length);
    onState({ passage: placeOf(next), at: null });
  };

  const pane = (side) => {
    const one = documents[side];
    const href = one.added && link("document", { id: one.id });
    return html`<section>
      <h2><${Citation} of=${one} href=${href} also=${[counted(texts[side].length, "character")]} /></h2>
      <${Reader} text=${texts[side]} label="${side === "a" ? "First" : "Second"} text: ${nameOf(one)}"
        language=${one.language} spans=${spans[side]} selected=${chosen?.[side]} handle=${readers[side]}
        onPick=${(...click) => pick(side, ...click)} />
    </section>`;
  };
  const position = chosen
    ? `Passage ${number(shown.indexOf(chosen) + 1)} of ${number(shown.length)}`
    : matches.length
      ? "No passage has this length"
      : "These texts share no passage";
  return html`<div class="pair">
    <div class="panes">${SIDES.map(pane)}</div>
    <div class="apparatus">
      <div class="row">
        ${shown.length > 1 &&
        html`<button aria-label="Previous passage" onClick=${() => step(-1)}>←</button>
          <button aria-label="Next passage" onClick=${() => step(1)}>→</button>`}
        <p role="status">
          ${position}
          ${chosen &&
          html`<small>${counted(sizeOf(chosen), "character")} · ${percent(chosen.similarity)} alike</small>`}
        </p>
        ${chosen && html`<button onClick=${() => onState({ words: 1 })}>Word by word</button>`}
        ${chosen && children?.(chosen)}
      </div>
      <${LengthFilter} matches=${matches} state=${state} onState=${onState} />
    </div>
    ${chosen &&
    state.words &&
    html`<${WordLinks} match=${chosen} documents=${documents} texts=${texts} from=${from}
      onClose=${() => onState({ words: null })} />`}
  </div>`;
}
