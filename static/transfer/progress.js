// Sends a campaign's download or upload, and shows how far it has got.
(() => {
  const POLL_MS = 500;
  const TIME_TO_SAVE_MS = 300_000;
  const TOO_LARGE = "Downloaded, but it is too large to upload again. To move this campaign, use a backup.";
  const FAILURES = {
    0: "No answer from Woundbook. Trying again is safe.",
    401: "You are logged out. Log in again in another tab, then try again.",
    403: "This page has expired. Reload it and try again.",
    404: "That campaign is no longer there.",
    413: "That file is too large.",
  };

  const form = document.querySelector("[data-transfer]");
  const box = form.querySelector("[data-progress]");
  const [words, bar] = box.children;
  const button = form.querySelector("button");
  let request = null;

  function show(doing, done, total) {
    bar.hidden = false;
    if (words.textContent !== `${doing}…`) words.textContent = `${doing}…`;
    words.className = "";
    if (total) bar.value = done / total;
    else bar.removeAttribute("value");
  }

  function end(message, isFailure) {
    request = null;
    bar.hidden = true;
    words.textContent = message;
    words.className = isFailure ? "notice danger" : "";
    button.removeAttribute("aria-busy");
  }

  async function poll(watched) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    const url = `${box.dataset.progress}?key=${form.elements.key.value}`;
    const now = await fetch(url).then((response) => response.json()).catch(() => ({}));
    if (request !== watched) return;
    if (now.doing) show(now.doing, now.done, now.total);
    poll(watched);
  }

  async function onResponse({ target: xhr }) {
    const header = (name) => xhr.getResponseHeader(name);
    if (xhr.status !== 200) {
      end(FAILURES[xhr.status] ?? `That failed (${xhr.status}). Trying again is safe.`, true);
    } else if (header("HX-Redirect")) {
      location.assign(header("HX-Redirect"));
    } else if (header("Woundbook-File")) {
      const href = URL.createObjectURL(xhr.response);
      Object.assign(document.createElement("a"), { href, download: decodeURIComponent(header("Woundbook-File")) }).click();
      setTimeout(() => URL.revokeObjectURL(href), TIME_TO_SAVE_MS);
      const isTooLarge = Boolean(header("Woundbook-Too-Large"));
      end(isTooLarge ? TOO_LARGE : "Downloaded.", isTooLarge);
    } else {
      const page = new DOMParser().parseFromString(await xhr.response.text(), "text/html");
      end(page.querySelector(".errorlist, [role=alert]")?.textContent ?? FAILURES[0], true);
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (request) return;
    const [fields, chooser] = [new FormData(form), form.elements.file];
    const most = chooser?.dataset.most;
    if (chooser?.files[0].size > most) return end(`A campaign’s file is at most ${most / 1e6} MB.`, true);

    // Unlike fetch, this tells how much of a file has been sent.
    request = Object.assign(new XMLHttpRequest(), { responseType: "blob", onloadend: onResponse });
    request.upload.onprogress = ({ loaded, total }) => show("Sending the file", loaded, total);
    request.open(form.method, chooser ? form.action : `${form.action}?${new URLSearchParams(fields)}`);
    request.setRequestHeader("HX-Request", "true");
    fields.set("csrfmiddlewaretoken", csrfToken());
    request.send(chooser ? fields : null);
    button.setAttribute("aria-busy", "true");
    show("Starting");
    poll(request);
  });
})();
