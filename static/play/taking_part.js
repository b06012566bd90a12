// Sends a player's forms without leaving the page. The stream shows what came of them.
(() => {
  const TIMEOUT = 15_000;
  const NO_ANSWER = "No answer from Woundbook. Sending it again is safe: it cannot count twice.";
  // After one form is stored, its button may give way to another under the same finger.
  const PAUSE = 500;
  let isSending = false;
  let sentAt = -Infinity;

  // Resolves to the reason for a refusal, or to "" if it was stored.
  async function post(url, body) {
    const request = new AbortController();
    setTimeout(() => request.abort(), TIMEOUT);
    try {
      const response = await fetch(url, { method: "POST", body, headers: { "HX-Request": "true" }, signal: request.signal });
      if (response.ok) return "";
      return response.headers.get("Content-Type").startsWith("text/plain") ? await response.text() : NO_ANSWER;
    } catch {
      return NO_ANSWER;
    }
  }

  document.addEventListener("submit", async (event) => {
    const { target: form, submitter: button } = event;
    event.preventDefault();
    if (isSending || event.timeStamp - sentAt < PAUSE) return;
    const body = new URLSearchParams(new FormData(form));
    if (button.name) body.append(button.name, button.value);
    [isSending, button.ariaBusy] = [true, "true"];
    const refusal = await post(form.action, body);
    [isSending, button.ariaBusy] = [false, null];
    form.querySelector(".slot").textContent = refusal;
    if (refusal) return;
    sentAt = event.timeStamp;
    form.reset();
    for (const details of document.querySelectorAll(".offers details")) details.open = false;
  });

  // Opening a form puts the cursor in its box.
  document.addEventListener("toggle", ({ target }) => target.open && target.querySelector(":scope > form [name=amount]")?.focus(), true);
})();
