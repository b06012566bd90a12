// Keyboard shortcuts. A key presses the button that has it as data-key, in the focused row or else anywhere.
const keys = (() => {
  const ADDS_ROWS = /\/do\/(add_character|add_party|recall|replace|bench)\/$/;
  // The keys after which a GM types on at once, into the form that they expect.
  const OPENS_A_FORM = /[1-9hlpbg]/;
  const UNANSWERED = "[type=radio][aria-invalid]:indeterminate, [data-focus], .refusal";
  const rows = () => [...document.querySelectorAll(".row:not(#bench *)")];
  const focusedRow = () => document.activeElement.closest(".row");
  const isRowKey = (key) => /^[1-9]$/.test(key);
  let hasUsedRowKey = false;

  function move(step) {
    const all = rows();
    const from = focusedRow() ? all.indexOf(focusedRow()) : step > 0 ? -1 : 0;
    all.at((from + step) % all.length)?.querySelector("[data-key=h], [data-key=m]").focus();
  }

  // Says that the key has no form to open. The dialog then absorbs what was typed for that form, so it runs no commands.
  function nothingToOpen(key) {
    if (!document.getElementById("hit-form")) return;
    if (!isRowKey(key)) return dialog.showMessage(`The key ${key} has nothing to open just now.`);
    const name = rows()[key - 1]?.querySelector(".name").textContent;
    dialog.showMessage(name ? `${name} is dead.` : `There is nobody in row ${key}.`);
  }

  function buttonFor(key) {
    if (isRowKey(key)) return rows()[key - 1]?.querySelector("[data-key=h]");
    const selector = `[data-key="${CSS.escape(key)}"]:not(:disabled)`;
    return focusedRow()?.querySelector(selector) ?? document.querySelector(`${selector}:not(.acts *)`);
  }

  function run(key) {
    const button = buttonFor(key);
    hasUsedRowKey ||= isRowKey(key);
    if (key === "j" || key === "k") move(key === "j" ? 1 : -1);
    else if (button) button.click();
    else if (OPENS_A_FORM.test(key)) nothingToOpen(key);
  }

  // Returns whether a queued action could still change which button the key presses.
  function mustWait(key) {
    if (!queue.isSending()) return false;
    const button = buttonFor(key);
    if (!isRowKey(key)) return !"jk".includes(key) && (!button || button.matches("[data-dialog]"));
    return !button || queue.actions.some(({ url }) => ADDS_ROWS.test(url.pathname));
  }

  // Closes the dialog, a row's form or the report. An action whose question is closed in a row goes on waiting.
  function escape() {
    const slot = document.querySelector(".slot:has(form)");
    for (const total of document.querySelectorAll(".total[open]")) total.open = false;
    if (dialog.element.open) forms.cancel(dialog.element);
    else if (slot) forms.close(slot);
    else report.clear();
  }

  function isCommand({ key, target }) {
    if (dialog.element.open || !/^[a-z1-9?]$/.test(key)) return false;
    // A digit cannot answer these, so the GM has not seen the question and is starting the next hit.
    if (target.closest(".slot")) return isRowKey(key) && target.matches(UNANSWERED);
    return !target.closest("input, select, textarea");
  }

  document.addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (key !== "Escape" && !isCommand(event)) return;
    event.preventDefault();
    if (key === "Escape") escape();
    else if (mustWait(key)) typeahead.until(queue.whenIdle(), () => run(key));
    else run(key);
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-help]")) dialog.open(document.getElementById("help").content.cloneNode(true));
  });

  return { isRowKey, hasUsedRowKey: () => hasUsedRowKey };
})();
