// The forms for a hit and for healing in a row. Each is a copy of a template, so it is there before the next keystroke.
(() => {
  const holder = document.getElementById("row-forms");
  const wanted = () => document.querySelector(".roster")?.dataset.rules;
  let shown = wanted();

  function offerOthers(form, row) {
    const list = form.querySelector("#hit_others");
    list.replaceChildren();
    for (const other of document.querySelectorAll(".row:not(.dead)")) {
      if (other === row) continue;
      const box = Object.assign(document.createElement("input"), { type: "checkbox", name: "others" });
      box.value = other.dataset.character;
      list.appendChild(document.createElement("label")).append(box, other.querySelector(".name").textContent);
    }
  }

  function suggestFoes(form) {
    const names = [...document.querySelectorAll("#foes .name")].map((name) => name.textContent.trim());
    form.querySelector("#hit_cause_list").replaceChildren(...[...new Set(names)].map((name) => new Option("", name)));
  }

  function open(row, name, template) {
    const unsent = row.querySelector(`.slot > [data-unsent=${name}]`);
    if (unsent) return dialog.focusWithin(unsent);
    const form = template.content.querySelector("form").cloneNode(true);
    form.dataset.unsent = name;
    form.elements.character.value = row.dataset.character;
    form.setAttribute("action", `${form.getAttribute("action")}?character=${row.dataset.character}`);
    form.ariaLabel = `${name === "hit" ? "Hit on" : "Healing for"} ${row.querySelector(".name").textContent}`;
    if (name === "hit") offerOthers(form, row);
    if (name === "hit") suggestFoes(form);
    forms.openIn(row, form);
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-row-form]");
    const template = link && document.getElementById(`${link.dataset.rowForm}-form`);
    if (!template) return;
    event.preventDefault();
    // The next keys are for this form, and not for one that is still being fetched.
    if (event.isTrusted) typeahead.abandon();
    open(link.closest(".row"), link.dataset.rowForm, template);
  });

  // A click on the form's background would take the focus from its box, and the next keys would go nowhere.
  document.addEventListener("mousedown", (event) => {
    if (event.target.closest(".slot") && !event.target.closest("input, select, textarea, button, a, summary")) event.preventDefault();
  });

  // Fetches the templates and the list of keys again when the ruleset or the settings have changed.
  async function refresh() {
    const rules = wanted();
    if (!rules || rules === shown) return;
    const { ok, content } = await requests.send(holder.dataset.url);
    // After a failure, the next update tries again.
    if (!ok || rules !== wanted()) return;
    holder.replaceChildren(content);
    shown = rules;
  }

  if (holder) document.addEventListener("live:shown", refresh);
})();
