// Picks a hit's damage type, tags or track by the letters that are typed after its number.
(() => {
  const FIELDS = "form:is(.damage, .injury, .heal) :is([name=amount], [name=modifier], [name=chart], [name=tags], [name=track])";
  const CHOICES = ["chart", "tags", "track"];
  const boxesIn = (form, name) => [...form.querySelectorAll(`[name=${name}]`)];
  const startsWith = (box, letters) => box.labels[0].textContent.trim().toLowerCase().startsWith(letters);
  const isLetter = (key) => /^\p{L}$/u.test(key);
  const textBeforeCaret = (field) => (field.type === "text" ? field.value.slice(0, field.selectionStart) : "");

  // The letters typed in a run that picked something: all of them, those of the last pick, its box, and what was ticked before.
  let run = null;

  function takeBackPicks() {
    for (const [box, wasChecked] of run.ticked) box.checked = wasChecked;
  }

  // Picks the next damage type that starts with the letter, or else such a tag or track. Returns whether there is one.
  function pick(letter, field) {
    const groups = CHOICES.map((name) => boxesIn(field.form, name));
    const boxes = groups.map((group) => group.filter((box) => startsWith(box, letter))).find((group) => group.length);
    if (!boxes) return false;
    run ??= { letters: "", ticked: groups.flat().map((box) => [box, box.checked]) };
    const box = boxes[(boxes.findIndex((each) => each.checked) + 1) % boxes.length];
    box.click();
    Object.assign(run, { letters: run.letters + letter, word: letter, box });
    if (field.name === box.name) box.focus();
    return true;
  }

  // Goes on with the name of the last pick, or of another of its group. Returns whether the letter does.
  function spellOn(letter, field) {
    const box = run && [run.box, ...boxesIn(field.form, run.box.name)].find((each) => startsWith(each, run.word + letter));
    if (!box) return false;
    if (box !== run.box) for (const each of [run.box, box]) each.click();
    Object.assign(run, { letters: run.letters + letter, word: run.word + letter, box });
    return true;
  }

  // After the number, a letter or a whole name picks. Any other letter stays text, so that "5x2" is never read as 52.
  document.addEventListener("keydown", (event) => {
    const { target: field, key } = event;
    if (key === "Shift" || event.ctrlKey || event.metaKey || event.altKey || !field.matches(FIELDS)) return;
    const [letter, before] = [key.toLowerCase(), textBeforeCaret(field)];
    const isWithinText = isLetter(before.slice(-1));
    if (isLetter(key) && !isWithinText && (spellOn(letter, field) || pick(letter, field))) return event.preventDefault();
    // A digit after a pick shows that the letter was a formula's, as in 2d6 or d6.
    const isText = isLetter(key) || (/^\d$/.test(key) && (before || run?.letters === "d"));
    if (run && isText && field.type === "text") {
      takeBackPicks();
      field.setRangeText(run.letters, field.selectionStart, field.selectionEnd, "end");
    } else if (run && key === "Backspace") {
      takeBackPicks();
      event.preventDefault();
    }
    run = null;
  });

  document.addEventListener("focusout", () => (run = null));
})();
