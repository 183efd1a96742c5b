// A planted copy, which is mended in place, and the mark that follows it.

import { line, listing } from "./code.js";
import { button, el, field, kept, key, prose, typed } from "./dom.js";
import { goBack } from "./pane.js";
import {
  answer,
  complain,
  explanations,
  holdForm,
  progress,
  questionActions,
  questionLead,
} from "./question.js";

const HOW =
  "Click a row to mend it, or use ↑ ↓ and Enter. + inserts a row below, and − deletes one.";

export function plantScreen(view, server) {
  const { turn } = view;
  const { path, rows } = turn.code;
  const task = (turn.choices.length ? secondStep : mending)(turn, rows, server);
  const copy = el(
    "figure.copy",
    {},
    el(
      "figcaption",
      {},
      el("span.tag.partial", {}, "Copy with a planted fault"),
      el("span", {}, path),
    ),
    task.rows,
  );
  return {
    id: turn.id,
    file: path,
    lead: questionLead(view),
    body: [
      explanations(view),
      turn.message && el("div.message", {}, el("small", {}, "Commit message"), turn.message),
      copy,
    ],
    dock: [task.dock, questionActions(view, server, task.send, task.hasText)],
  };
}

/** One mend at a time: a row, a sign (":" edits, "+" inserts, "-" deletes) and a text. */
function mending(turn, rows, server) {
  const lines = rows.map(line);
  const textOf = (number) => lines[number - 1].querySelector(".text").textContent;
  const editor = el("div.editor");
  const element = el("div.rows.first", { tabIndex: 0, role: "group", ariaLabel: HOW }, lines);
  let mend = null;

  const nameOf = ({ number, sign }) => `${turn.id} ${number}${sign}`;
  const isMade = () =>
    mend && (mend.sign === "-" || ![textOf(mend.number).trim(), ""].includes(mend.text.trim()));
  const spelled = () =>
    isMade() ? `${mend.number}${mend.sign} ${mend.text.replace(/\s*\n\s*/g, " ")}`.trim() : "";
  const save = () => {
    kept.set(turn.id, mend);
    server.tell({ do: "draft", turn: turn.id, text: spelled() });
  };
  const send = () => {
    if (kept.get("open")) goBack();
    if (isMade()) answer(turn, server, spelled());
    else complain(mend ? "Type your mend first. To take a row out, use Delete this row." : HOW);
  };

  function choose(number, sign, text) {
    const own = textOf(number);
    text ??= typed.all()[nameOf({ number, sign })] ?? (sign === ":" ? own : own.match(/^ */)[0]);
    mend = { number, sign, text: sign === "-" ? "" : text };
    const onInput = (text) => {
      mend.text = text;
      save();
    };
    const ariaLabel = sign === ":" ? `Row ${number}` : `New row after row ${number}`;
    const properties = { value: text, ariaLabel, spellcheck: false, autocapitalize: "off" };
    const input = sign !== "-" && field(nameOf(mend), properties, { onEnter: send, onInput });
    const tool = (to, name) => {
      const element = button("quiet", () => pick(number, to), name);
      return Object.assign(element, { ariaPressed: to === sign });
    };
    const tools = el(
      "div.tools",
      {},
      tool(":", "Edit"),
      tool("+", "Insert a row below"),
      tool("-", "Delete this row"),
    );
    editor.replaceChildren(
      ...(input ? [el("span.number", {}, sign === ":" ? `${number}` : "+"), input] : []),
      tools,
    );
    lines[number - 1].after(editor);
    settle(number, { ":": "edited", "+": "extended", "-": "struck" }[sign], input);
    input && input.setSelectionRange(input.value.length, input.value.length);
  }

  /** Mark the chosen row, and make it or its field the one stop for Tab. */
  function settle(number, state, input) {
    for (const [index, row] of lines.entries()) {
      const isChosen = index + 1 === number;
      row.dataset.state = isChosen ? state : "";
      row.tabIndex = isChosen ? 0 : -1;
      row.classList.toggle("first", isChosen && !input);
    }
    element.classList.remove("first");
    if (input) input.classList.add("first");
    (input || lines[number - 1]).focus();
  }

  function pick(number, sign) {
    choose(number, sign);
    editor.scrollIntoView({ block: "nearest" });
    save();
  }

  function leave(number) {
    mend = null;
    editor.remove();
    settle(Math.min(Math.max(number, 1), lines.length), "");
    save();
  }

  for (const [index, row] of lines.entries()) {
    const number = index + 1;
    Object.assign(row, { role: "button", tabIndex: -1 });
    row.onclick = () => getSelection().isCollapsed && pick(number, ":");
    row.onkeydown = (event) => {
      const edit = () => (row.dataset.state === "struck" ? send() : pick(number, ":"));
      const remove = () => pick(number, "-");
      const action = {
        ArrowUp: () => leave(number - 1),
        ArrowDown: () => leave(number + 1),
        Escape: () => leave(number),
        Enter: edit,
        " ": () => pick(number, ":"),
        "+": () => pick(number, "+"),
        "-": remove,
        Delete: remove,
      }[event.key];
      if (!action || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      action();
    };
  }
  editor.onkeydown = (event) => event.key === "Escape" && leave(mend.number);

  // At first the focus is on no row, since an outline would seem to point at the fault.
  element.onkeydown = (event) => {
    if (event.target !== element || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
    event.preventDefault();
    leave(event.key === "ArrowUp" ? lines.length : 1);
  };
  const [, number, sign, text] = turn.draft.match(/^(\d+)([:+-]) ?(.*)/s) ?? [];
  const begun = kept.get(turn.id) ?? { number: Number(number), sign, text };
  if (lines[begun.number - 1]) choose(begun.number, begun.sign, begun.text);
  return { rows: element, dock: el("p.hint", {}, HOW), send, hasText: isMade };
}

/** The right row was mended in another way, so the real line is picked from a few. */
function secondStep(turn, rows, server) {
  const boxes = turn.choices.map((_, index) => {
    const value = String.fromCharCode("a".charCodeAt(0) + index);
    const onchange = () => kept.set(turn.id, value);
    return el("input", {
      type: "radio",
      name: "choice",
      value,
      checked: kept.get(turn.id) === value,
      onchange,
    });
  });
  const chosen = () => boxes.find((box) => box.checked);
  (chosen() ?? boxes[0]).classList.add("first");
  const send = () =>
    chosen() ? answer(turn, server, chosen().value) : complain("Choose one first.");
  const labels = boxes.map((box, index) =>
    el("label", {}, box, key(box.value), el("span", {}, turn.choices[index])),
  );
  const onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter") return send();
    const box = boxes.find(({ value }) => value === event.key.toLowerCase());
    box?.focus();
    box?.click();
  };
  const dock = [
    el("p.hint", {}, "You answered ", el("code", {}, turn.first_answer)),
    el("fieldset", { ariaLabel: turn.follow_up, onkeydown }, labels),
  ];
  return { rows: rows.map(line), dock, send, hasText: chosen };
}

export function markScreen(view, server) {
  const { marked, steps } = view;
  const { path, rows } = marked.real;
  const isRetried = steps[marked.number - 1].mark === "open";
  const next = () => server.move({ do: "next" });
  return {
    id: `mark ${marked.id}`,
    file: path,
    lead: [
      progress(steps, marked.number),
      el(
        `h2.verdict.${marked.right ? "good" : "bad"}`,
        {},
        marked.right ? "Right" : "Not this time",
      ),
      isRetried && el("p", {}, "You get one more plant in this part, and that one counts."),
      comparison(marked.fault),
    ],
    body: rows.length
      ? listing({ path: [el("span.tag.good", {}, "Your real change"), path], rows })
      : el("p.empty", {}, "The real diff would give away a plant to come, so it opens later."),
    dock: el(
      "div.actions",
      {},
      button("primary.first.spaced", next, "Continue", key("Enter")),
      holdForm(view, server),
    ),
  };
}

/** The planted text above the real one, with the stretch in which they differ marked. */
export function comparison({ row, planted, real }) {
  const [ours, theirs] = [planted, real].map((text) => text.match(/[\p{L}\p{N}_]+|./gsu) ?? []);
  const shared = (a, b) => [...a, null].findIndex((token, at) => token !== b[at]);
  const start = shared(ours, theirs);
  const end = shared(ours.slice(start).reverse(), theirs.slice(start).reverse());
  const side = (kind, name, tokens, none) => {
    const stop = tokens.length - end;
    const [head, own, tail] = [[0, start], [start, stop], [stop]].map((span) =>
      tokens.slice(...span).join(""),
    );
    const text = el("div.mono", {}, head, own && el("mark", {}, own), tail);
    return el(`div.${kind}`, {}, el("small", {}, name), tokens.length ? text : el("em", {}, none));
  };
  return el(
    "div.comparison",
    {},
    side("removed", "Planted", ours, row ? `left out after row ${row}` : "left out at the top"),
    side("added", "Real", theirs, "no such row"),
  );
}
