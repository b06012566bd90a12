// The dialog that forms open in.
const dialog = (() => {
  const element = document.getElementById("dialog");
  const body = document.getElementById("dialog-body");

  function open(...content) {
    body.replaceChildren(...content);
    htmx.process(body);
    if (!element.open) element.showModal();
    focusWithin(body);
  }

  function close() {
    element.close();
    body.replaceChildren();
  }

  // Opens the dialog with a heading. Until it is closed, it takes the keys that were meant for a form.
  function showMessage(text, ...content) {
    open(Object.assign(document.createElement("h2"), { id: "dialog-title", textContent: text }), ...content);
  }

  // Fetches the URL into the dialog, once earlier actions are stored. With `data`, it posts the open form for a preview.
  function load(button, url, data) {
    button.ariaBusy = "true";
    const response = queue.whenIdle().then(() => requests.send(url, data));
    response.then(() => button.removeAttribute("aria-busy"));
    typeahead.until(response, ({ ok, status, content }) => {
      if (ok) return open(content);
      const notice = requests.failureNotice(status, () => load(button, url, data));
      const typed = typeahead.cancel();
      if (typed) notice.firstElementChild.append(` Not entered: ${typed}`);
      if (data) button.form.append(notice);
      else showMessage("That did not open", notice);
      notice.focus();
    });
  }

  const isShown = (node) => node.getClientRects().length > 0 && !node.closest("details:not([open]) > :not(summary)");

  // Focuses what needs the GM first: a warning, a mistake, a die to roll, then the first thing to fill in.
  function focusWithin(container) {
    const wanted = [
      "[data-focus]",
      "input[aria-invalid], select[aria-invalid], textarea[aria-invalid]",
      ".refusal",
      ".asked input:placeholder-shown",
      "[autofocus]",
      "input[name=amount]",
      "input:not([type=hidden]), select, textarea",
      "button, a, [tabindex]",
    ];
    const target = wanted.flatMap((selector) => [...container.querySelectorAll(selector)]).find(isShown);
    target?.focus();
    if (target?.tagName === "INPUT") target.select();
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-dialog]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    load(link, link.href);
  });

  // A click beside a character's panel closes it. A form stays, so that nothing typed is lost.
  element.addEventListener("click", ({ target, clientX }) => {
    if (target === element && body.querySelector(".character-panel") && clientX < element.offsetLeft) close();
  });

  return { element, open, close, showMessage, load, focusWithin, isShown };
})();
