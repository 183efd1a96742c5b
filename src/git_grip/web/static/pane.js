// The middle of the page. It shows the present step, the tour or a file, and keeps its place in each.

import { line, size } from "./code.js";
import { button, byId, count, el, fill, kept, key } from "./dom.js";
import { post } from "./server.js";

const pane = byId("pane");
const loaded = new Map(); // of files, the rows that have come so far
let step = { id: "", body: [] };
let place = "";

export function showStep(next) {
  if (next.id !== kept.get("step")) kept.set("open", null);
  kept.set("step", next.id);
  step = next;
  backToStep(false);
}

export function backToStep(forget = true) {
  if (forget) kept.set("open", null);
  show(step.id, step.body);
}

export function showPage(name, title, ...body) {
  const back = button("quiet", goBack, "← Back", key("Esc"));
  kept.set("open", name);
  show(name, el("figure", {}, el("figcaption", {}, title, back), body));
}

export async function showFile(number, file, isLocked) {
  const name = `file ${number}`;
  const title = [el("span", {}, file.path), size(file)];
  kept.set("open", name);
  if (isLocked || !loaded.has(number)) await load(number);
  if (kept.get("open") !== name) return; // another was chosen meanwhile
  const { rows = [], more, notice } = loaded.get(number);
  if (notice) loaded.delete(number);
  const readOn = async () => {
    await load(number, rows);
    showFile(number, file);
  };
  showPage(
    name,
    title,
    rows.map(line),
    notice && el("p.empty", {}, notice),
    more && el("p.empty", {}, button("", readOn, `Show more (${count(more, "row")} left)`)),
  );
}

async function load(number, before = []) {
  const reply = await post({ do: "file", number, start: before.length });
  const gone = { notice: "grip has finished, so no more can be loaded." };
  loaded.set(number, { ...(reply ?? gone), rows: [...before, ...(reply?.rows ?? [])] });
}

function show(name, ...children) {
  rememberPlace();
  place = name;
  fill("pane", children);
  const marked = pane.querySelector(":scope > figure .marked");
  pane.scrollTop =
    kept.get(`scroll ${name}`) ?? (marked ? marked.offsetTop - pane.clientHeight / 3 : 0);
  pane.dispatchEvent(new CustomEvent("shown", { detail: name }));
}

function rememberPlace() {
  if (place) kept.set(`scroll ${place}`, pane.scrollTop);
}

export function focusStep() {
  const first = document.querySelector("main .first") ?? byId("lead");
  first.focus({ preventScroll: true });
}

export function goBack() {
  backToStep();
  focusStep();
}

addEventListener("pagehide", rememberPlace);
addEventListener("keydown", (event) => event.key === "Escape" && kept.get("open") && goBack());
