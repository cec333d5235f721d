// Taking back the reviewer's last action on an edition, whatever it was.

import { send } from "../api.js";

const CHANGED = { figure: "a picture", details: "the title page", mend: "the structure" };

/** Gives what to say of it, and the word that it concerned, if any. */
export async function undoLast(path) {
  const { kind, correction, restored, mend } = await send("POST", `${path}/undo`, {});
  const back = restored.map(({ text }) => ` “${text}” holds again.`).join("");
  const said = correction
    ? `The decision on “${correction.was}” was taken back.${back}`
    : `The last change to ${CHANGED[kind] ?? "the edition"} was taken back.`;
  const word = (correction ?? mend)?.word;
  return { said, word: word == null ? null : Math.max(0, word) };
}
