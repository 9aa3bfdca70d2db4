// Finds text that is cut or overlaps other text, on the page and in its canvases. Both run in the page.

/** Before the app starts: keeps the box of each text on each canvas, in CSS pixels, as its font really sets it. */
export function recordCanvasText() {
  const context = CanvasRenderingContext2D.prototype;
  const { fillText } = context;
  let painting = new Set();
  context.fillText = function (text, x, y) {
    const { canvas } = this;
    // A canvas is painted within one task, so the first text of a task starts a new picture.
    if (!painting.has(canvas)) {
      if (!painting.size) queueMicrotask(() => (painting = new Set()));
      painting.add(canvas);
      canvas.texts = [];
    }
    const ink = this.measureText(text);
    const scale = canvas.clientWidth / canvas.width;
    const corner = (x, y) => this.getTransform().transformPoint({ x, y });
    const from = corner(x - ink.actualBoundingBoxLeft, y - ink.actualBoundingBoxAscent);
    const to = corner(x + ink.actualBoundingBoxRight, y + ink.actualBoundingBoxDescent);
    canvas.texts.push({ text, left: from.x * scale, top: from.y * scale, right: to.x * scale, bottom: to.y * scale });
    fillText.call(this, text, x, y);
  };
}

/** A sentence for each fault. */
export function illegibleText() {
  const faults = [];
  const slack = 1;
  const reportOverlaps = (boxes, where) => boxes.forEach((a, index) => {
    for (const b of boxes.slice(0, index)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > slack && down > slack) faults.push(`${where}: “${a.text}” overlaps “${b.text}”`);
    }
  });

  for (const canvas of document.querySelectorAll("canvas")) {
    if (!canvas.checkVisibility() || !canvas.texts) continue;
    const where = canvas.ariaLabel.split(".")[0];
    reportOverlaps(canvas.texts, where);
    for (const { text, left, top, right, bottom } of canvas.texts) {
      if (Math.min(left, top, canvas.clientWidth - right, canvas.clientHeight - bottom) < -slack) faults.push(`${where}: “${text}” leaves the canvas`);
    }
  }

  const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);
  const isForScreenReaders = (element) => getComputedStyle(element).clipPath.startsWith("inset(50%");
  const inSight = [];
  const walker = document.createTreeWalker(document.querySelector(".menu") ?? document.body, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const chain = ancestors(node.parentElement);
    const text = node.data.trim();
    if (!text || !chain[0].checkVisibility({ visibilityProperty: true }) || chain.some(isForScreenReaders) || chain[0].closest("select, textarea")) continue;
    // A phone shows the start of a long note, and the rest on a tap.
    if (chain[0].closest(".narrow .notes:not(:focus)")) continue;
    const range = document.createRange();
    range.selectNode(node);
    for (const line of range.getClientRects()) {
      // A line's box has room above and below its letters.
      const box = { text, left: line.left, right: line.right, top: line.top + line.height / 5, bottom: line.bottom - line.height / 5 };
      for (const element of chain) {
        const { overflowX, overflowY } = getComputedStyle(element);
        const isPage = element === document.documentElement;
        if (overflowX === "visible" && !isPage) continue;
        const edge = element.getBoundingClientRect();
        const isCutAcross = box.left < edge.left - slack || box.right > edge.right + slack;
        const isCutDown = box.top < edge.top - slack || box.bottom > edge.bottom + slack;
        if ((isCutAcross && !element.matches(".scrolls-sideways")) || (isCutDown && overflowY !== "auto")) faults.push(`“${text}” is cut by <${element.localName} class="${element.className}">`);
        Object.assign(box, { left: Math.max(box.left, edge.left), right: Math.min(box.right, edge.right), top: Math.max(box.top, edge.top), bottom: Math.min(box.bottom, edge.bottom) });
        if (box.left >= box.right || box.top >= box.bottom) break;
      }
      // A formula's limits and exponents nestle in each other's boxes, and text scrolls under a sticky bar.
      if (!chain.some((element) => element.localName === "math" || getComputedStyle(element).position === "sticky")) inSight.push(box);
    }
  }
  reportOverlaps(inSight, "page");

  for (const input of document.querySelectorAll("input.number, .editor input")) {
    if (input.scrollWidth > input.clientWidth + slack) faults.push(`“${input.value}” is cut by its box`);
  }
  for (const element of document.querySelectorAll("html, body *")) {
    const scrolls = element === document.documentElement || getComputedStyle(element).overflowX === "auto";
    if (scrolls && element.scrollWidth > element.clientWidth + slack && !element.matches(".scrolls-sideways")) faults.push(`<${element.localName} class="${element.className}"> scrolls sideways`);
  }
  return faults;
}
