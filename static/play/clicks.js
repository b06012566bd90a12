// Ignores the second click of a double click or a double tap.
(() => {
  // In milliseconds. Slower clicks on one button are deliberate, as on Next round.
  const ON_A_REPEATED_BUTTON = 250;
  // Longer when another button is now under the pointer, because the first click closed a form or moved a row.
  const ON_ANY_OTHER = 500;
  // Nobody means to press these twice in quick succession.
  const PASSES_HOURS = "#next-day, .rests button";
  const FINGER_WIDTH = 24;
  let first, isTouch;

  function isSecond(click, button) {
    if (!first?.button || !(click.detail > 1 || isTouch)) return false;
    if (Math.hypot(click.clientX - first.x, click.clientY - first.y) > FINGER_WIDTH) return false;
    const mayRepeat = button === first.button && !button.matches(PASSES_HOURS);
    return click.timeStamp - first.at < (mayRepeat ? ON_A_REPEATED_BUTTON : ON_ANY_OTHER);
  }

  function filter(click) {
    // A click from a key or a script has no count.
    if (!click.detail) return;
    const button = click.target.closest("button, a");
    if (isSecond(click, button)) {
      click.preventDefault();
      click.stopImmediatePropagation();
    } else {
      first = { button, x: click.clientX, y: click.clientY, at: click.timeStamp };
    }
  }

  addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), true);
  addEventListener("click", filter, true);
})();
