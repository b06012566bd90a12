// Requests from the GM's live pages, and the notice for one that failed.
const requests = (() => {
  const TIMEOUT = 60_000;
  const FAILURES = {
    0: "No answer from Woundbook. Trying again is safe: it cannot count twice.",
    401: "You are logged out. Nothing was stored.",
    404: "That is no longer there. Nothing was stored.",
    413: "That is too large. Nothing was stored.",
    503: "Woundbook cannot reach or write to its database. Trying again is safe.",
  };

  // Gets the URL, or posts `data` to it. Resolves to the response, whose status is 0 if none came.
  async function send(url, data) {
    const { screen } = document.getElementById("live").dataset;
    const headers = { "HX-Request": "true", "Woundbook-Screen": screen, "Woundbook-Parts": live.digests() };
    if (csrfToken()) data?.set("csrfmiddlewaretoken", csrfToken());
    try {
      const response = await fetch(url, { method: data ? "POST" : "GET", body: data, headers, signal: timeoutSignal(TIMEOUT) });
      const content = live.parse(await response.text());
      return { ok: response.ok, status: response.status, isDone: response.headers.has("Woundbook-Done"), content };
    } catch {
      return { ok: false, status: 0 };
    }
  }

  // Returns a notice that says why a request failed, with a button that calls `retry`.
  function failureNotice(status, retry) {
    const notice = document.getElementById("failure").content.firstElementChild.cloneNode(true);
    notice.querySelector("span").textContent = FAILURES[status] ?? `That failed (${status}). Trying again is safe.`;
    notice.querySelector("a").hidden = status !== 401;
    notice.querySelector("button").addEventListener("click", () => {
      notice.remove();
      retry();
    });
    return notice;
  }

  // htmx fetches the odds and the help beside a field.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.verb === "post" && csrfToken()) detail.parameters.csrfmiddlewaretoken = csrfToken();
  });

  return { send, failureNotice };
})();
