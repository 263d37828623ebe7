// Lists what is wrong with the text on a page. `layout.py` says what each fault is.
(printing) => {
  const SLACK = 2;
  const faults = [];
  const lines = [];
  const label = ({ data, parentElement: it }) => `"${data.trim().slice(0, 40)}" in ${it.localName}.${it.getAttribute("class") ?? it.parentElement.getAttribute("class")}`;
  const known = new Map();

  /** An element and its ancestors, each measured once. */
  function ancestors(it) {
    if (it === document.documentElement) return [];
    if (!known.has(it)) {
      const { overflowX, overflowY, display, textOverflow, position, backgroundColor } = getComputedStyle(it);
      const style = { overflowX, overflowY, display, textOverflow, position, backgroundColor };
      known.set(it, [{ style, frame: it.getBoundingClientRect() }, ...ancestors(it.parentElement)]);
    }
    return known.get(it);
  }

  function boxes(node, from = 0, to = node.length) {
    const range = new Range();
    range.setStart(node, from);
    range.setEnd(node, to);
    return [...range.getClientRects()].filter((it) => it.width > 0.5 && it.height > 0.5);
  }

  function isSqueezed(node, all, em) {
    if (all.length < 2 || all.some((it) => it.width > 12 * em)) return false;
    return [...node.data.matchAll(/\p{sc=Latin}{2,}|\d{2,}/gu)].some(({ 0: word, index }) => {
      const parts = boxes(node, index, index + word.length);
      return parts.some((it) => Math.abs(it.top - parts[0].top) > em / 2);
    });
  }

  /** The part of a line that its ancestors let show, and whether the rest is out of reach. */
  function shown(box, parents, em) {
    const seen = { left: box.left, right: box.right, top: box.top, bottom: box.bottom, clipped: false };
    const scrolls = {};
    for (const { style, frame } of parents) {
      for (const [axis, low, high] of [["overflowX", "left", "right"], ["overflowY", "top", "bottom"]]) {
        if (style[axis] === "visible" || style.display === "inline") continue;
        scrolls[axis] ||= !printing && ["auto", "scroll"].includes(style[axis]);
        const cut = Math.max(frame[low] - seen[low], seen[high] - frame[high]);
        const elided = axis === "overflowX" && style.textOverflow === "ellipsis" && frame.width > 4 * em;
        const slack = axis === "overflowX" ? SLACK : em / 3;
        seen.clipped ||= cut > slack && !scrolls[axis] && !elided;
        [seen[low], seen[high]] = [Math.max(seen[low], frame[low]), Math.min(seen[high], frame[high])];
      }
    }
    seen.clipped ||= seen.right > seen.left && seen.left < -SLACK;
    return seen;
  }

  /** A menu or a sticky heading, which is meant to cover what is under it. */
  function isCover({ style: { position, backgroundColor } }) {
    const alpha = backgroundColor.startsWith("rgba") ? parseFloat(backgroundColor.split(",")[3]) : 1;
    return ["absolute", "fixed", "sticky"].includes(position) && alpha > 0.8;
  }

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const parent = node.parentElement;
    if (!node.data.trim() || !parent.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    const parents = ancestors(parent);
    const forScreenReaders = ({ frame }) => frame.width === 1 && frame.height === 1;
    if (parents.some(forScreenReaders)) continue;
    const all = boxes(node);
    const em = parseFloat(getComputedStyle(parent).fontSize);
    if (isSqueezed(node, all, em)) faults.push(`squeezed: ${label(node)}`);
    const cover = parents.find(isCover);
    for (const seen of all.map((box) => shown(box, parents, em))) {
      if (seen.clipped) faults.push(`clipped: ${label(node)}`);
      if (seen.right > seen.left && seen.bottom > seen.top) lines.push({ ...seen, node, cover });
    }
  }

  lines.sort((a, b) => a.top - b.top);
  lines.forEach((a, index) => {
    for (let next = index + 1, b; (b = lines[next]) && b.top < a.bottom; next++) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - b.top;
      const deep = down > Math.max(SLACK * 2, 0.4 * Math.min(a.bottom - a.top, b.bottom - b.top));
      const twice = a.node === b.node && a.top === b.top; // A line with an ellipsis is listed twice.
      if (!twice && a.cover === b.cover && across > SLACK && deep) faults.push(`overlapping: ${label(a.node)} and ${label(b.node)}`);
    }
  });

  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.push(`sideways: ${scrollWidth} pixels in a window of ${clientWidth}`);
  return [...new Set(faults)];
}
