// Marks what has changed since the player last looked at this character.
(() => {
  const list = () => document.querySelector(".changes");
  const items = () => [...(list()?.children ?? [])];
  const key = () => `seen ${list()?.dataset.of}`;
  const lastSeen = () => Number(localStorage.getItem(key()) ?? Infinity);
  let seen = lastSeen();

  function mark() {
    if (!document.hidden) localStorage.setItem(key(), items()[0]?.dataset.number ?? 0);
    if (seen === Infinity) seen = lastSeen();
    for (const item of items()) item.classList.toggle("new", Number(item.dataset.number) > seen);
  }

  document.addEventListener("live:shown", mark);
  document.addEventListener("visibilitychange", () => (seen = lastSeen()));
  mark();
})();
