// Shows each queued action in its row, or else above the report, and opens its question when the GM is not typing.
const pending = (() => {
  // A question opens only after this many milliseconds without input, so that it cannot catch keys meant for something else.
  const PAUSE = 300;
  const REFUSED_AMOUNT = "[name=amount][aria-invalid]";
  const items = new Map();
  let isActive = false;
  let pause;

  // Returns the row of the action's first character, unless it is folded away on the bench.
  function rowOf(action) {
    const row = document.getElementById(`row-${queue.charactersOf(action)[0]}`);
    return row?.closest("details:not([open])") ? null : row;
  }

  function discard(action) {
    const doubt = action.state === "failed" ? " If it had reached Woundbook, it is in the journal." : "";
    report.addText(`Discarded: ${action.label}.${doubt}`);
    queue.remove(action);
  }

  function openQuestion(action) {
    action.wasShown = true;
    const row = action.data.has("in_row") && rowOf(action);
    if (action.state === "failed") items.get(action).querySelector(".failure button").focus();
    else if (row) forms.openIn(row, action.question);
    else dialog.open(action.question);
  }

  function askIfIdle() {
    const isBusy = isActive || typeahead.isHolding() || document.activeElement.matches("input, select, textarea");
    if (isBusy || document.querySelector("dialog[open], .slot > form")) return;
    const next = queue.actions.find((action) => queue.needsGm(action) && !action.wasShown);
    if (!next) return;
    openQuestion(next);
    if (document.activeElement.matches(REFUSED_AMOUNT)) keepNextHitApart(document.activeElement);
  }

  // The GM may not have seen the refusal, and be typing the next hit. Its digits must neither replace the amount nor
  // complete it, as 24 would after 0 or after nothing. They go after a comma, and so are refused with it.
  function keepNextHitApart(field) {
    // To a GM who taps the rows, an empty box is only there to be filled.
    if (!field.value && !keys.hasUsedRowKey()) return;
    field.selectionStart = field.value.length;
    const first = new AbortController();
    function onFirstInput({ key }) {
      first.abort();
      if (keys.isRowKey(key)) field.value = `${field.value || "?"}, `;
    }
    for (const name of ["keydown", "pointerdown"]) field.addEventListener(name, onFirstInput, { signal: first.signal });
  }

  function newItem(action, state) {
    const item = document.getElementById("pending-action").content.firstElementChild.cloneNode(true);
    item.dataset.state = state;
    item.ariaBusy = String(state === "sending");
    item.querySelector(".typed").textContent = action.label;
    for (const part of item.querySelectorAll("[data-when]")) {
      if (!part.dataset.when.includes(state)) part.remove();
    }
    if (state === "failed") item.firstElementChild.after(requests.failureNotice(action.status, queue.retry));
    item.querySelector("[data-answer]")?.addEventListener("click", () => openQuestion(action));
    item.querySelector("[data-discard]")?.addEventListener("click", () => discard(action));
    return item;
  }

  // Lists the queue. Items that have not changed stay in place, and keep the focus.
  function draw() {
    const blocked = queue.blocked();
    for (const [action, item] of items) {
      if (queue.actions.includes(action)) continue;
      item.remove();
      items.delete(action);
      action.question?.remove();
    }
    for (const action of queue.actions) {
      const state = queue.needsGm(action) ? action.state : blocked.includes(action) ? "waiting" : "sending";
      const old = items.get(action);
      const item = old?.dataset.state === state ? old : newItem(action, state);
      if (item !== old) old?.replaceWith(item);
      items.set(action, item);
      const list = rowOf(action)?.querySelector(".pending") ?? document.getElementById("pending");
      if (item.parentElement !== list) list.append(item);
      if (item !== old && state === "failed") item.scrollIntoView({ block: "nearest" });
    }
    askIfIdle();
  }

  function noteActivity() {
    isActive = true;
    clearTimeout(pause);
    pause = setTimeout(() => {
      isActive = false;
      askIfIdle();
    }, PAUSE);
  }

  // A moving mouse counts too: a question would cover the button that it is heading for.
  for (const name of ["keydown", "pointermove", "pointerdown", "click"]) document.addEventListener(name, noteActivity, true);
  for (const name of ["queue:changed", "live:shown"]) document.addEventListener(name, draw);
  document.addEventListener("toggle", ({ target }) => target.id === "bench" && draw(), true);

  return { discard, openQuestion };
})();
