// Keeps #live up to date from the server's event stream, and shows a notice whenever it may be out of date.
const live = (() => {
  // The server sends a heartbeat every second.
  const SILENCE = 2500;
  // After a silence, the link may be too slow to open a stream in that time.
  const SILENCE_ON_A_RETRY = 4500;
  const RETRY = 400;
  const PASSING_NOTICE = 5000;
  // Keeps an address or a header within what proxies allow. Any further parts are sent whole.
  const MOST_DIGESTS = 300;
  const region = document.getElementById("live");
  let version = Number(region.dataset.version);
  let connection, watchdog, retry, hasLostContact;

  // The server marks each part of the page with a digest. For one that the page has, it sends an empty element.
  const parts = () => [...region.querySelectorAll("[data-part]")];
  const digests = () => parts().slice(0, MOST_DIGESTS).map((part) => part.dataset.part).join(".");
  const isSamePart = (node, next) => Boolean(next.dataset?.part) && node?.dataset?.part === next.dataset.part;

  // An update leaves alone open details, forms in rows, pending actions and refusals, which the server knows nothing of.
  const callbacks = {
    beforeNodeMorphed: (node, next) => !isSamePart(node, next) && !node.matches?.(".slot, .pending, .form-error") && !node.isEqualNode(next),
    beforeAttributeUpdated: (name) => name !== "open" && name !== "aria-busy",
  };

  function show(content, newVersion) {
    if (newVersion < version) return;
    const leftOut = [...content.querySelectorAll("[data-same]")];
    // Another update has replaced a part that this one counts on. A new stream starts from what the page has now.
    if (!leftOut.every((part) => isSamePart(document.getElementById(part.id), part))) return connect();
    version = newVersion;
    Idiomorph.morph(region, [...content.childNodes], { morphStyle: "innerHTML", callbacks });
    region.dispatchEvent(new Event("live:shown", { bubbles: true }));
  }

  const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;

  const isStale = () => document.body.classList.contains("stale");

  function showNotice(notice) {
    const contact = document.getElementById("contact");
    if (contact.textContent !== notice) contact.textContent = notice;
    document.body.classList.toggle("stale", notice !== "");
  }

  // Shows a notice for a few seconds, or for as long as the page is out of date.
  function showPassingNotice(notice) {
    document.getElementById("contact").textContent = notice;
    setTimeout(() => isStale() || showNotice(""), PASSING_NOTICE);
  }

  function disconnect() {
    clearTimeout(watchdog);
    clearTimeout(retry);
    connection?.abort();
    hasLostContact ||= Boolean(connection);
    connection = null;
  }

  function reconnect(notice = "No contact. This page may be out of date.", wait = 0) {
    disconnect();
    showNotice(notice);
    retry = setTimeout(connect, wait);
  }

  function resetWatchdog(allowed = SILENCE) {
    clearTimeout(watchdog);
    watchdog = setTimeout(reconnect, allowed);
  }

  // Someone whose access has ended may not go on reading what they were sent.
  function clearPage() {
    region.replaceChildren();
    document.title = "Woundbook";
    const isGms = "screen" in region.dataset;
    reconnect(isGms ? "This page is no longer there." : "This link no longer works. Ask your GM for a new one.", 10000);
  }

  function connect() {
    disconnect();
    // A browser allows six connections to a server, so a hidden tab does without its own.
    if (document.hidden) return;
    resetWatchdog(isStale() ? SILENCE_ON_A_RETRY : SILENCE);
    listen();
  }

  // EventSource hides both the status and the heartbeats, so this reads the stream itself.
  async function listen() {
    const mine = (connection = new AbortController());
    try {
      const response = await fetch(`${region.dataset.stream}&parts=${digests()}`, { signal: mine.signal, redirect: "manual" });
      if (response.type === "opaqueredirect") return reconnect("You are logged out. Reload the page to log in.", 2000);
      if (response.status === 404) return clearPage();
      if (response.status === 409) return reconnect("Woundbook has been upgraded. Reload this page.", 10000);
      if (response.ok) await read(response.body.getReader());
    } catch {
      // However the connection failed, it is tried again.
    }
    if (connection !== mine) return;
    // Firefox and Safari end the stream as soon as a link is followed, so only silence is reported.
    hasLostContact = true;
    retry = setTimeout(listen, RETRY);
  }

  async function read(reader) {
    const decoder = new TextDecoder();
    let unread = "";
    for (let chunk; !(chunk = await reader.read()).done; ) {
      resetWatchdog();
      const events = (unread + decoder.decode(chunk.value, { stream: true })).split("\n\n");
      unread = events.pop();
      for (const [id, data] of events.filter((event) => event.startsWith("id")).map((event) => event.split("\n"))) {
        // After a restore from a backup, the server's version may be older than this page's.
        if (hasLostContact) version = 0;
        hasLostContact = false;
        show(parse(JSON.parse(data.slice("data: ".length))), Number(id.slice("id: ".length)));
        showNotice("");
      }
    }
  }

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) showNotice("Catching up…");
    connect();
  });
  addEventListener("online", connect);
  addEventListener("offline", () => reconnect());
  connect();

  return { show, showPassingNotice, parse, digests, version: () => version };
})();
