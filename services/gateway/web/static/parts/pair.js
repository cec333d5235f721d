// Two texts side by side, with the passages that they share.

import { html } from "htm/preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { extent, greatest, least } from "d3-array";
import { link } from "../address.js";
import { Text, covers, lengthOf, nearestIn } from "../text.js";
import { counted, nameOf, number, percent, rendering } from "../wording.js";
import { useDifferences } from "./differences.js";
import { WordLinks } from "./links.js";
import { Problem } from "./loading.js";
import { otherSide, partnerOf, sharedSpans } from "./partner.js";
import { Reader } from "./reader.js";
import { SentencePairs } from "./sentences.js";
import { Citation } from "./type.js";

const SIDES = ["a", "b"];
// A passage of up to this many characters is in sight at once. In a longer one, the panes keep step.
const IN_SIGHT = 600;
// A later run may find that a passage starts this many characters further on.
const SHIFT = 300;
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
  const starts = (passage ?? "").split("-").map(Number);
  const isNear = (match) => SIDES.every((side, place) => covers({ ...match[side], start: match[side].start - SHIFT }, starts[place]));
  const named = least(matches.filter(isNear), ({ a, b }) => Math.abs(a.start - starts[0]) + Math.abs(b.start - starts[1]));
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
    const [fewest, most] = [Number(state.shortest ?? 0), Number(state.longest ?? Infinity)];
    const fitting = matches.filter((match) => fewest <= sizeOf(match) && sizeOf(match) <= most);
    return fitting.sort((one, other) => one.a.start - other.a.start || one.b.start - other.b.start);
  }, [matches, state.shortest, state.longest]);
  const spans = useMemo(() => {
    const on = (side) =>
      shown.flatMap((match) =>
        sharedSpans(match, side).map((span, place) => (
          { ...span, tone: match.review, rank: lengthOf(match[side]), match, siglum: match.by === "meaning" ? place + 1 : null }
        )),
      );
    return { a: on("a"), b: on("b") };
  }, [shown]);
  const chosen = chosenOf(shown, state);
  const isByMeaning = chosen?.by === "meaning";
  const readers = { a: useRef(null), b: useRef(null) };
  const differences = useDifferences(isByMeaning ? undefined : chosen, texts);
  const [isTogether, setTogether] = useState(true);
  // The side that the reader last touched leads. `held` is the place there that the other keeps step
  // with, and `reached` names a passage that was chosen in a pane, and so is in sight already.
  const now = useRef({}).current;

  const keepStep = () => {
    if (!now.held) return;
    const { side, offset, height, match } = now.held;
    readers[otherSide(side)].current.show(partnerOf(match, side, offset, differences.links), height);
  };
  const look = (side = now.leader ?? "a") => differences.lookAt(side, readers[side].current.inSight());
  const hold = (side, match, offset, height) => {
    Object.assign(now, { leader: side, held: { side, match, offset, height }, reached: placeOf(match) });
    if (match !== chosen || state.at) onState({ passage: placeOf(match), at: null });
    keepStep();
  };
  useLayoutEffect(keepStep, [differences.links]);
  useEffect(() => {
    if (!chosen) return;
    if (now.reached !== placeOf(chosen)) {
      Object.assign(now, { leader: null, held: null, reached: null });
      const isWithin = covers(chosen.a, state.at) && state.at > chosen.a.start;
      readers.a.current.show(isWithin ? Number(state.at) : chosen.a.start);
      readers.b.current.show(isWithin ? partnerOf(chosen, "a", Number(state.at)) : chosen.b.start);
    }
    look();
  }, [chosen && placeOf(chosen)]);

  const onScroll = (side) => {
    if (side !== (now.leader ?? "a") || !chosen) return;
    look(side);
    now.held = null;
    if (!now.leader || !isTogether) return;
    const { start, end, offset, height } = readers[side].current.inSight();
    const isInSight = chosen[side].start < end && start < chosen[side].end;
    const followed = (isInSight ? [chosen] : shown).filter((one) => sizeOf(one) > IN_SIGHT && covers(one[side], offset));
    if (followed.length) hold(side, greatest(followed, sizeOf), offset, height);
  };
  const pick = (side, { match: under }, offset, height) => {
    // Where a passage stands twice on the other side, a second click goes on to the next.
    const over = shown.filter((one) => covers(one[side], offset));
    const isRepeated = over.includes(chosen) && now.clicked === offset;
    now.clicked = offset;
    hold(side, isRepeated ? over[(over.indexOf(chosen) + 1) % over.length] : under, offset, height);
    look(side);
  };
  const openWords = () => {
    const side = now.leader ?? "a";
    const sight = readers[side].current.inSight();
    const isClicked = now.held?.offset === now.clicked && covers(sight, now.clicked);
    const offset = nearestIn(chosen[side], isClicked ? now.clicked : sight.start);
    onState({ words: 1, passage: placeOf(chosen), at: side === "a" ? offset : partnerOf(chosen, side, offset, differences.links) });
  };
  const step = (by) => {
    const next = shown.at((shown.indexOf(chosen) + by) % shown.length);
    onState({ passage: placeOf(next), at: null });
  };

  const pane = (side) => {
    const one = documents[side];
    const href = one.added && link("document", { id: one.id });
    const lead = () => void (now.leader = side);
    return html`<section onWheel=${lead} onPointerDown=${lead} onKeyDown=${lead}>
      <h2><${Citation} of=${one} href=${href} also=${[counted(texts[side].length, "character")]} /></h2>
      <${Reader} text=${texts[side]} label="${side === "a" ? "First" : "Second"} text: ${nameOf(one)}"
        language=${one.language ?? chosen?.[`${side}_language`]} spans=${spans[side]} selected=${chosen?.[side]} handle=${readers[side]}
        details=${differences.spans[side]} onScroll=${() => onScroll(side)} onPick=${(...click) => pick(side, ...click)} />
    </section>`;
  };
  const position = chosen
    ? `Passage ${number(shown.indexOf(chosen) + 1)} of ${number(shown.length)}`
    : matches.length
      ? "No passage has this length"
      : "These texts share no passage";
  return html`<div class="pair">
    <div class="panes" aria-busy=${differences.busy}>${SIDES.map(pane)}</div>
    <div class="apparatus">
      <div class="row">
        ${shown.length > 1 &&
        html`<button aria-label="Previous passage" onClick=${() => step(-1)}>←</button>
          <button aria-label="Next passage" onClick=${() => step(1)}>→</button>`}
        <p role="status">
          ${position}
          ${chosen &&
          html`<small>${counted(sizeOf(chosen), "character")} · ${isByMeaning && `${rendering(chosen)} · `}${percent(chosen.similarity)} alike</small>`}
        </p>
        ${chosen && html`<button onClick=${openWords}>${isByMeaning ? "Sentence by sentence" : "Word by word"}</button>`}
        ${chosen && children?.(chosen)}
      </div>
      <${LengthFilter} matches=${matches} state=${state} onState=${onState} />
      ${chosen &&
      html`<div class="row">
        ${isByMeaning
          ? html`<small>Sentences with one number answer to each other.</small>`
          : html`<small><mark class="differs">other words</mark> <mark class="varies">spelt or read otherwise</mark></small>`}
        ${shown.some((one) => sizeOf(one) > IN_SIGHT) &&
        html`<button class="plain" aria-pressed=${isTogether} onClick=${() => setTogether(!isTogether)}>Scroll together</button>`}
      </div>`}
      <${Problem} error=${differences.error} />
    </div>
    ${chosen &&
    state.words &&
    html`<${isByMeaning ? SentencePairs : WordLinks} match=${chosen} documents=${documents} texts=${texts}
      from=${nearestIn(chosen.a, Number(state.at) || 0)} onClose=${() => onState({ words: null })} />`}
  </div>`;
}
