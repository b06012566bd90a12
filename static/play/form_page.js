// Sends an action's form that is a page of its own, and keeps what was typed if Woundbook cannot be reached.
(() => {
  const TIMEOUT = 60_000;
  let isResending = false;

  function showFailure(form) {
    form.querySelector(".failure")?.remove();
    const notice = document.getElementById("unsent").content.firstElementChild.cloneNode(true);
    form.querySelector(".buttons").before(notice);
    notice.focus();
  }

  document.addEventListener("submit", async (event) => {
    const { target: form, submitter: button } = event;
    if (isResending || !form.matches("form.action")) return;
    event.preventDefault();
    if (form.querySelector("[aria-busy]")) return;
    button.setAttribute("aria-busy", "true");
    const body = new URLSearchParams(new FormData(form));
    if (button.name) body.append(button.name, button.value);
    const options = { method: "POST", body, redirect: "manual", signal: timeoutSignal(TIMEOUT) };
    const response = await fetch(form.getAttribute("action"), options).catch(() => null);
    // The report waits on the page that the form was opened from.
    if (response?.type === "opaqueredirect") return location.assign(form.querySelector("[data-close]").href);
    button.removeAttribute("aria-busy");
    if (!response || response.status >= 500) return showFailure(form);
    // A refusal or a question stores nothing, so the browser may send the form again to show it.
    isResending = true;
    button.click();
    isResending = false;
  });

  addEventListener("pageshow", () => document.querySelector("form.action [aria-busy]")?.removeAttribute("aria-busy"));
})();
