// The dialog that forms open in.
const sheet = (() => {
  const dialog = document.getElementById("sheet");
  const body = document.getElementById("sheet-body");

  function open(...content) {
    body.replaceChildren(...content);
    htmx.process(body);
    if (!dialog.open) dialog.showModal();
    focusWithin(body);
  }

  function close() {
    dialog.close();
    body.replaceChildren();
  }

  // Opens the sheet with a heading. Until it is closed, it takes the keys that were meant for a form.
  function say(words, ...content) {
    open(Object.assign(document.createElement("h2"), { id: "sheet-title", textContent: words }), ...content);
  }

  // Opens what the server answers, once earlier actions are stored. With `data`, it is the open form's preview.
  function load(button, url, data) {
    button.ariaBusy = "true";
    const answered = queue.settled().then(() => requests.send(url, data));
    answered.then(() => button.removeAttribute("aria-busy"));
    typeahead.until(answered, ({ ok, status, content }) => {
      if (ok) return open(content);
      const notice = requests.failureNotice(status, () => load(button, url, data));
      const typed = typeahead.cancel();
      if (typed) notice.firstElementChild.append(` Not entered: ${typed}`);
      if (data) button.form.append(notice);
      else say("That did not open", notice);
      notice.focus();
    });
  }

  const isShown = (element) =>
    element.getClientRects().length > 0 && !element.closest("details:not([open]) > :not(summary)");

  // Focuses what needs the GM first: a warning, a mistake, a die to roll, then the first thing to fill in.
  function focusWithin(container) {
    const wanted = [
      "[data-focus]",
      "input[aria-invalid], select[aria-invalid], textarea[aria-invalid]",
      ".refusal",
      ".asked input:placeholder-shown",
      "form.end_fight .primary, form.fatigue .primary, form.add_party:has(table) .primary",
      "input[type=number][name=amount]",
      "input:not([type=hidden]), select, textarea",
      "button, a, [tabindex]",
    ];
    const target = wanted.flatMap((selector) => [...container.querySelectorAll(selector)]).find(isShown);
    target?.focus();
    if (target?.tagName === "INPUT") target.select();
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-sheet]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    load(link, link.href);
  });

  return { dialog, open, close, say, load, focusWithin, isShown };
})();
