// Saves the draft as one types, and merges the server's answer into the page around whatever is still being typed.
(() => {
  const PAUSE = 250;
  const RETRY = 3000;
  const LONGEST_PRESS = 1000;
  // Browsers send at most 64 kB for a page that is closing.
  const PARTING_BYTES = 50_000;

  const form = document.getElementById("editor");
  const status = document.getElementById("saved");
  // By id, each field that holds something the server has not answered yet.
  const unsaved = new Map();
  let queue = Promise.resolve();
  let released;
  let timer;
  let failed = false;

  const isCell = (name) => name.startsWith("cell.");
  const unsavedCells = () => [...unsaved.values()].filter(({ name }) => isCell(name));

  function body(button) {
    const data = new FormData();
    for (const [name, value] of new FormData(form)) if (!isCell(name)) data.set(name, value);
    for (const { name, value } of unsavedCells()) data.set(name, value);
    if (button?.name) data.set(button.name, button.value);
    return data;
  }

  function report(words, failure = false) {
    failed = failure;
    status.textContent = words;
    status.parentElement.classList.toggle("failed", failure);
  }

  function saveIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(send, delay);
  }

  function send(button) {
    clearTimeout(timer);
    button?.setAttribute("aria-busy", "true");
    queue = queue.then(() => post(button)).finally(() => button?.removeAttribute("aria-busy"));
  }

  async function post(button) {
    const sent = new Map(unsaved);
    let response, text;
    try {
      const headers = { "HX-Request": "true" };
      response = await fetch(form.action, { method: "POST", body: body(button), headers });
      text = await response.text();
    } catch {
      return fail("Woundbook cannot be reached.");
    }
    if (!response.ok) return fail(reasonFor(response.status, text));
    await released;
    for (const [id, typed] of sent) if (unsaved.get(id) === typed) unsaved.delete(id);
    report(unsaved.size ? "Saving…" : "Saved");
    if (response.headers.has("HX-Redirect")) location.assign(response.headers.get("HX-Redirect"));
    else show(text);
  }

  function reasonFor(code, text) {
    const loggedOut = "Log in again in another tab.";
    return { 401: loggedOut, 403: loggedOut, 404: "This table is gone.", 413: text }[code] ?? "Something went wrong.";
  }

  function fail(reason) {
    report(`Not saved. ${reason} What you typed is still here.`, true);
    // Logging in again changes the token.
    const token = document.cookie.match(/woundbook_csrf=(\w+)/);
    if (token) form.elements.csrfmiddlewaretoken.value = token[1];
    saveIn(RETRY);
  }

  function show(html) {
    const callbacks = { beforeNodeMorphed: (node) => !unsaved.has(node.id) };
    Idiomorph.morph(document.getElementById("sheet"), html.trim(), { callbacks });
    document.getElementById(document.getElementById("sheet").dataset.focus)?.focus();
    history.replaceState(null, "", `?page=${form.elements.page.value}`);
  }

  function note({ id, name, value }) {
    unsaved.set(id, { name, value });
    if (!failed) report("Saving…");
    saveIn(PAUSE);
  }

  form.classList.add("scripted");
  form.addEventListener("input", ({ target }) => note(target));

  // On a slow link, typing can begin before this script arrives.
  for (const field of form.querySelectorAll('[name^="cell."]')) {
    if (field.value !== (field.defaultValue ?? field.querySelector("[selected]")?.value)) note(field);
  }

  // A button that moves between the press and the release is not clicked, so the page holds still.
  addEventListener("pointerdown", ({ target }) => {
    if (!target.closest("button, a")) return;
    released = new Promise((resolve) => {
      for (const end of ["click", "pointercancel"]) addEventListener(end, resolve, { once: true });
      setTimeout(resolve, LONGEST_PRESS);
    });
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!event.submitter?.hasAttribute("aria-busy")) send(event.submitter);
  });

  // As in a spreadsheet, Enter goes to the cell below.
  form.addEventListener("keydown", ({ key, shiftKey, isComposing, target }) => {
    if (key !== "Enter" || isComposing || !target.matches(".cells input")) return;
    const column = [...form.querySelectorAll(`.cells input[id^="${target.id.split("-")[0]}-"]`)];
    setTimeout(() => column[column.indexOf(target) + (shiftKey ? -1 : 1)]?.select());
  });

  addEventListener("beforeunload", (event) => {
    const size = new Blob(unsavedCells().map(({ value }) => value)).size;
    if (unsavedCells().length && (failed || !navigator.onLine || size > PARTING_BYTES)) event.preventDefault();
  });

  // A phone may close a hidden page with no further word.
  const part = () => unsavedCells().length && navigator.sendBeacon(form.action, body());
  addEventListener("pagehide", part);
  document.addEventListener("visibilitychange", () => (document.hidden ? part() : send()));
})();
