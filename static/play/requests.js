// The GM's requests: showing that one is pending, what came of it, and a safe retry when it fails.
(() => {
  const tap = document.getElementById("tap");
  const report = document.getElementById("report");
  const buttonOf = ({ requestConfig }) => requestConfig.triggeringEvent?.submitter ?? requestConfig.elt.closest("a");

  function closeForm(part) {
    const slot = part.closest(".slot");
    if (!slot) return sheet.close();
    slot.replaceChildren();
    slot.closest(".row").querySelector("[data-hit], [data-key=m]").focus();
  }

  document.addEventListener(
    "click",
    (event) => {
      const button = event.target.closest("button, a");
      // The second click of a double click, or a click on what is already on its way.
      if (button && (button.ariaBusy === "true" || (event.detail > 1 && button.type === "submit"))) {
        event.preventDefault();
      } else if (button?.matches("[data-sheet]") && !(event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        htmx.ajax("GET", button.href, { source: button, target: sheet.body, swap: "innerHTML" }).catch(() => {});
      } else if (button?.matches("[data-close]")) {
        event.preventDefault();
        closeForm(button);
      } else if (button?.matches("[data-dismiss]")) {
        report.replaceChildren();
      }
    },
    true,
  );

  // Enter sends a form from a list too, and accepts a preview.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("form.action :is(select, .changes)")) return;
    event.preventDefault();
    event.target.closest("form").querySelector(".primary")?.click();
  });

  // A preview is of what was typed then.
  document.addEventListener("input", ({ target: { form } }) => {
    if (!form?.elements.accept) return;
    form.querySelector(".changes").remove();
    Object.assign(form.elements.accept, { name: "", textContent: "Preview" });
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const button = detail.triggeringEvent?.submitter;
    if (detail.elt === tap) detail.path = button.getAttribute("formaction");
    detail.headers["Woundbook-Screen"] = document.getElementById("live").dataset.screen;
    // Logging in again in another tab changes the token.
    const token = document.cookie.match(/woundbook_csrf=(\w+)/)?.[1];
    if (detail.verb === "post" && token) detail.parameters.csrfmiddlewaretoken = token;
  });

  document.addEventListener("htmx:beforeRequest", ({ detail }) => {
    const button = buttonOf(detail);
    if (button) button.ariaBusy = "true";
    detail.xhr.addEventListener("loadend", () => button?.removeAttribute("aria-busy"));
    for (const old of button ? document.querySelectorAll(".failure") : []) old.remove();
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.xhr.getResponseHeader("Woundbook-Done")) return;
    detail.shouldSwap = false;
    const answer = document.createElement("div");
    answer.innerHTML = detail.serverResponse;
    const fragment = answer.querySelector("[data-fragment]");
    tap.elements.key.value = fragment.dataset.key;
    live.show(fragment.dataset.fragment, Number(fragment.dataset.version));
    report.replaceChildren(answer.querySelector("[data-report]").content);
    const source = detail.requestConfig.elt === tap ? buttonOf(detail) : detail.requestConfig.elt;
    if (source.closest(".slot, dialog")) closeForm(source);
  });

  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target === sheet.body || (target.matches("form") && sheet.body.contains(target))) sheet.open();
    else if (target.matches("form.action")) sheet.focusWithin(target);
  });

  // The form keeps what was typed, and its key, so sending it again cannot apply twice.
  function failed({ detail }) {
    const button = buttonOf(detail);
    if (!button) return;
    const notice = document.getElementById("failure").content.firstElementChild.cloneNode(true);
    const status = detail.xhr.status;
    const reasons = {
      0: "No answer from Woundbook. Trying again is safe: it cannot count twice.",
      401: "You are logged out. Nothing was stored.",
      404: "That is no longer there. Nothing was stored.",
      503: "Woundbook cannot reach or write to its database. Trying again is safe.",
    };
    notice.querySelector("span").textContent = reasons[status] ?? `That failed (${status}). Trying again is safe.`;
    notice.querySelector("a").hidden = status !== 401;
    notice.querySelector("[data-retry]").addEventListener("click", retrier(button, detail.requestConfig.path, notice));
    const place = button.closest("form, #sheet-body");
    if (place) place.append(notice);
    else report.replaceChildren(notice);
    notice.scrollIntoView({ block: "nearest" });
  }

  // A live update may give a one-tap button another meaning, so its retry is a copy of it as it was.
  function retrier(button, path, notice) {
    if (button.form !== tap) return () => button.click();
    const copy = Object.assign(button.cloneNode(), { id: "", hidden: true, disabled: false });
    copy.setAttribute("formaction", path);
    copy.removeAttribute("aria-busy");
    notice.append(copy);
    return () => copy.click();
  }

  for (const name of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) document.addEventListener(name, failed);
})();
