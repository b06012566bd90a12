// Sending and closing the forms of a live page: those in a row or in the dialog, and the one that one-tap buttons submit.
const forms = (() => {
  const actionAskingIn = (container) => queue.actions.find(({ question }) => question && container.contains(question));

  // Puts a form in a row, in place of any that is open in a row.
  function openIn(row, form) {
    for (const slot of document.querySelectorAll(".slot")) slot.replaceChildren();
    row.querySelector(".slot").append(form);
    // Safari focuses no radio button that is clicked, and would focus the row, where keys are commands.
    form.tabIndex = -1;
    htmx.process(form);
    dialog.focusWithin(form);
    form.scrollIntoView({ block: "nearest" });
    report.scrollToNewest();
  }

  function close(container) {
    if (container === dialog.element) return dialog.close();
    container.replaceChildren();
    // Focuses the row and not its Hit button, which a second Enter would press.
    container.closest(".row").focus({ preventScroll: true });
  }

  // Other boxes hold a word or a number, which is quicker to type again than to be asked about.
  const hasTypedText = (container) => [...container.querySelectorAll("textarea")].some((box) => box.value !== box.defaultValue);

  // Closes the dialog or a row's form unsent. If it was an action's question, the action is discarded.
  function cancel(container) {
    if (hasTypedText(container) && !confirm("Discard what you have typed?")) return;
    const asking = actionAskingIn(container);
    typeahead.cancel();
    close(container);
    if (asking) pending.discard(asking);
  }

  // Returns a label for the queued action: the form's title and what the GM entered.
  function labelOf(form, button) {
    if (form.id === "tap") return button.dataset.label ?? button.getAttribute("aria-label") ?? button.textContent.trim();
    const wordsOf = (field) => {
      if (field.matches("[type=checkbox], [type=radio]")) return field.checked && field.labels[0]?.textContent.trim();
      return field.value && (field.selectedOptions?.[0].text ?? field.value);
    };
    const typed = [...form.querySelectorAll("input, select, textarea")].filter(dialog.isShown).map(wordsOf);
    const title = form.querySelector("h2")?.textContent ?? (form.matches(".heal") ? "Heal" : "Hit");
    return [title, ...typed.filter(Boolean)].join(" · ");
  }

  // Next round confirms the deaths that it names, but only once there has been time to read them.
  const TIME_TO_SEE_DEATHS = 1000;
  const confirmationIn = (url) => new URL(url, location).searchParams.get("confirmed");
  const nextRoundConfirmation = () => confirmationIn(document.getElementById("next-round")?.getAttribute("formaction") ?? "");
  let shown = { confirmation: nextRoundConfirmation(), at: -Infinity };

  document.addEventListener("live:shown", () => {
    const confirmation = nextRoundConfirmation();
    if (confirmation !== shown.confirmation) shown = { confirmation, at: performance.now() };
  });

  function submit(event) {
    const { target: form, submitter: button } = event;
    const container = button?.closest(".slot, dialog");
    if (!container && form.id !== "tap") return;
    event.preventDefault();
    // A browser sends a number box that it cannot read as if it were empty.
    const unreadable = [...form.elements].find((field) => field.validity.badInput);
    if (unreadable) return unreadable.reportValidity();
    const url = new URL(button.getAttribute("formaction") ?? form.getAttribute("action"), location);
    if (performance.now() - shown.at < TIME_TO_SEE_DEATHS) url.searchParams.delete("confirmed");
    const data = new URLSearchParams(new FormData(form));
    if (button.name) data.append(button.name, button.value);
    const asking = actionAskingIn(form);
    if (button.matches("[data-preview]")) {
      if (asking) queue.remove(asking);
      return dialog.load(button, url, data);
    }
    // Typed dice are listed with the action, but a tapped answer would only lose what was entered before.
    const action = { url, data, label: button.name === "answer" && asking ? asking.label : labelOf(form, button) };
    if (typeahead.isPressing()) queue.backdate(action, typeahead.heldSince());
    const staysOpen = asking && form.querySelector(".check");
    // It is sent first, because moving the focus lays the page out.
    queue.enter(action, asking);
    if (staysOpen) awaitNextCheck(container, form, asking);
    else if (container) close(container);
  }

  // One check often leads to another. The form stays until the reply, so that no tap or key for that one reaches the board.
  function awaitNextCheck(container, form, action) {
    form.inert = true;
    const replied = queue.whenIdle().then(() => {
      if (!form.isConnected) return;
      if (action.question) pending.openQuestion(action);
      else close(container);
    });
    typeahead.until(replied, () => {});
  }

  document.addEventListener("submit", submit);

  document.addEventListener("click", (event) => {
    const container = event.target.closest("[data-close]")?.closest(".slot, dialog");
    if (!container) return;
    event.preventDefault();
    cancel(container);
  });

  // A phone's Back closes a dialog without a key.
  dialog.element.addEventListener("cancel", (event) => {
    event.preventDefault();
    cancel(dialog.element);
  });
  addEventListener("beforeunload", (event) => dialog.element.open && hasTypedText(dialog.element) && event.preventDefault());

  // Enter also submits a form from a drop-down list, and accepts a preview.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("form.action :is(select, .changes)")) return;
    event.preventDefault();
    event.target.closest("form").querySelector(".primary:not([hidden])")?.click();
  });

  return { openIn, close, cancel };
})();
