// Drawing the forms that the box describes.

import { button, fill, labelled, make } from "../shared/dom.js";

export function setOptions(select, choices) {
  const chosen = select.value;
  if (!fill(select, choices, () => choices.map(({ value, label }) => new Option(label, value)))) return;
  if (choices.some(({ value }) => value === chosen)) select.value = chosen;
}

export const named = (names) => [...new Set(names)].map((name) => ({ value: name, label: name }));

function input({ slot, kind, choices, blank, value }) {
  if (kind === "choice") {
    const select = Object.assign(make("select", ""), { name: slot });
    setOptions(select, blank ? [{ value: "", label: blank }, ...choices] : choices);
    if (choices.some((one) => one.value === value)) select.value = value;
    return select;
  }
  const limits = kind === "number" ? { min: 0, max: 999 } : { maxLength: 60, autocomplete: "off" };
  return Object.assign(make("input", ""), { name: slot, type: kind, required: !blank, placeholder: blank || "" }, limits);
}

function switchRow({ action, label, given, fields: [field] }, send) {
  const buttons = field.choices.map(({ value, label: words }) => {
    const element = button(field.value ? "" : "repeats", words, () => send({ action, ...given, [field.slot]: value }));
    if (field.value) element.setAttribute("aria-pressed", value === field.value);
    return element;
  });
  return make("div", "setting", make("span", "", label), ...buttons);
}

function formOf(form, send) {
  const { action, label, given, fields } = form;
  if (form.is_switch) return switchRow(form, send);
  if (!fields.length) return button("", label, () => send({ action, ...given }));
  const inputs = fields.map((field) => labelled(input(field), field.label));
  const labels = fields.map((field, place) => make("label", field.kind === "number" ? "" : "wide", field.label, inputs[place]));
  const element = make("form", "line", ...labels, make("button", "", label));
  element.dataset.action = action;
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    const filled = inputs.filter((one) => one.value.trim());
    const slots = filled.map((one) => [one.name, one.type === "number" ? Number(one.value) : one.value]);
    const isDone = await send({ action, ...given, ...Object.fromEntries(slots) });
    if (isDone) for (const one of inputs) if (one.type === "text") one.value = "";
  });
  return element;
}

const drawn = new WeakMap();

// A form is drawn again only when it changes, which spares what is being typed into the others.
export function showForms(holder, forms, send) {
  const before = drawn.get(holder) || new Map();
  const keyed = forms.map((form) => [JSON.stringify(form), form]);
  const now = new Map(keyed.map(([key, form]) => [key, before.get(key) || formOf(form, send)]));
  drawn.set(holder, now);
  for (const [key, element] of before) if (!now.has(key)) element.remove();
  [...now.values()].forEach((element, place) => {
    if (holder.children[place] !== element) holder.insertBefore(element, holder.children[place] || null);
  });
}

export function forgetForms(holder) {
  drawn.delete(holder);
  holder.replaceChildren();
}
