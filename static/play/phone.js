// Marks what has changed since the player last looked, and keeps the page when a tab cannot be opened.
(() => {
  const IDS_KEPT = 300;
  const TIMEOUT = 4000;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const stored = (name) => JSON.parse(localStorage.getItem(name));
  const store = (name, value) => localStorage.setItem(name, JSON.stringify(value));

  // By character, the wounds and entries that had been seen when this page came into view.
  const seen = new Map();

  function markNewItems() {
    const name = `news ${document.querySelector("[data-of]")?.dataset.of}`;
    const items = all("[data-item]");
    const ids = items.map((item) => item.dataset.item);
    const known = stored(name) ?? ids;
    if (!seen.has(name)) seen.set(name, new Set(known));
    if (!document.hidden) store(name, [...new Set([...ids, ...known])].slice(0, IDS_KEPT));
    for (const item of items) item.classList.toggle("new", !seen.get(name).has(item.dataset.item));
  }

  function markTabs() {
    for (const tab of all(".tabs a")) {
      const isInView = tab.hasAttribute("aria-current") && !document.hidden;
      if (isInView || stored(tab.id) === null) store(tab.id, tab.dataset.checksum);
      tab.classList.toggle("new", stored(tab.id) !== tab.dataset.checksum);
    }
  }

  function mark() {
    markNewItems();
    markTabs();
  }

  // A link followed with no contact would put the browser's error page in place of this one.
  async function openIfReachable(tab) {
    const probe = document.querySelector("[rel=manifest]").href;
    const response = await fetch(probe, { cache: "no-store", signal: timeoutSignal(TIMEOUT) }).catch(() => null);
    if (response?.ok) return location.assign(tab.href);
    const name = tab.querySelector(".name").textContent;
    live.showPassingNotice(`No contact, so ${name} cannot be opened yet.`);
  }

  document.addEventListener("click", (event) => {
    const tab = event.target.closest(".tabs a");
    if (!tab || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openIfReachable(tab);
  });
  document.addEventListener("live:shown", mark);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) seen.clear();
    else mark();
  });
  mark();
})();
