// Building elements. Strings only ever become text nodes.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter(Boolean);

/** `el("p.note", {title: "…"}, child, …)`. Children that are false, null or "" are left out. */
export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes.filter(Boolean));
  element.append(...present(children));
  return element;
}

export const fill = (id, ...children) => byId(id).replaceChildren(...present(children));

export const button = (classes, onclick, ...children) =>
  el(`button.${classes}`, { type: "button", onclick }, children);

export const key = (name) => el("kbd", { ariaHidden: true }, name);

export const count = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** Plain text in which `backticks` mark code. */
export function prose(text) {
  return text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? el("code", {}, part) : part));
}

/** A name that wraps after its slashes and underscores. */
export const wrapping = (name) => name.split(/(?<=[/_])/).map((piece) => [piece, el("wbr")]);

/** What must outlive a reload of this tab. */
export const kept = {
  get: (name) => JSON.parse(sessionStorage.getItem(location.pathname + name)),
  set: (name, value) => sessionStorage.setItem(location.pathname + name, JSON.stringify(value)),
};

/** Text that was typed and not yet accepted, by the name of its field. */
export const typed = {
  all: () => kept.get("typed") ?? {},
  set: (name, text) => kept.set("typed", { ...typed.all(), [name]: text }),
  /** With the fields whose names extend this one. */
  forget(name) {
    const others = Object.entries(typed.all()).filter(([own]) => !`${own} `.startsWith(`${name} `));
    kept.set("typed", Object.fromEntries(others));
  },
};

/** A text area that grows, keeps its text, and calls `onEnter`. Shift-Enter adds a line. */
export function field(name, properties, { onEnter, onInput }) {
  const element = el("textarea", { rows: 1, ariaLabel: properties.placeholder, ...properties });
  element.value = typed.all()[name] ?? element.value;
  const grow = () => {
    if (CSS.supports("field-sizing", "content")) return;
    element.style.height = "auto";
    element.style.height = `${element.scrollHeight + 2}px`;
  };
  element.onfocus = grow;
  element.oninput = () => {
    grow();
    typed.set(name, element.value);
    onInput?.(element.value);
  };
  element.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    onEnter();
  };
  return element;
}

/** A button, and the form that it unfolds to ask for some words. */
export function folded(name, { title, placeholder, submit, optional, value = "", onOpen, onSend }) {
  const send = () => (optional || text.value.trim() ? onSend(text.value, name) : text.focus());
  const text = field(name, { placeholder, value }, { onEnter: send });
  const form = el("div.folded", { hidden: !typed.all()[name] }, text, button("", send, submit));
  const opener = button("", toggle, title);
  opener.ariaExpanded = !form.hidden;
  function toggle() {
    form.hidden = !form.hidden;
    opener.ariaExpanded = !form.hidden;
    text.focus();
    onOpen?.();
  }
  return [opener, form];
}
