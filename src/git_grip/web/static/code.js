// Rows of code.

import { el } from "./dom.js";

const KINDS = { "+": "added", "-": "removed" };
const MAX_HANG = 18;

export const listing = ({ path, rows }) =>
  el("figure", {}, el("figcaption", {}, path), rows.map(line));

const coloured = (pieces) =>
  pieces.map(([colour, text]) => (colour ? el(`span.${colour}`, {}, text) : text));

export function line({ sign, number, pieces, marked }) {
  if (sign === "@") return el("div.gap", {}, "⋯");
  const code = el("span.text", {}, coloured(pieces));
  // A wrapped line hangs under its own start, or it would look like a change of nesting.
  const indent = code.textContent.match(/^ */)[0].length;
  code.style.setProperty("--hang", `${Math.min(indent + 2, MAX_HANG)}ch`);
  return el(
    `div.row.${KINDS[sign] ?? ""}.${marked ? "marked" : ""}`,
    {},
    el("span.number", {}, String(number)),
    el("span.sign", {}, sign),
    code,
  );
}

export const size = ({ added, removed }) =>
  el("span.size", {}, added && el("ins", {}, `+${added}`), removed && el("del", {}, `−${removed}`));
