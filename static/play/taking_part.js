// Sends a player's forms, one at a time and without leaving the page. The stream shows what came of them.
(() => {
  const TIMEOUT = 15_000;
  const NO_ANSWER = "No answer from Woundbook. Sending it again is safe: it cannot count twice.";
  // After one form is sent, its button may give way to another, or to a link, under the same finger.
  const PAUSE = 500;
  const ALREADY_SENT = 208;
  // The forms that have no response yet.
  const sending = new WeakSet();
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

  const isTooSoon = (event) => event.timeStamp - sentAt < PAUSE;

  async function submit(event) {
    const { target: form, submitter: button } = event;
    event.preventDefault();
    if (sending.has(form) || (isTooSoon(event) && !edited.has(form))) return;
    const [url, body, number] = [form.action, new URLSearchParams(new FormData(form)), unanswered.get(form.id)];
    const isResend = !edited.delete(form) && Boolean(number);
    if (button.name) body.append(button.name, button.value);
    if (number) body.set("number", number);
    sending.add(form);
    [sentAt, button.ariaBusy] = [event.timeStamp, "true"];
    const refusal = await (latest = latest.then(() => post(url, body, isResend)));
    sending.delete(form);
    button.ariaBusy = null;
    unanswered.set(form.id, refusal === NO_ANSWER && body.get("number"));
    form.querySelector(".form-error").textContent = refusal;
    if (!refusal) putAway(form);
  }

  document.addEventListener("submit", submit);
  document.addEventListener("input", ({ target }) => edited.add(target.form));
  // A form keeps what it sent until the response, so that a refusal or a resend is about what it shows.
  document.addEventListener("beforeinput", (event) => sending.has(event.target.form) && event.preventDefault());
  document.addEventListener("click", (event) => isTooSoon(event) && event.target.closest("a") && event.preventDefault());

  // Opening a form puts the cursor in its box.
  document.addEventListener("toggle", ({ target }) => target.open && target.querySelector(":scope > form [name=amount]")?.focus(), true);
})();
