// Sends a player's forms, one at a time and without leaving the page. The stream shows what came of them.
(() => {
  const TIMEOUT = 15_000;
  const NO_ANSWER = "No answer from Woundbook. Sending it again is safe: it cannot count twice.";
  // After one form is sent, its button may give way to another under the same finger.
  const PAUSE = 500;
  const sending = new Set();
  // By form, the `number` of a request that got no answer. A resend needs it, and the stream may have raised the form's.
  const unanswered = new Map();
  let latest = Promise.resolve();
  let sentAt = -Infinity;

  // Resolves to the reason for a refusal, or to "" if it was stored.
  async function post(url, body) {
    try {
      const response = await fetch(url, { method: "POST", body, headers: { "HX-Request": "true" }, signal: timeoutSignal(TIMEOUT) });
      if (response.ok) return "";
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

  document.addEventListener("submit", async (event) => {
    const { target: form, submitter: button } = event;
    event.preventDefault();
    if (sending.has(form) || event.timeStamp - sentAt < PAUSE) return;
    const [url, body] = [form.action, new URLSearchParams(new FormData(form))];
    if (button.name) body.append(button.name, button.value);
    if (unanswered.get(form.id)) body.set("number", unanswered.get(form.id));
    sending.add(form);
    [sentAt, button.ariaBusy] = [event.timeStamp, "true"];
    const refusal = await (latest = latest.then(() => post(url, body)));
    sending.delete(form);
    button.ariaBusy = null;
    unanswered.set(form.id, refusal === NO_ANSWER && body.get("number"));
    form.querySelector(".form-error").textContent = refusal;
    if (refusal) sentAt = -Infinity;
    else putAway(form);
  });

  // Opening a form puts the cursor in its box.
  document.addEventListener("toggle", ({ target }) => target.open && target.querySelector(":scope > form [name=amount]")?.focus(), true);
})();
