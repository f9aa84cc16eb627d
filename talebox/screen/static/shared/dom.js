// Making elements. Strings become text nodes, so no name is ever read as markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

export function button(className, label, onTap) {
  const element = make("button", className, label);
  element.type = "button";
  element.addEventListener("click", onTap);
  return element;
}

function drawing(sheet, name, className) {
  const svg = document.createElementNS(SVG, "svg");
  const use = document.createElementNS(SVG, "use");
  use.setAttribute("href", `/static/shared/${sheet}.svg#${name}`);
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

export const icon = (name) => drawing("icons", name, `icon icon-${name}`);
export const portrait = (name) => drawing("portraits", name, "portrait");

export function labelled(element, label) {
  element.setAttribute("aria-label", label);
  return element;
}

export function mark(element, marks) {
  for (const [name, holds] of Object.entries(marks)) element.classList.toggle(name, Boolean(holds));
  return element;
}

const drawnFrom = new WeakMap();

// Refills an element only when `data` has changed, which spares focus, open menus and animations.
export function fill(element, data, children) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return false;
  drawnFrom.set(element, key);
  element.replaceChildren(...children().filter(Boolean));
  return true;
}
