// Makes moves, and draws the view that comes back as a screen: a lead, a body and a dock.

import { button, byId, count, el, fill, kept, key, prose, typed } from "./dom.js";
import { drawOutline, reopen, tour } from "./outline.js";
import { focusStep, showStep } from "./pane.js";
import { markScreen, plantScreen } from "./plant.js";
import { holdForm, questionScreen } from "./question.js";
import { closedScreen, offerScreen, resultScreen } from "./result.js";
import { post, postInTurn, postedAt, surviveReloads } from "./server.js";

const STAY_MILLISECONDS = 5000;
const WARNING_SECONDS = 20;
const pulse = new EventSource("pulse");
const cached = surviveReloads().catch(() => {}); // a private window may refuse
let view = kept.get("view");
let moving = false;

/** `sent` names the field whose text this move carries, to forget once it is accepted. */
async function move(body, sent) {
  if (moving) return;
  setMoving(true, { look: "Loading…", ask: "Asking the model…" }[body.do]);
  let next = await postInTurn(body);
  while (next?.working) {
    draw(next);
    setMoving(true, next.steps ? undefined : "The questions are being written…");
    next = await postInTurn({ do: "look" });
  }
  setMoving(false);
  if (sent && next?.over !== undefined && !next.error) typed.forget(sent);
  draw(next);
}

/** A move that changes nothing on the page, unless it finds the quiz over. */
async function tell(body) {
  if (!view || view.over || moving) return;
  const next = await postInTurn(body);
  if (moving) return;
  if (!next || next.over) draw(next);
  else if (next.patience) view.patience = next.patience;
}

function setMoving(now, text = "Checking…") {
  moving = now;
  fill("working", now && !view?.over && text);
}

function draw(next) {
  if (view?.over && byId("lead").firstChild) return;
  if (next?.refused) return fill("error", next.refused);
  if (next?.working && byId("lead").firstChild) return;
  view = next ?? { ...view, over: true, error: view?.over ? view.error : "" };
  kept.set("view", view);
  redraw();
  if (!view.over) return;
  pulse.close();
  fill("working");
  cached.then(() => post({ do: "seen" }));
}

function redraw() {
  const { id, lead, body, dock, file } = screenFor(view)(view, { move, tell });
  const headline = `${view.headline} · ${count(view.outline.files.length, "file")}`;
  document.title = `grip: ${view.result?.verdict ?? headline}`;
  fill("headline", headline);
  fill("stop", view.action ? `Stop the ${view.action}` : view.result ? "Done" : "Finish later");
  byId("stop").hidden = view.over;
  fill("error", prose(view.stale ? "" : view.error));
  fill("lead", lead);
  fill("dock", dock);
  drawOutline(view, file);
  showStep({ id, body });
  reopen();
  focusStep();
}

function screenFor({ result, over, working, outline, steps, marked, offer, turn }) {
  if (result && !view.stale) return resultScreen;
  if (over) return closedScreen;
  const isBegun = kept.get("toured") || turn?.draft || steps?.some(({ mark }) => mark !== "open");
  if (working || (outline.parts.length > 1 && !isBegun)) return tourScreen;
  if (marked) return markScreen;
  if (offer) return offerScreen;
  return turn.is_plant ? plantScreen : questionScreen;
}

function tourScreen({ outline, steps, notice, working }, server) {
  const start = () => {
    kept.set("toured", true);
    redraw();
  };
  const title = `${count(outline.files.length, "file")} in ${count(outline.parts.length, "part")}`;
  return {
    id: "start",
    lead: [
      el("p.eyebrow", {}, "The tour"),
      el("h2", {}, `${title}, riskiest first`),
      notice && el("p.notice", {}, prose(notice)),
    ],
    body: tour(view),
    dock:
      !working &&
      el(
        "div.actions",
        {},
        button("primary.first", start, "Start the review", key("Enter")),
        el(
          "span.hint.spaced",
          {},
          `${count(steps.length, "question")}. You can leave and come back.`,
        ),
        holdForm(view, server),
      ),
  };
}

function warnWhenIdle() {
  const left = Math.ceil(view?.patience - (Date.now() - postedAt) / 1000);
  const isDue = left <= WARNING_SECONDS && !view.over && !moving;
  const text = `This page closes in ${count(Math.max(left, 0), "second")}. Press any key to keep it open.`;
  fill("warning", isDue && text);
}

for (const sign of ["pointermove", "pointerdown", "keydown", "wheel"]) {
  addEventListener(sign, () => Date.now() - postedAt > STAY_MILLISECONDS && tell({ do: "stay" }));
}
// The second half of a double click, or a held Enter, would land on the next question.
for (const sign of ["click", "keydown"]) {
  const isRepeat = (event) =>
    event.type === "click"
      ? event.detail > 1 && event.target.closest("#dock button")
      : event.repeat && event.key === "Enter";
  const swallow = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener(sign, (event) => isRepeat(event) && swallow(event), { capture: true });
}
// The stream ends when grip stops waiting. Asking again tells that from a mere hiccup.
pulse.onerror = () => tell({ do: "stay" });
byId("stop").onclick = async () => draw(await post({ do: "stop" }));
setInterval(warnWhenIdle, 500);
move({ do: "look" });
