// Sends a player's forms, one at a time and without leaving the page. The stream shows what came of them.
(() => {
  const TIMEOUT = 15_000;
  const NO_ANSWER = "No answer from Woundbook. Sending it again is safe: it cannot count twice.";
  // After one form is sent, its button may give way to another under the same finger.
  const PAUSE = 500;
  const ALREADY_SENT = 208;
  // By form, its latest submit event that has no response yet.
  const sending = new Map();
  // The forms that have been typed in since they were last sent.
  const edited = new WeakSet();
  // By form, the `number` of a request that got no answer. A resend needs it, and the stream may have raised the form's.
  const unanswered = new Map();
  let latest = Promise.resolve();
  let sentAt = -Infinity;

  // Resolves to the reason for a refusal, or to "" if it was stored.
  async function post(url, body, isResend) {
    try {
      const response = await fetch(url, { method: "POST", body, headers: { "HX-Request": "true" }, signal: timeoutSignal(TIMEOUT) });
      if (response.status === ALREADY_SENT ? isResend : response.ok) return "";
      return response.headers.get("Content-Type").startsWith("text/plain") ? await response.text() : NO_ANSWER;
    } catch {
      return NO_ANSWER;
    }
  }

  // Empties the form and folds it away, along with More unless another form is open in there.
  function putAway(form) {
    form.reset();
    for (let details = form.closest("details"); details; details = details.parentElement.closest("details")) {
      if (!details.querySelector("details[open]")) details.open = false;
    }
  }

  async function submit(event) {
    const { target: form, submitter: button } = event;
    event.preventDefault();
    const wasEdited = edited.delete(form);
    const isSecondTap = !wasEdited && (sending.has(form) || event.timeStamp - sentAt < PAUSE);
    if (isSecondTap) return;
    const [url, body, number] = [form.action, new URLSearchParams(new FormData(form)), unanswered.get(form.id)];
    if (button.name) body.append(button.name, button.value);
    if (number) body.set("number", number);
    const error = form.querySelector(".form-error");
    [sentAt, button.ariaBusy, error.textContent] = [event.timeStamp, "true", ""];
    sending.set(form, event);
    // The next number then replaces this one, and does not add digits to it.
    form.querySelector("[type=text]:focus")?.select();
    const refusal = await (latest = latest.then(() => post(url, body, Boolean(number) && !wasEdited)));
    unanswered.set(form.id, refusal === NO_ANSWER && body.get("number"));
    if (refusal) error.textContent = refusal;
    if (sending.get(form) !== event) return;
    sending.delete(form);
    for (const busy of form.querySelectorAll("[aria-busy]")) busy.ariaBusy = null;
    if (!error.textContent && !edited.has(form)) putAway(form);
  }

  document.addEventListener("submit", submit);
  document.addEventListener("input", ({ target }) => edited.add(target.form));

  // Opening a form puts the cursor in its box.
  document.addEventListener("toggle", ({ target }) => target.open && target.querySelector(":scope > form [name=amount]")?.focus(), true);
})();
