// Sends an action's form that is a page of its own, and keeps what was typed if Woundbook cannot be reached.
(() => {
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
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    const body = new URLSearchParams(new FormData(form));
    if (button.name) body.append(button.name, button.value);
    const response = await fetch(form.getAttribute("action"), { method: "POST", body, redirect: "manual" }).catch(() => null);
    // The report waits on the page that the form was opened from.
    if (response?.type === "opaqueredirect") return location.assign(form.querySelector("[data-close]").href);
    form.ariaBusy = "false";
    if (!response || response.status >= 500) return showFailure(form);
    // A refusal or a question stores nothing, so the browser may send the form again to show it.
    isResending = true;
    form.requestSubmit(button);
    isResending = false;
  });

  addEventListener("pageshow", () => document.querySelector("form.action")?.removeAttribute("aria-busy"));
})();
