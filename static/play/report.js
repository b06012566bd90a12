// What the GM's latest actions did. The reports of actions entered in quick succession are shown together.
const report = (() => {
  const TIME_TO_READ = 3000;
  const box = document.getElementById("report");
  const list = box.querySelector(".reports");
  const fromPlayers = () => [...document.querySelectorAll("#lately .applied[data-credit]")].reverse();
  // The ids of the entries that have been reported, or that were there when the page opened.
  const reported = new Set(fromPlayers().map((entry) => entry.id));
  let addedAt = 0;

  function add(content) {
    const id = content.querySelector("[data-entry]")?.dataset.entry;
    list.querySelector(`[data-entry="${id}"]`)?.parentElement.remove();
    reported.add(id);
    const item = list.appendChild(document.createElement("div"));
    item.append(content);
    // Asking for its position now would lay the page out once more.
    requestAnimationFrame(() => (list.scrollTop = item.offsetTop));
    addedAt = performance.now();
  }

  function addText(text) {
    add(Object.assign(document.createElement("p"), { textContent: text }));
  }

  const clear = () => list.replaceChildren();

  function clearIfRead() {
    if (performance.now() - addedAt > TIME_TO_READ) clear();
  }

  // What lands from a phone is reported too, because the journal may be out of sight.
  document.addEventListener("live:shown", () => {
    for (const entry of fromPlayers().filter(({ id }) => !reported.has(id))) {
      const words = Object.assign(entry.querySelector(".sentences").cloneNode(true), { className: "read-aloud" });
      words.dataset.entry = entry.id;
      words.prepend(Object.assign(document.createElement("p"), { className: "faint small", textContent: entry.dataset.credit }));
      const content = new DocumentFragment();
      content.append(words);
      clearIfRead();
      add(content);
    }
  });

  box.querySelector("[data-dismiss]").addEventListener("click", clear);
  return { add, addText, clear, clearIfRead };
})();
