// The dialog that forms open in.
const sheet = (() => {
  const dialog = document.getElementById("sheet");
  const body = document.getElementById("sheet-body");

  function open() {
    if (!dialog.open) dialog.showModal();
    focusWithin(body);
  }

  // Whatever needs the GM first: a warning, a mistake, a die to roll, then the first thing to fill in.
  function focusWithin(container) {
    const wanted = [
      "[data-focus]",
      "input[aria-invalid], select[aria-invalid], textarea[aria-invalid]",
      ".asked input:placeholder-shown",
      "form.end_fight .primary, form.fatigue .primary, form.add_party:has(table) .primary",
      "input[type=number][name=amount]",
      "input:not([type=hidden]), select, textarea",
      "button, a, [tabindex]",
    ];
    const isShown = (element) => element.getClientRects().length > 0;
    const target = wanted.flatMap((selector) => [...container.querySelectorAll(selector)]).find(isShown);
    target?.focus();
    if (target?.tagName === "INPUT") target.select();
  }

  dialog.addEventListener("close", () => dialog.open || body.replaceChildren());
  return { open, body, focusWithin, close: () => dialog.close() };
})();
