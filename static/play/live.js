// Keeps #live as the server has it, and says so whenever it may not be.
const live = (() => {
  // The server sends a heartbeat every second.
  const SILENCE = 2500;
  const RETRY = 400;
  const region = document.getElementById("live");
  let version = Number(region.dataset.version);
  let showing, connection, watchdog, retry, hasLostContact;

  // What someone has opened, is typing in, or has not had stored yet is theirs and not the server's.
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

  function say(trouble) {
    const contact = document.getElementById("contact");
    if (contact.textContent !== trouble) contact.textContent = trouble;
    document.body.classList.toggle("stale", trouble !== "");
  }

  function hangUp() {
    clearTimeout(watchdog);
    clearTimeout(retry);
    connection?.abort();
    hasLostContact ||= Boolean(connection);
    connection = null;
  }

  function lost(trouble = "No contact. This page may be out of date.", wait = 0) {
    hangUp();
    say(trouble);
    retry = setTimeout(connect, wait);
  }

  function expectMore() {
    clearTimeout(watchdog);
    watchdog = setTimeout(lost, SILENCE);
  }

  // Someone whose access has ended may not go on reading what they were sent.
  function shutOut() {
    region.replaceChildren();
    showing = null;
    document.title = "Woundbook";
    lost("This link no longer works. Ask your GM for a new one.", 10000);
  }

  function connect() {
    hangUp();
    expectMore();
    listen();
  }

  // EventSource hides both the status and the heartbeats, so this reads the stream itself.
  async function listen() {
    const mine = (connection = new AbortController());
    try {
      const response = await fetch(region.dataset.stream, { signal: mine.signal, redirect: "manual" });
      if (response.type === "opaqueredirect") return lost("You are logged out. Reload the page to log in.", 2000);
      if (response.status === 404) return shutOut();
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
      expectMore();
      const events = (unread + decoder.decode(chunk.value, { stream: true })).split("\n\n");
      unread = events.pop();
      for (const [id, data] of events.filter((event) => event.startsWith("id")).map((event) => event.split("\n"))) {
        // After a restore from a backup, the server's present may be older than this page's.
        if (hasLostContact) version = 0;
        hasLostContact = false;
        show(JSON.parse(data.slice("data: ".length)), Number(id.slice("id: ".length)));
        say("");
      }
    }
  }

  // A browser allows six connections to a server, so a hidden tab gives its own up.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return connect();
    hangUp();
    say("Catching up…");
  });
  addEventListener("online", connect);
  addEventListener("offline", () => lost());
  if (!document.hidden) connect();

  return { show, version: () => version };
})();
