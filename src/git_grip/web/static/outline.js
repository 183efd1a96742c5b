// The list of parts and files, and the tour.

import { size } from "./code.js";
import { button, byId, count, el, fill, kept, prose, wrapping } from "./dom.js";
import { goBack, showFile, showPage } from "./pane.js";

const MARKS = { open: "to come", right: "right", missed: "missed", done: "answered" };
const FILES_THAT_FIT = 20;
const FILES_NAMED = 6; // for each risky part of the tour
const nav = byId("outline");
const pages = new Map(); // how to show each, by its name
let view;
let askedFile = null;

export function drawOutline(next, file) {
  view = next;
  if (!nav.firstChild) build(view.outline);
  for (const group of nav.querySelectorAll("details")) {
    const marks = view.steps?.filter((s) => s.counts && s.part === group.dataset.part) ?? [];
    const mark = (marks.find(({ mark }) => mark === "open") ?? marks.at(-1))?.mark ?? "";
    group.querySelector("i").className = `dot ${mark}`;
    group.querySelector("i").ariaLabel = group.querySelector("i").title =
      MARKS[mark] ?? "no question";
  }
  for (const link of nav.querySelectorAll(".file")) {
    link.classList.toggle("locked", view.hidden.includes(Number(link.value)));
    link.classList.toggle("asked", link.title === file);
  }
  if (file === askedFile) return;
  askedFile = file;
  foldToQuestion();
  nav.querySelector(".asked")?.scrollIntoView({ block: "nearest" });
}

function foldToQuestion() {
  for (const group of nav.querySelectorAll("details")) {
    group.open = view.outline.files.length <= FILES_THAT_FIT || group.matches(":has(.asked)");
  }
}

/** Go back to the file or the tour that was open before a redraw. */
export const reopen = () => pages.get(kept.get("open"))?.();

function build({ files, parts, others }) {
  const link = (number) => {
    const { path, reason } = files[number];
    const name = `file ${number}`;
    const cut = path.lastIndexOf("/") + 1;
    const where = others.includes(number) && reason ? reason : path.slice(0, Math.max(cut - 1, 0));
    const label = el("span", {}, wrapping(path.slice(cut)), el("small", {}, wrapping(where)));
    const element = button("file", () => open(name), label, size(files[number]));
    pages.set(name, () => showFile(number, files[number], element.matches(".locked")));
    return Object.assign(element, { name, title: path, value: number });
  };
  const group = (name, numbers) => {
    const dot = el("i.dot", { role: "img" });
    const summary = el(
      "summary",
      {},
      dot,
      el("span", {}, wrapping(name)),
      el("small", {}, `${numbers.length}`),
    );
    const details = el("details", {}, summary, numbers.map(link));
    details.dataset.part = name;
    return details;
  };
  pages.set("tour", () => showPage("tour", el("span", {}, "The tour"), tour(view)));
  fill(
    "outline",
    Object.assign(
      button("link", () => open("step"), "Where you are"),
      { name: "step" },
    ),
    Object.assign(
      button("link", () => open("tour"), "The tour"),
      { name: "tour" },
    ),
    files.length > FILES_THAT_FIT &&
      el("input", {
        type: "search",
        placeholder: "Find a file",
        ariaLabel: "Find a file",
        oninput: find,
      }),
    parts.map((part) => group(part.name, part.files)),
    others.length && group("Not asked about", others),
  );
}

function open(name) {
  unfold(false);
  (pages.get(name) ?? goBack)();
}

function find({ target }) {
  for (const link of nav.querySelectorAll(".file")) {
    link.hidden = !link.title.toLowerCase().includes(target.value.trim().toLowerCase());
  }
  for (const group of nav.querySelectorAll("details")) {
    group.hidden = !group.querySelector(".file:not([hidden])");
    group.open = true;
  }
  if (!target.value) foldToQuestion();
}

export function tour({ outline, notes, steps = [] }) {
  const link = (number) => {
    const { path } = outline.files[number];
    const element = button("", () => open(`file ${number}`), path.split("/").at(-1));
    return Object.assign(element, { title: path });
  };
  const more = ({ length }) => length > FILES_NAMED && `and ${length - FILES_NAMED} more`;
  const stop = (part) =>
    el(
      "li",
      {},
      el(
        "h3",
        {},
        el("span", {}, wrapping(part.name)),
        part.risky && el("span.tag.partial", {}, "risky"),
        steps.some((s) => s.counts && s.part === part.name) && el("span.tag", {}, "question"),
        el("small", {}, count(part.files.length, "file"), size(part)),
      ),
      part.risky &&
        part.files.some((number) => outline.files[number].path !== part.name) &&
        el("p.names", {}, part.files.slice(0, FILES_NAMED).map(link), more(part.files)),
      part.flags.length &&
        el(
          "ul",
          {},
          part.flags.map((flag) => el("li", {}, prose(flag))),
        ),
    );
  const others = outline.others.length;
  const rest = [others && `Not asked about: ${count(others, "other file")}.`, ...notes];
  return el(
    "div.sheet",
    {},
    el("ol.tour", {}, outline.parts.map(stop)),
    el("p.hint", {}, prose(rest.filter(Boolean).join(" "))),
  );
}

/** On a narrow screen the list covers the page. */
function unfold(wanted) {
  byId("files").ariaExpanded = wanted;
  if (wanted) nav.querySelector("[aria-current=true]")?.focus();
}

byId("files").onclick = () => unfold(byId("files").ariaExpanded !== "true");
byId("pane").addEventListener("shown", ({ detail }) => {
  for (const link of nav.querySelectorAll("button")) {
    link.ariaCurrent = link.name === (pages.has(detail) ? detail : "step");
    if (link.name === detail && !link.matches(".locked")) link.classList.add("read");
  }
});
nav.onkeydown = (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [...nav.querySelectorAll("button, input, summary")].filter((e) =>
    e.checkVisibility(),
  );
  stops[stops.indexOf(event.target) + step]?.focus();
};
