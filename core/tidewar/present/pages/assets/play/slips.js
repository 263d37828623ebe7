// Keeps one gesture from doing two things.

/** `moment()` names what the page is showing. It changes with each order. */
function ignoreSlips(moment) {
  let [pressed, first] = [null, {}];
  const drop = (event) => (event.preventDefault(), event.stopPropagation());
  const listen = (name, listener) => document.addEventListener(name, listener, { capture: true });
  listen("pointerdown", ({ target }) => (pressed = target));
  listen("click", (event) => {
    const now = { control: event.target.closest("button, canvas"), moment: moment() };
    // A finger's click goes to whatever has appeared under it since it touched the table.
    if (event.detail && pressed?.matches("canvas.sea") && pressed !== now.control) return drop(event);
    if (event.detail < 2) return void (first = now);
    const moved = now.control !== first.control || now.moment !== first.moment;
    if (moved && now.control && now.control.dataset.do !== "undo") drop(event);
  });
  listen("keydown", (event) => {
    const typing = event.target.matches(".typed") && event.key !== "Enter";
    if (event.repeat && !typing && ["Enter", " ", "n", "c"].includes(event.key)) drop(event);
  });
}
