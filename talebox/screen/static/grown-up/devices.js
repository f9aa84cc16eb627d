// The paired devices.

import { post } from "../shared/box.js";
import { button, byId, fill, labelled, make } from "../shared/dom.js";
import { notify } from "./sending.js";

function row({ id, name, paired_on, is_this }) {
  const unpair = async () => notify((await post("/grown-up/unpair", { device: id })).problem || "");
  const when = new Date(`${paired_on}T12:00`).toLocaleDateString("en-GB", { dateStyle: "medium" });
  const about = make("div", "about", make("b", "", name, is_this && " (this one)"), make("p", "hint", `Paired ${when}`));
  return make("li", "device", about, labelled(button("", "Unpair", unpair), `Unpair ${name}`));
}

export function showDevices(devices) {
  byId("pairing").hidden = !devices;
  fill(byId("devices"), devices, () => (devices || []).map(row));
}
