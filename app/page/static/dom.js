// Small helpers for the document. Text only ever goes in as text.
export const $ = (selector) => document.querySelector(selector);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value ?? null;
    else if (value !== null && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const element = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

// Print on a card, which its label says in words.
export const printed = (kind, text) => element("span", { class: kind, "data-print": text });

export const shape = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Leaves an unchanged text alone, so that a screen reader does not repeat it.
export function write(node, text) {
  if (node.textContent !== (text ?? "")) node.textContent = text ?? "";
}

// Rebuilds only when `from` has changed, and keeps the keyboard's place.
export function rebuild(node, from, build) {
  const key = JSON.stringify([document.documentElement.lang, from]);
  if (node.builtFrom === key) return;
  const focused = node.contains(document.activeElement) ? document.activeElement.dataset.key : null;
  node.builtFrom = key;
  node.replaceChildren(...build());
  if (focused) [...node.querySelectorAll("[data-key]")].find((child) => child.dataset.key === focused)?.focus();
}

export function alertPlayer(text, download = "") {
  $("#alert").hidden = !text;
  write($("#alert p"), text);
  Object.assign($("#alert a"), { href: download, hidden: !download });
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export function pickFile(use) {
  const input = $("#file");
  input.value = "";
  input.onchange = () => input.files[0] && use(input.files[0]);
  input.click();
}
