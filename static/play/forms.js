// Sending and closing the forms of a live page: those in a row or in the sheet, and the one behind one-tap buttons.
const forms = (() => {
  const askingIn = (place) => queue.actions.find(({ question }) => question && place.contains(question));

  // Puts a form in a row, in place of any that is open in a row.
  function openIn(row, form) {
    for (const slot of document.querySelectorAll(".slot")) slot.replaceChildren();
    row.querySelector(".slot").append(form);
    htmx.process(form);
    sheet.focusWithin(form);
    form.scrollIntoView({ block: "nearest" });
  }

  function close(place) {
    if (place === sheet.dialog) return sheet.close();
    place.replaceChildren();
    // The row and not its Hit button, which a second Enter would press.
    place.closest(".row").focus({ preventScroll: true });
  }

  // Closes the sheet or a row's form unsent. If it was an action's question, the action is discarded.
  function cancel(place) {
    const asking = askingIn(place);
    typeahead.cancel();
    close(place);
    if (asking) pending.discard(asking);
  }

  // What the GM entered, in the form's own words.
  function labelOf(form, button) {
    if (form.id === "tap") return button.dataset.label ?? button.getAttribute("aria-label") ?? button.textContent.trim();
    const wordsOf = (field) => {
      if (field.matches("[type=checkbox], [type=radio]")) return field.checked && field.labels[0]?.textContent.trim();
      return field.value && (field.selectedOptions?.[0].text ?? field.value);
    };
    const typed = [...form.querySelectorAll("input, select, textarea")].filter(sheet.isShown).map(wordsOf);
    const title = form.querySelector("h2")?.textContent ?? "Hit";
    return [title, ...typed.filter(Boolean)].join(" · ");
  }

  function submit(event) {
    const { target: form, submitter: button } = event;
    const place = button?.closest(".slot, dialog");
    if (!place && form.id !== "tap") return;
    event.preventDefault();
    const url = new URL(button.getAttribute("formaction") ?? form.getAttribute("action"), location);
    const data = new URLSearchParams(new FormData(form));
    if (button.name) data.append(button.name, button.value);
    const asking = askingIn(form);
    if (button.matches("[data-preview]")) {
      if (asking) queue.remove(asking);
      return sheet.load(button, url, data);
    }
    const action = { url, data, label: labelOf(form, button) };
    if (typeahead.isPressing()) queue.backdate(action, typeahead.heldSince());
    if (place) close(place);
    queue.enter(action, asking);
  }

  document.addEventListener("submit", submit);

  document.addEventListener("click", (event) => {
    const place = event.target.closest("[data-close]")?.closest(".slot, dialog");
    if (!place) return;
    event.preventDefault();
    cancel(place);
  });

  // A phone's Back closes a dialog without a key.
  sheet.dialog.addEventListener("cancel", () => cancel(sheet.dialog));

  // Enter sends a form from a list too, and accepts a preview.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("form.action :is(select, .changes)")) return;
    event.preventDefault();
    event.target.closest("form").querySelector(".primary:not([hidden])")?.click();
  });

  return { openIn, close, cancel };
})();
