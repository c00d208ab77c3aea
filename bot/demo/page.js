
// Added to simcord's script. Discord keeps "in 5 minutes" up to date, so do the same.
document.title = "Klondike";
setInterval(() => {
  const words = new Intl.RelativeTimeFormat("en-US", { numeric: "always" });
  for (const time of document.querySelectorAll(".message-content time")) {
    if (!/^in \d| ago$|^now$/.test(time.textContent)) continue;
    const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
    const units = [["day", 86400], ["hour", 3600], ["minute", 60]];
    const [unit, size] = units.find((pair) => Math.abs(seconds) >= pair[1]) ?? ["second", 1];
    time.textContent = words.format(Math.round(seconds / size), unit);
  }
}, 1000);

// Discord suggests moves before the first letter is typed; simcord asks only after one.
let movesAskedFor = false;
document.addEventListener("focusin", ({ target }) => {
  if (target.id === "channel-composer-input") movesAskedFor = false;
  if (target.dataset?.option !== "moves" || movesAskedFor) return;
  movesAskedFor = true;
  target.dispatchEvent(new Event("input"));
});
