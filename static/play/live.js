// Keeps #live up to date from the server's event stream, and shows a notice whenever it may be out of date.
const live = (() => {
  // The server sends a heartbeat every second.
  const SILENCE = 2500;
  const RETRY = 400;
  const region = document.getElementById("live");
  let version = Number(region.dataset.version);
  let showing, connection, watchdog, retry, hasLostContact;

  // An update leaves alone open details, forms in rows and pending actions, which the server knows nothing of.
  const callbacks = {
    beforeNodeMorphed: (node, next) => !node.matches?.(".slot, .pending") && !node.isEqualNode(next),
    beforeAttributeUpdated: (name) => name !== "open" && name !== "aria-busy",
  };

  function show(html, newVersion) {
    if (newVersion < version) return;
    version = newVersion;
    if (html === showing) return;
    showing = html;
    Idiomorph.morph(region, html, { morphStyle: "innerHTML", callbacks });
    region.dispatchEvent(new Event("live:shown", { bubbles: true }));
  }

  function showNotice(notice) {
    const contact = document.getElementById("contact");
    if (contact.textContent !== notice) contact.textContent = notice;
    document.body.classList.toggle("stale", notice !== "");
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

  function resetWatchdog() {
    clearTimeout(watchdog);
    watchdog = setTimeout(reconnect, SILENCE);
  }

  // Someone whose access has ended may not go on reading what they were sent.
  function clearPage() {
    region.replaceChildren();
    showing = null;
    document.title = "Woundbook";
    reconnect("This link no longer works. Ask your GM for a new one.", 10000);
  }

  function connect() {
    disconnect();
    resetWatchdog();
    listen();
  }

  // EventSource hides both the status and the heartbeats, so this reads the stream itself.
  async function listen() {
    const mine = (connection = new AbortController());
    try {
      const response = await fetch(region.dataset.stream, { signal: mine.signal, redirect: "manual" });
      if (response.type === "opaqueredirect") return reconnect("You are logged out. Reload the page to log in.", 2000);
      if (response.status === 404) return clearPage();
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
        show(JSON.parse(data.slice("data: ".length)), Number(id.slice("id: ".length)));
        showNotice("");
      }
    }
  }

  // A browser allows six connections to a server, so a hidden tab gives its own up.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return connect();
    disconnect();
    showNotice("Catching up…");
  });
  addEventListener("online", connect);
  addEventListener("offline", () => reconnect());
  if (!document.hidden) connect();

  return { show, version: () => version };
})();
