// A whole fight by keyboard. A key presses the button that has it as data-key, in the present row or else anywhere.
(() => {
  const rows = () => [...document.querySelectorAll(".row")];
  const presentRow = () => document.activeElement.closest(".row");

  function move(step) {
    const all = rows();
    const from = presentRow() ? all.indexOf(presentRow()) : step > 0 ? -1 : 0;
    all.at((from + step) % all.length)?.querySelector("[data-hit], [data-key=m]").focus();
  }

  // What is typed next was meant as that row's damage, and must not pick another row. The sheet takes it.
  function nobodyAt(key) {
    if (!document.getElementById("hit-form")) return;
    const name = rows()[key - 1]?.querySelector(".name").textContent;
    const words = name ? `${name} is dead.` : `There is nobody in row ${key}.`;
    sheet.body.replaceChildren(Object.assign(document.createElement("h2"), { id: "sheet-title", textContent: words }));
    sheet.open();
  }

  function buttonFor(key) {
    if (/^[1-9]$/.test(key)) return rows()[key - 1]?.querySelector("[data-hit]") ?? nobodyAt(key);
    const selector = `[data-key="${CSS.escape(key)}"]`;
    return presentRow()?.querySelector(selector) ?? document.querySelector(`${selector}:not(.row *)`);
  }

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") {
      for (const total of document.querySelectorAll(".total[open]")) total.open = false;
      return (document.querySelector(".slot [data-close]") ?? document.querySelector("[data-dismiss]"))?.click();
    }
    if (event.target.closest("input, select, textarea, .slot")) return;
    if (event.key === "j" || event.key === "k") return move(event.key === "j" ? 1 : -1);
    const button = buttonFor(event.key);
    if (!button) return;
    event.preventDefault();
    button.click();
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-help]")) return;
    sheet.body.replaceChildren(document.getElementById("help").content.cloneNode(true));
    sheet.open();
  });
})();
