// Saves a table's or a ruleset's draft as the user types, and merges each response into the page without touching
// unsaved fields.
(() => {
  const PAUSE = 250;
  const RETRY = 3000;
  const TIMEOUT = 30_000;
  const LONGEST_PRESS = 1000;
  // Browsers send at most 64 kB for a page that is closing.
  const MAX_BEACON_BYTES = 50_000;

  const form = document.getElementById("editor");
  const status = document.getElementById("saved");
  // By id, each field whose text the server has not confirmed yet.
  const unsaved = new Map();
  let latest = Promise.resolve();
  // While a button is held down: a promise of its release, and the function that resolves it.
  let released, release;
  // The label of a button whose request failed. Only what was typed is sent again.
  let failedButton = "";
  let timer;
  let failed = false;
  let leaving = false;
  // Requests are numbered, so that the server can ignore one that a later one has overtaken.
  let saves = 0;

  const isCell = (name) => name.startsWith("cell.");
  const isTick = (field) => field.type === "checkbox";
  const textOf = (field) => (isTick(field) && !field.checked ? "" : field.value);
  const isTypedIn = (field) =>
    isTick(field)
      ? field.checked !== field.defaultChecked
      : field.value !== (field.defaultValue ?? field.querySelector("[selected]")?.value);
  const unsavedCells = () => [...unsaved.values()].filter(({ name }) => isCell(name));

  function body(button, typed, number) {
    const data = new FormData();
    data.set("save", number);
    for (const [name, value] of new FormData(form)) if (!isCell(name)) data.set(name, value);
    for (const { name, value } of typed.values()) if (isCell(name)) data.set(name, value);
    if (csrfToken()) data.set("csrfmiddlewaretoken", csrfToken());
    if (button?.name) data.set(button.name, button.value);
    return data;
  }

  function showStatus(words, failure = false) {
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
    latest = latest.then(() => post(button)).finally(() => leaving || button?.removeAttribute("aria-busy"));
  }

  async function post(button, sent = new Map(unsaved), number = ++saves) {
    let response, text;
    if (button) failedButton = "";
    try {
      const [headers, signal] = [{ "HX-Request": "true" }, timeoutSignal(TIMEOUT)];
      response = await fetch(form.action, { method: "POST", body: body(button, sent, number), headers, signal });
      text = await response.text();
    } catch {
      return fail("Woundbook cannot be reached.", button);
    }
    if (!response.ok) return fail(reasonFor(response.status, text), button);
    await released;
    for (const [id, typed] of sent) if (unsaved.get(id) === typed) unsaved.delete(id);
    const saved = failedButton ? `Saved, but “${failedButton}” did not go through. Press it again if you still need it.` : "Saved";
    showStatus(unsaved.size ? "Saving…" : saved);
    leaving = response.headers.has("HX-Redirect");
    if (leaving) location.assign(response.headers.get("HX-Redirect"));
    else show(text);
  }

  function reasonFor(code, text) {
    const loggedOut = "Log in again in another tab.";
    return { 401: loggedOut, 403: loggedOut, 404: "This draft is gone.", 413: text }[code] ?? "Something went wrong.";
  }

  function fail(reason, button) {
    if (button) failedButton = button.getAttribute("aria-label") ?? button.textContent.trim();
    showStatus(`Not saved. ${reason} What you typed is still here.`, true);
    saveIn(RETRY);
  }

  function show(html) {
    const callbacks = {
      beforeNodeMorphed: (node) => !unsaved.has(node.id),
      // What the user has unfolded stays open.
      beforeAttributeUpdated: (name, node, change) => name !== "open" || change !== "remove",
    };
    Idiomorph.morph(document.getElementById("sheet"), html.trim(), { callbacks });
    document.getElementById(document.getElementById("sheet").dataset.focus)?.focus();
    if (form.elements.page) history.replaceState(null, "", `?page=${form.elements.page.value}`);
  }

  function markUnsaved(field) {
    unsaved.set(field.id, { name: field.name, value: textOf(field) });
    if (!failed) showStatus("Saving…");
    saveIn(PAUSE);
  }

  form.classList.add("scripted");
  form.addEventListener("input", ({ target }) => markUnsaved(target));

  // After a reload, this page may be older than the save that the last page sent as it closed.
  // It carries on as that writer, and repeats that save.
  const previousPage = JSON.parse(sessionStorage.getItem(form.action));
  sessionStorage.removeItem(form.action);
  if (previousPage) {
    form.elements.writer.value = previousPage.writer;
    saves = previousPage.saves;
    for (const [id, typed] of previousPage.unsaved) {
      unsaved.set(id, typed);
      const field = document.getElementById(id);
      if (field && !isTypedIn(field)) field[isTick(field) ? "checked" : "value"] = typed.value;
    }
    latest = post(null, new Map(unsaved), saves);
  }

  // On a slow link, typing can begin before this script arrives.
  for (const field of form.querySelectorAll('[name^="cell."]')) {
    if (isTypedIn(field) && textOf(field) !== unsaved.get(field.id)?.value) markUnsaved(field);
  }

  // A button that moves between the press and the release is not clicked, so responses wait for the release.
  addEventListener("pointerdown", ({ target }) => {
    if (!target.closest("button, a")) return;
    released = new Promise((resolve) => {
      release = resolve;
      setTimeout(resolve, LONGEST_PRESS);
    });
  });
  for (const end of ["click", "pointercancel"]) addEventListener(end, () => release?.());

  // The second click of a double click would repeat a button, or press whatever has moved under it.
  form.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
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
    if (unsavedCells().length && (failed || !navigator.onLine || size > MAX_BEACON_BYTES)) event.preventDefault();
  });

  // A phone may close a hidden page without another event.
  const sendBeacon = () => unsavedCells().length && navigator.sendBeacon(form.action, body(null, unsaved, ++saves));
  const saveOnVisibilityChange = () => (document.hidden ? sendBeacon() : send());
  addEventListener("pagehide", () => {
    // A further save would take the number that the next page starts with, and that page's would be ignored.
    document.removeEventListener("visibilitychange", saveOnVisibilityChange);
    sendBeacon();
    if (!saves) return;
    const writer = form.elements.writer.value;
    sessionStorage.setItem(form.action, JSON.stringify({ writer, saves, unsaved: [...unsaved] }));
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  document.addEventListener("visibilitychange", saveOnVisibilityChange);
})();
