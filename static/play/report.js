// What the GM's latest actions did. The reports of actions entered in quick succession are shown together.
const report = (() => {
  const TIME_TO_READ = 3000;
  const box = document.getElementById("report");
  const list = box.querySelector(".reports");
  const entries = () => [...document.querySelectorAll("#lately .applied")].reverse();
  const isAnyWaiting = () => Boolean(document.querySelector(".need.waiting"));
  // The ids of the entries that this page has shown.
  const known = new Set(entries().map((entry) => entry.id));
  let wasAnyWaiting = isAnyWaiting();
  let addedAt = 0;

  // Asking for its position before the next frame would lay the page out once more.
  const scrollToNewest = () => requestAnimationFrame(() => (list.scrollTop = list.lastChild?.offsetTop ?? 0));

  function add(content) {
    const id = content.querySelector("[data-entry]")?.dataset.entry;
    const shown = list.querySelector(`[data-entry="${id}"]`)?.parentElement;
    known.add(id);
    if (shown) return shown.replaceChildren(content);
    list.appendChild(document.createElement("div")).append(content);
    scrollToNewest();
    addedAt = performance.now();
  }

  function addText(text) {
    add(Object.assign(document.createElement("p"), { textContent: text }));
  }

  const clear = () => list.replaceChildren();

  function clearIfRead() {
    if (performance.now() - addedAt > TIME_TO_READ) clear();
  }

  function addEntry(entry) {
    const words = Object.assign(entry.querySelector(".sentences").cloneNode(true), { className: "read-aloud" });
    const { credit } = entry.dataset;
    words.dataset.entry = entry.id;
    if (credit) words.prepend(Object.assign(document.createElement("p"), { className: "faint small", textContent: credit }));
    const content = new DocumentFragment();
    content.append(words);
    clearIfRead();
    add(content);
  }

  // What a player does, or what has been waiting, is reported too, because the journal may be out of sight.
  document.addEventListener("live:shown", () => {
    for (const entry of entries().filter(({ id }) => !known.has(id))) {
      known.add(entry.id);
      if (entry.dataset.credit || wasAnyWaiting) addEntry(entry);
    }
    wasAnyWaiting = isAnyWaiting();
  });

  box.querySelector("[data-dismiss]").addEventListener("click", clear);
  return { add, addText, clear, clearIfRead, scrollToNewest };
})();
