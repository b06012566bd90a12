// The GM's actions that are not stored yet. They go to the server one at a time, in the order they were entered.
//
// An action has a `url`, its form `data`, a `label` and a `state`: "ready", "sending", "asking" (the server sent
// back a form, its `question`) or "failed" (with the `status`). `wasShown` is set once the GM has been shown either,
// and `wasOvertaken` once a later action has been sent first. Every change is announced as "queue:changed".
const queue = (() => {
  const UNDO_OR_REDO = /\/(undo|redo)\/(\d+)\/$/;
  const actions = [];
  const ownVersions = new Set();

  const valuesOf = ({ url, data }, name) => [...url.searchParams.getAll(name), ...data.getAll(name)];
  const isUndoOrRedo = ({ url }) => UNDO_OR_REDO.test(url.pathname);
  const needsGm = ({ state }) => state === "asking" || state === "failed";
  const isSending = () => actions.some(({ state }) => state === "sending");

  // Returns the characters that an action is limited to. One that carries a version, or names nobody, concerns everyone.
  function charactersOf(action) {
    if (valuesOf(action, "version").length) return [];
    return ["character", "characters", "others"].flatMap((name) => valuesOf(action, name));
  }

  function mustKeepOrder(first, second) {
    const [ours, theirs] = [first, second].map(charactersOf);
    return !ours.length || !theirs.length || ours.some((character) => theirs.includes(character));
  }

  // Returns the actions that need the GM, and those that may not overtake them.
  function blocked() {
    const found = [];
    for (const action of actions) {
      if (needsGm(action) || found.some((earlier) => mustKeepOrder(earlier, action))) found.push(action);
    }
    return found;
  }

  function update() {
    const waiting = blocked();
    const next = actions.find((action) => !waiting.includes(action));
    if (next && !isSending()) send(next);
    document.dispatchEvent(new Event("queue:changed"));
  }

  async function send(action) {
    action.state = "sending";
    for (const earlier of actions.slice(0, actions.indexOf(action))) earlier.wasOvertaken = true;
    const { ok, status, isDone, content } = await requests.send(action.url, action.data);
    if (isDone) finish(action, content);
    else if (ok) Object.assign(action, { state: "asking", question: content.firstElementChild, wasShown: false });
    else Object.assign(action, { state: "failed", status, wasShown: false });
    update();
  }

  function finish(action, response) {
    const fragment = response.querySelector("[data-fragment]");
    const { version, made } = fragment.dataset;
    if (action.wasOvertaken) dropUndosAfter(action);
    actions.splice(actions.indexOf(action), 1);
    ownVersions.add(Number(made));
    for (const later of actions) moveVersion(later, String(made - 1), made);
    // A page can change without a new version, so within one version only the stream is sure to be in order.
    if (Number(version) > live.version()) live.show(fragment.content, Number(version));
    report.add(response.querySelector("[data-report]").content);
  }

  // Replaces the campaign version that an action carries, so that the GM's own earlier action does not make it stale.
  function moveVersion({ url, data }, from, to) {
    url.pathname = url.pathname.replace(UNDO_OR_REDO, (path, verb, version) => (version === from ? `/${verb}/${to}/` : path));
    // A fix keeps its version, which is the one that its preview showed.
    if (!url.pathname.includes("/do/")) return;
    for (const values of [url.searchParams, data]) {
      if (values.get("version") === from) values.set("version", to);
    }
  }

  // Gives an action the version that the GM saw when they typed its key. The page may have changed while the key was held.
  function backdate(action, version) {
    while (version < live.version() && ownVersions.has(version + 1)) version++;
    moveVersion(action, String(live.version()), String(version));
    action.url.searchParams.delete("confirmed");
  }

  // Drops the undos and redos queued after an action that is discarded or stored out of order. They would take back another.
  function dropUndosAfter(action) {
    for (const undo of actions.slice(actions.indexOf(action) + 1).filter(isUndoOrRedo)) {
      actions.splice(actions.indexOf(undo), 1);
      report.addText(`${undo.label} was not carried out, because the actions before it have changed.`);
    }
  }

  // Over plain HTTP, as with --lan, browsers have no crypto.randomUUID.
  const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  // Queues an action. With `asking`, it answers that action's question, and takes its place in the order.
  function enter(action, asking) {
    if (!actions.length) report.clearIfRead();
    action.data.set("key", newKey());
    if (asking) Object.assign(asking, action, { state: "ready", question: null });
    else actions.push({ ...action, state: "ready" });
    update();
  }

  // Sends every failed action again with the same idempotency key, so that none can count twice.
  function retry() {
    for (const action of actions.filter(({ state }) => state === "failed")) action.state = "ready";
    update();
  }

  function remove(action) {
    dropUndosAfter(action);
    actions.splice(actions.indexOf(action), 1);
    update();
  }

  // Resolves when no action is being sent.
  async function whenIdle() {
    while (isSending()) await new Promise((resolve) => document.addEventListener("queue:changed", resolve, { once: true }));
  }

  addEventListener("beforeunload", (event) => actions.length && event.preventDefault());

  return { actions, enter, backdate, retry, remove, whenIdle, blocked, isSending, needsGm, charactersOf };
})();
