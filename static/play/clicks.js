// Ignores the second click of a double click or a double tap.
(() => {
  // In milliseconds. Slower clicks on one button are deliberate, as on Next round.
  const ON_THE_SAME_BUTTON = 250;
  // Longer when another button is now under the pointer, because the first click closed a form or moved a row.
  const ON_ANOTHER = 500;
  const FINGER_WIDTH = 24;
  let first, isTouch;

  function isSecond(click, button) {
    if (!first?.button || !(click.detail > 1 || isTouch)) return false;
    if (Math.hypot(click.clientX - first.x, click.clientY - first.y) > FINGER_WIDTH) return false;
    return click.timeStamp - first.at < (button === first.button ? ON_THE_SAME_BUTTON : ON_ANOTHER);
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
