// GM notes save themselves as they are typed. The box is never redrawn, and "Saved." is about the text in it.
(() => {
  const PAUSE_MS = 700;
  const RETRY_MS = 5000;
  const TIMEOUT_MS = 20_000;
  const FAILURES = {
    401: "Not saved: you are logged out. Log in again in another tab.",
    404: "Not saved: this character is no longer in the campaign.",
  };

  const form = document.getElementById("notes");
  const box = form.elements.gm_notes;
  const status = form.querySelector("[role=status]");
  let saved = form.querySelector(".errorlist") ? null : box.defaultValue;
  // A text whose response was lost may have been stored, so it is sent again before any newer one.
  let unconfirmed = null;
  // After a refusal only the button saves, because saving may replace another GM's notes.
  let isRefused = saved === null;
  let isSending = false;
  let timer;

  const isUnsaved = () => box.value !== saved || unconfirmed !== null;

  async function send(text) {
    const body = new URLSearchParams(new FormData(form));
    body.set("gm_notes", text);
    body.set("csrfmiddlewaretoken", csrfToken());
    const signal = timeoutSignal(TIMEOUT_MS);
    const response = await fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" }, signal });
    if (!response.ok) throw response;
    return new DOMParser().parseFromString(await response.text(), "text/html");
  }

  async function save() {
    clearTimeout(timer);
    if (isSending || isRefused) return;
    isSending = true;
    try {
      while (isUnsaved() && !isRefused) {
        status.textContent = "Saving…";
        unconfirmed ??= box.value;
        const page = await send(unconfirmed);
        const errors = page.querySelector(".errorlist");
        form.elements.was.value = page.querySelector("[name=was]").value;
        form.querySelector(".errorlist")?.remove();
        if (errors) box.parentElement.append(errors);
        isRefused = Boolean(errors);
        box.setAttribute("aria-invalid", isRefused);
        saved = isRefused ? null : unconfirmed;
        unconfirmed = null;
      }
      status.textContent = isRefused ? "Not saved." : "Saved.";
    } catch (failure) {
      status.textContent = FAILURES[failure.status] ?? "Not saved: no answer from Woundbook. Trying again…";
      timer = setTimeout(save, RETRY_MS);
    }
    isSending = false;
  }

  box.addEventListener("input", () => {
    status.textContent = "Not saved yet.";
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE_MS);
  });
  box.addEventListener("change", save);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    isRefused = false;
    save();
  });
  // Phones and tablets never ask before they close a page.
  document.addEventListener("visibilitychange", () => isUnsaved() && save());
  window.addEventListener("beforeunload", (event) => {
    if (!isUnsaved()) return;
    save();
    event.preventDefault();
  });
})();
