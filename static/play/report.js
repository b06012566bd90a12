// What the GM's latest actions did. The reports of actions entered in quick succession are shown together.
const report = (() => {
  const TIME_TO_READ = 3000;
  const box = document.getElementById("report");
  const list = box.querySelector(".reports");
  let addedAt = 0;

  function add(content) {
    const item = list.appendChild(document.createElement("div"));
    item.append(content);
    list.scrollTop = item.offsetTop;
    addedAt = performance.now();
  }

  function addText(text) {
    add(Object.assign(document.createElement("p"), { textContent: text }));
  }

  const clear = () => list.replaceChildren();

  function clearIfRead() {
    if (performance.now() - addedAt > TIME_TO_READ) clear();
  }

  box.querySelector("[data-dismiss]").addEventListener("click", clear);
  return { add, addText, clear, clearIfRead };
})();
