// Holds the keys that are typed while a form or a row is being fetched, and presses them once it is there.
const typeahead = (() => {
  const NAMED_KEYS = /^(Enter|Tab|Escape|Backspace|Delete|Home|End|Arrow\w+)$/;
  const TABBABLE = "a[href], button, input, select, textarea, summary, [tabindex='0']";
  const notice = document.getElementById("held");
  let held = [];
  let awaited = null;
  // The campaign version that the page showed when it began to hold keys.
  let heldSince = null;
  // The letters typed so far into a list, which picks the option that starts with them.
  let prefix = "";

  const isCharacter = (key) => [...key].length === 1;
  const text = () => held.map(({ key }) => (isCharacter(key) ? key : ` [${key}] `)).join("");

  function show() {
    notice.hidden = !held.length;
    notice.querySelector("kbd").textContent = text();
  }

  // Holds keys until the promise resolves, then calls `next` with its value and presses them.
  async function until(promise, next) {
    // Keys that were typed for one form must not go to another.
    if (awaited) abandon();
    awaited = promise;
    heldSince ??= live.version();
    const value = await promise;
    if (awaited !== promise) return;
    awaited = null;
    next(value);
    prefix = "";
    while (held.length && !awaited) press(held.shift());
    if (!awaited) heldSince = null;
    show();
  }

  // Stops waiting, and returns the text of the keys that will now not be pressed.
  function cancel() {
    const dropped = text();
    held = [];
    awaited = heldSince = null;
    show();
    return dropped;
  }

  // Stops waiting, and tells the GM of any keys that are lost by it.
  function abandon() {
    const dropped = cancel();
    if (dropped) report.addText(`Not entered: ${dropped}`);
  }

  // A browser does nothing for a key event that a script made, so this also does what the key would have done.
  function press({ key, shiftKey }) {
    const target = document.activeElement;
    if (!target.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true }))) return;
    prefix = target.matches("select") && isCharacter(key) ? prefix + key.toLowerCase() : "";
    if (key === "Tab") tab(target, shiftKey ? -1 : 1);
    else if (key === "Enter") enter(target);
    else if (key === "Backspace") document.execCommand("delete");
    else if (key === " " && target.matches("button, summary, [type=checkbox], [type=radio]")) target.click();
    else if (prefix) pick(target);
    else if (isCharacter(key)) document.execCommand("insertText", false, key);
    // This key cannot be imitated, and without it the later ones would enter something else.
    else if (key !== "Escape") report.addText(`The form came too late for these keys: [${key}] ${cancel()}`);
  }

  function tab(from, step) {
    const isStop = (field) => field.type !== "radio" || field === radioStop(field);
    const stops = [...(from.closest("dialog") ?? document).querySelectorAll(TABBABLE)].filter(
      (each) => each === from || (dialog.isShown(each) && !each.disabled && isStop(each)),
    );
    const next = stops.at((stops.indexOf(from) + step) % stops.length);
    next.focus();
    if (next.matches("input")) next.select();
  }

  // A group of radio buttons is one stop for Tab.
  function radioStop({ form, name }) {
    const group = [...form.elements].filter((field) => field.name === name);
    return group.find((field) => field.checked) ?? group[0];
  }

  function enter(target) {
    if (target.matches("textarea")) document.execCommand("insertText", false, "\n");
    else if (target.matches("input")) target.form?.querySelector("[type=submit]").click();
    else if (target.matches("a, button, summary")) target.click();
  }

  function pick(list) {
    const option = [...list.options].find(({ text }) => text.toLowerCase().startsWith(prefix));
    if (option) option.selected = true;
    list.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function hold(event) {
    const { key, shiftKey } = event;
    // Windows reports AltGr, which types characters, as Ctrl and Alt.
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    if (!awaited || isShortcut || !(isCharacter(key) || NAMED_KEYS.test(key))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.repeat && key !== "Backspace") return;
    if (key === "Escape" && !held.some((each) => each.key === "Enter")) return cancel();
    held.push({ key, shiftKey });
    show();
  }

  addEventListener("keydown", hold, true);
  addEventListener("beforeunload", (event) => held.length && event.preventDefault());

  const isHolding = () => awaited !== null;
  const isPressing = () => heldSince !== null && !isHolding();
  return { until, cancel, abandon, isHolding, isPressing, heldSince: () => heldSince };
})();
