// A double click or a second Enter sends a plain form once.
(() => {
  // After this long with no response, the user may have stopped the request and can send it again.
  const RESEND_AFTER_MS = 10_000;
  const sending = new Map();

  function release(form) {
    const { button, timer } = sending.get(form);
    clearTimeout(timer);
    button?.removeAttribute("aria-busy");
    sending.delete(form);
  }

  // With a quick server, the second click of a double click lands on the next page.
  let clickedHere = false;
  document.addEventListener(
    "click",
    (event) => {
      if (event.detail <= 1) clickedHere = true;
      else if (!clickedHere && event.target.closest("button, a")) event.preventDefault();
    },
    true,
  );

  // On the window, so that it runs after any script that sends the form by itself.
  window.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    if (sending.has(form)) return event.preventDefault();
    button?.setAttribute("aria-busy", "true");
    sending.set(form, { button, timer: setTimeout(release, RESEND_AFTER_MS, form) });
  });

  window.addEventListener("pagehide", () => [...sending.keys()].forEach(release));
})();
