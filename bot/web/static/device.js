/** The settings that belong to this browser and not to the player, and their part of the dialog. */

import { make, page } from "./page.js";

const KEY = "klondike-device";
const DEFAULTS = { leftHanded: false, sound: true, vibration: true, showClock: true, back: 0 };

export const device = { ...DEFAULTS, ...stored() };
/** It sends `change` whenever a setting has changed. */
export const deviceEvents = new EventTarget();

/** The cell of the card sheet that holds the chosen back. */
export function backCell() {
  return page.sheet.backs[device.back] ?? page.sheet.backs[0];
}

/** Build the controls. Each takes effect at once. */
export function deviceSettings() {
  const { words } = page;
  const switches = /** @type {const} */ (["leftHanded", "sound", "vibration", "showClock"])
    .filter((name) => name !== "vibration" || "vibrate" in navigator)
    .map((name) => {
      const box = Object.assign(make("input"), { type: "checkbox", checked: device[name] });
      box.addEventListener("change", () => change({ [name]: box.checked }));
      return make("label", "switch", box, words[name]);
    });
  const backs = page.sheet.backs.map((cell, back) => {
    const checked = cell === backCell();
    const choice = Object.assign(make("input"), { type: "radio", name: "back", checked });
    choice.ariaLabel = page.backs[back];
    choice.style.backgroundPosition = cell;
    choice.addEventListener("change", () => change({ back }));
    return choice;
  });
  const row = make("div", "backs", make("span", "", words.cardBack), ...backs);
  Object.assign(row, { role: "radiogroup", ariaLabel: words.cardBack });
  const tip = make("p", "small", words.homeTip);
  return make("fieldset", "", make("legend", "", words.thisDevice), ...switches, row, tip);
}

/** @param {Partial<typeof DEFAULTS>} settings */
function change(settings) {
  Object.assign(device, settings);
  try {
    localStorage.setItem(KEY, JSON.stringify(device));
  } catch {
    // Storage is blocked or full, so the setting lasts until the page is closed.
  }
  mirror();
  deviceEvents.dispatchEvent(new Event("change"));
}

/** @returns {Partial<typeof DEFAULTS>} */
function stored() {
  try {
    const found = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    const valid = Object.entries(DEFAULTS).filter(([name, usual]) => {
      return typeof found[name] === typeof usual;
    });
    return Object.fromEntries(valid.map(([name]) => [name, found[name]]));
  } catch {
    return {};
  }
}

/** Tell the style sheets. */
function mirror() {
  const { classList } = document.documentElement;
  classList.toggle("left-handed", device.leftHanded);
  classList.toggle("no-clock", !device.showClock);
}

mirror();
