// The screens at the end: the offer to hold, the result, and a quiz that closed without one.

import { listing } from "./code.js";
import { button, el, folded, prose, typed, wrapping } from "./dom.js";
import { comparison } from "./plant.js";
import { holdForm } from "./question.js";

export function offerScreen(view, server) {
  const { offer, action, dangers } = view;
  const [, form] = holdForm(view, server, offer);
  form.hidden = false;
  form.querySelector("textarea").classList.add("first");
  const goOn = button("quiet", () => server.move({ do: "next" }), "No, go on to the result");
  return {
    id: "offer",
    lead: el("h2", {}, `You said that something is wrong. Hold the ${action || "change"}?`),
    body: el("div.sheet", {}, el("blockquote", {}, offer), dangerList(dangers)),
    dock: el("div.actions", {}, form, goOn),
  };
}

export function resultScreen(view, server) {
  const { passed, held, score, max_score, verdict, steps } = view.result;
  const ring = el("div.ring", { ariaHidden: true }, held ? "‖" : String(score ?? "–"));
  ring.style.setProperty("--share", `${(100 * (score ?? 0)) / max_score}%`);
  const mood = held || (passed && score === null) ? "partial" : passed ? "good" : "bad";
  const words = el(
    "div",
    {},
    el("h2.verdict", {}, held ? "Held" : verdict),
    el("p", {}, prose(whatNext(view))),
  );
  const graded = steps.map((step) => gradedStep(step, !view.over && server));
  return {
    id: "result",
    lead: el(`div.outcome.${mood}`, {}, ring, words),
    body: el(
      "div.sheet",
      {},
      held && [el("h3", {}, "Your reason"), el("blockquote", {}, held)],
      dangerList(view.dangers),
      el("ol.steps", {}, graded),
      coverage(view),
      view.over && unsent(),
    ),
  };
}

export function closedScreen({ action, ungraded, stale }) {
  const again = action ? `Run \`git ${action}\` again` : "Run `grip quiz --web`";
  let title = action ? `Your ${action} is stopped.` : "This review is paused.";
  let text = `Your answers are kept. ${again} to go on where you left off.`;
  if (action) text += " To go ahead without a quiz, on the record, run `grip skip`.";
  if (action && ungraded) [title, text] = [`Your ${action} is going ahead ungraded.`, ""];
  if (stale)
    [title, text] = [
      "This tab is stale.",
      "The quiz has gone on in another window, so nothing more is saved from here.",
    ];
  return {
    id: "closed",
    lead: [el("h2.verdict", {}, title), el("p", {}, prose(text))],
    body: el("div.sheet", {}, unsent()),
  };
}

function unsent() {
  const texts = Object.values(typed.all()).filter((text) => text.trim());
  return (
    texts.length && [
      el("h3", {}, "Typed here and not sent"),
      texts.map((text) => el("blockquote", {}, text)),
    ]
  );
}

function dangerList(dangers = []) {
  const items = dangers.map((danger) => el("li", {}, prose(danger)));
  return (
    items.length &&
    el(
      "div.notice",
      {},
      el("h3", {}, "The model thinks these are worth a look"),
      el("ul", {}, items),
    )
  );
}

function coverage({ outline, result }) {
  const missing = outline.parts
    .map(({ name }) => name)
    .filter((name) => !result.asked.includes(name));
  const text = `Parts that no question checked: ${missing.join(", ")}.`;
  return outline.parts.length > 1 && missing.length && el("p.hint", {}, prose(text));
}

function whatNext({ action, over, result }) {
  if (result.held) {
    return `${action ? `Your ${action} is stopped. ` : ""}No failure is recorded. The reason stands in \`grip status\` until the work is changed or passed.`;
  }
  if (result.passed) {
    const dropped = action === "push" ? " If its connection dropped, push again." : "";
    const next = action ? `Your ${action} is going ahead.${dropped}` : "You can close this tab.";
    return `The pass is saved. ${next}`;
  }
  const again = `Run \`${action ? `git ${action}` : "grip quiz --web"}\` again for new questions`;
  const appeal = over ? ", or `grip appeal N TEXT` to appeal" : ", or appeal an answer below";
  const state = action && `Your ${action} is ${over ? "stopped" : "waiting"}. `;
  const wayOut = action && " `grip skip` goes ahead without a quiz, on the record.";
  return `${state}${again}${result.can_appeal ? appeal : ""}.${wayOut}`;
}

function gradedStep(step, server) {
  const { number, score, max_score, fault } = step;
  const mood = !max_score ? "" : score === max_score ? "good" : score ? "partial" : "bad";
  const points = max_score ? `${score}/${max_score}` : fault ? step.mark : "not checked";
  const title = fault
    ? [`The ${step.is_second_chance ? "second " : ""}plant in `, wrapping(step.code.path)]
    : prose(step.text);
  const appeal = folded(`appeal ${number}`, {
    title: "Appeal",
    placeholder: "Why was your answer right?",
    submit: "Grade it again",
    onOpen: () => server.tell({ do: "reconsider" }),
    onSend: (text, sent) => server.move({ do: "appeal", number, text }, sent),
  });
  return el(
    "li",
    {},
    el("h3", {}, el("span", {}, `${number}. `, title), el(`span.tag.${mood}`, {}, points)),
    step.mark !== "right" &&
      el(`blockquote.${fault && step.answer ? "mono" : ""}`, {}, step.answer || "No answer"),
    fault
      ? step.mark === "missed" && comparison(fault)
      : step.feedback && el("p.feedback", {}, prose(step.feedback)),
    step.appeal && el("p.hint", {}, "On appeal: ", prose(step.appeal)),
    el(
      "details",
      {},
      el("summary", {}, step.is_plant ? "The planted copy" : "The code"),
      listing(step.code),
    ),
    server && step.can_appeal && el("div.actions", {}, appeal),
  );
}
