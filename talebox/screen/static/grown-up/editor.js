// Editing one fighter. Whatever has been changed in its fields is applied, whichever button is tapped.

import { byId } from "../shared/dom.js";
import { forgetForms, named, showForms } from "./forms.js";
import { send } from "./sending.js";

const EDITED = "@edited";
const CARRIED = "@carried";

// In the order in which they are sent: health cannot pass full health, and the others go by the old name.
const FIELDS = [
  ["max_health", "set_full_health", "amount"],
  ["health", "set_health", "amount"],
  ["player", "assign_player", "player"],
  ["pronouns", "set_pronouns", "pronouns"],
  ["name", "rename", "name"],
];

const dialog = byId("editor");
const sheet = byId("sheet");
let editing;
let shown;

const isChanged = (field) => sheet.elements[field].value.trim() !== shown[field];

function save(command) {
  if (!sheet.reportValidity()) return false;
  const changes = FIELDS.filter(([field]) => isChanged(field) && sheet.elements[field].value.trim());
  const commands = changes.map(([field, action, slot]) => {
    const { type, value } = sheet.elements[field];
    return { action, target: editing, [slot]: type === "number" ? Number(value) : value };
  });
  const renaming = commands.filter(({ action }) => action === "rename");
  dialog.close();
  for (const one of [...commands.filter((other) => !renaming.includes(other)), command, ...renaming]) if (one) send(one);
  return true;
}

function fitted(form, { items, settings, pointless }) {
  const given = Object.entries(form.given).map(([slot, value]) => [slot, value === EDITED ? editing : value]);
  const isOffered = ({ value }) => form.action !== "give_item" || value !== editing;
  const fields = form.fields.map((field) => ({
    ...field,
    value: settings[form.action],
    choices: field.choices.flatMap((one) => (one.value === CARRIED ? named(items) : isOffered(one) ? [one] : [])),
  }));
  const isEmpty = fields.some((field) => field.kind === "choice" && !field.choices.length && !field.blank);
  return !isEmpty && !pointless.includes(form.action) && { ...form, fields, given: Object.fromEntries(given) };
}

// It follows the game while it is open, except in a field that has been changed.
export function showEditor(scene) {
  const place = scene.fighters.findIndex((fighter) => fighter.name === editing);
  if (!dialog.open || place < 0) return dialog.close();
  const fighter = { ...scene.fighters[place], ...scene.controls.details[place] };
  for (const [field] of FIELDS) {
    const now = fighter[field] === null ? "" : String(fighter[field]);
    if (!(field in shown) || !isChanged(field)) sheet.elements[field].value = shown[field] = now;
  }
  byId("editing").textContent = editing;
  byId("player").hidden = fighter.side !== "heroes";
  const forms = scene.controls.editing[fighter.side].map((form) => fitted(form, fighter));
  showForms(byId("tools"), forms.filter(Boolean), save);
}

export function edit(name, scene) {
  [editing, shown] = [name, {}];
  forgetForms(byId("tools"));
  dialog.showModal();
  showEditor(scene);
}

sheet.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
byId("cancel-edit").addEventListener("click", () => dialog.close());
