// A question that is answered in words, and what every question's screen shares.

import { listing } from "./code.js";
import { button, byId, el, field, fill, folded, key, prose } from "./dom.js";

export function questionScreen(view, server) {
  const { turn } = view;
  const send = () => text.value.trim() && answer(turn, server, text.value);
  const text = field(
    turn.id,
    {
      className: "first",
      rows: 2,
      value: turn.draft,
      placeholder: "In your own words. Shift-Enter adds a line.",
    },
    { onEnter: send, onInput: (text) => server.tell({ do: "draft", turn: turn.id, text }) },
  );
  return {
    id: turn.id,
    file: turn.code.path,
    lead: questionLead(view),
    body: [explanations(view), listing(turn.code)],
    dock: [text, questionActions(view, server, send, () => text.value.trim())],
  };
}

export const answer = (turn, { move }, text) =>
  move({ do: "answer", turn: turn.id, text }, turn.id);

export function questionLead({ turn, steps, notice }) {
  return [
    progress(steps, turn.number),
    el("h2", {}, prose(turn.follow_up || turn.text)),
    turn.note && el("p.hint", {}, prose(turn.note)),
    [turn.number === 1 && notice, turn.notice].map(
      (text) => text && el("p.notice", {}, prose(text)),
    ),
  ];
}

export function progress(steps, number) {
  const { part } = steps[number - 1];
  return el(
    "p.eyebrow",
    {},
    el("span", {}, `Question ${number} of ${steps.length}`, part && [" · ", prose(part)]),
    steps.map(({ mark }, index) => el(`i.${mark}.${index + 1 === number ? "current" : ""}`)),
  );
}

export function questionActions(view, server, send, hasText) {
  const { turn } = view;
  const giveUp = ({ currentTarget }) => {
    if (!hasText() || currentTarget.matches(".bad")) return answer(turn, server, "");
    currentTarget.classList.add("bad");
    currentTarget.textContent = "Drop my answer and move on";
  };
  const onSend = (move) => (text, sent) => server.move({ do: move, turn: turn.id, text }, sent);
  return el(
    "div.actions",
    {},
    button("primary", send, "Answer", key("Enter")),
    button("quiet.spaced", giveUp, turn.is_optional ? "Skip the note" : "I don't know"),
    turn.can_explain &&
      folded("ask", {
        title: "Ask",
        placeholder: "Ask the model about this code. You then get a fresh question.",
        submit: "Ask the model",
        onSend: onSend("ask"),
      }),
    turn.can_flag &&
      folded("flag", {
        title: "Flag",
        placeholder: "What is wrong or unfair about this question? (optional)",
        submit: "Get another",
        optional: true,
        onSend: onSend("flag"),
      }),
    holdForm(view, server),
  );
}

export function holdForm({ action }, { move }, value) {
  return folded("hold", {
    title: "Hold",
    placeholder: "What problem did you find? A hold is not a failure.",
    submit: `Hold the ${action || "change"}`,
    value,
    onSend: (text, sent) => move({ do: "hold", text }, sent),
  });
}

export function explanations({ explained = [] }) {
  return explained
    .map(([question, reply]) =>
      el("div.explained", {}, el("strong", {}, question), el("p", {}, prose(reply))),
    )
    .reverse();
}

export function complain(text) {
  fill("error", text);
  byId("pane").addEventListener("input", () => fill("error"), { once: true });
}
