// The page's control for each option that the server's messages advise, by the option's name.

const ENCODINGS = ["utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "koi8-r", "cp1253", "cp1254", "cp1255",
  "cp1256", "cp1257", "mac-roman", "gb18030", "big5", "shift_jis", "euc-jp", "euc-kr"];

/** One with `options` is a menu, one with a `type` an input, and any other a box to tick. */
export const CONTROLS = {
  date_order: { label: "Order of dates", options: { "": "Not given", "day-first": "Day first", "month-first": "Month first" } },
  encoding: { label: "Encoding", options: [["", "Detect it"], ...ENCODINGS.map((name) => [name, name])] },
  input_format: { label: "Read the files as", options: { "": "What they are", text: "Plain text", html: "Text between tags" } },
  text_column: { label: "Column of texts", type: "text" },
  sheet: { label: "Sheet", type: "text" },
  ocr: { label: "Read page images by OCR" },
  skip_unreadable: { label: "Go on without the files that cannot be read" },
  replace: { label: "Replace documents that have the same ids" },
  force: { label: "Go ahead, although hand-made work is lost" },
  delete_editions: { label: "Also delete editions that are left with no witness" },
  copies: { label: "Most copies listed", type: "number" },
  min_length: { label: "Fewest characters", type: "number" },
  within_days: { label: "Most days apart", type: "number" },
  within_series: { label: "Also match documents of one series" },
  repeats: { label: "Also find what a document repeats in itself" },
  translations: { label: "Also find translations" },
  meaning: { label: "Also find freer translations and rewording (slower)" },
  preset: {
    label: "Kind of text",
    options: {
      general: "Any",
      newspapers: "Newspapers, with poor OCR",
      editions: "Editions of long works",
      quotations: "Short quotations",
      verbatim: "Near-exact copies only",
    },
  },
};

// An option as the command line names it, with the word after it, which may be its value.
const FLAG = /(?<=[ (])(?:((?:[Gg]ive|add) ))?--([a-z][a-z-]+)(?:, or \w+=true)?( [\w-]+)?/g;
const controlName = (flag) => flag.replaceAll("-", "_");

export function advisedIn(message) {
  const names = Array.from(message.matchAll(FLAG), ([, , flag]) => controlName(flag));
  return [...new Set(names)].filter((name) => Object.hasOwn(CONTROLS, name));
}

/** A message of the server's, with each option called as the page labels it. */
export function withoutFlags(message) {
  return message.replace(FLAG, (whole, verb, flag, next = "") => {
    const name = controlName(flag);
    if (!Object.hasOwn(CONTROLS, name)) return whole;
    const { label, options, type } = CONTROLS[name];
    const chosen = options?.[next.trim()] ?? (type === "number" && /^ \d+$/.test(next) && next.trim());
    const use = options || type ? "set" : "tick";
    const start = verb ? `${verb[0] === "G" ? use[0].toUpperCase() + use.slice(1) : use} ` : "";
    return chosen ? `${start}“${label}” ${verb ? "to" : "set to"} “${chosen}”` : `${start}“${label}”${next}`;
  });
}
