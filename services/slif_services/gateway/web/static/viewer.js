// Ties a figure's panels to their parts of the caption, and zooms the image.

const ZOOM_STEP = 1.5;
const MAX_ZOOM = 12;
const DRAG_PIXELS = 4;

const panelsIn = list => list ? list.split(" ") : [];

function tiePanels(viewer) {
  const caption = viewer.querySelector(".caption");
  const all = selector => viewer.querySelectorAll(selector);
  const opened = () => viewer.querySelector(".panel-list details[open]")?.dataset;

  function light(panels, tile) {
    for (const part of all("[data-panel]")) part.classList.toggle("lit", panels.includes(part.dataset.panel));
    for (const part of all("[data-tile]")) {
      part.classList.toggle("pointed", part.dataset.tile === tile && part.closest(".lit") !== null);
    }
    const isLit = list => all(".panel-list details").length > 1 && panelsIn(list).some(panel => panels.includes(panel));
    for (const stretch of all("[data-own]")) {
      stretch.classList.toggle("lit", isLit(stretch.dataset.own));
      stretch.classList.toggle("shared", isLit(stretch.dataset.shared));
    }
  }

  function revealScope() {
    const first = caption?.querySelector(".lit");
    if (first) caption.scrollTo({ top: first.offsetTop - caption.clientHeight / 4, behavior: "smooth" });
  }

  const lightOpened = () => light(opened() ? [opened().panel] : []);

  function point({ target }) {
    const panel = target.closest("[data-panel]")?.dataset.panel;
    const named = panelsIn(target.closest("[data-own]")?.dataset.own);
    if (panel) {
      light([panel], target.closest("[data-tile]")?.dataset.tile);
      revealScope();
    } else if (named.length) light(named);
    else lightOpened();
  }

  viewer.addEventListener("pointerover", point);
  viewer.addEventListener("focusin", point);
  viewer.addEventListener("pointerleave", lightOpened);
  viewer.addEventListener("click", ({ target }) => {
    const panel = target.closest("svg [data-panel]")?.dataset.panel;
    if (panel) viewer.querySelector(`details[data-panel="${panel}"]`).open = true;
  });
  viewer.addEventListener("toggle", () => {
    lightOpened();
    if (!("stored" in viewer.dataset)) return;
    history.replaceState(null, "", location.pathname + (opened() ? `?panel=${opened().id}` : "") + location.hash);
  }, true);
  lightOpened();
  revealScope();
}

function allowZoom(stage) {
  const canvas = stage.querySelector(".canvas"), sheet = stage.querySelector(".sheet");
  const { width, height } = sheet.querySelector("svg").viewBox.baseVal;
  let zoom = 1;
  sheet.style.setProperty("--aspect", width / height);

  function zoomTo(wanted, pointer) {
    const frame = canvas.getBoundingClientRect(), before = sheet.getBoundingClientRect();
    const x = pointer?.clientX ?? frame.left + frame.width / 2, y = pointer?.clientY ?? frame.top + frame.height / 2;
    zoom = Math.min(MAX_ZOOM, Math.max(1, wanted));
    sheet.style.setProperty("--zoom", zoom);
    canvas.classList.toggle("zoomed", zoom > 1);
    const after = sheet.getBoundingClientRect(), growth = after.width / before.width;
    canvas.scrollBy(after.left + (x - before.left) * growth - x, after.top + (y - before.top) * growth - y);
  }

  const actions = { in: () => zoomTo(zoom * ZOOM_STEP), out: () => zoomTo(zoom / ZOOM_STEP), fit: () => zoomTo(1) };
  stage.addEventListener("click", ({ target }) => actions[target.dataset.zoom]?.());
  canvas.addEventListener("keydown", event => {
    if (!event.ctrlKey && !event.metaKey) actions[{ "+": "in", "=": "in", "-": "out", "0": "fit" }[event.key]]?.();
  });
  canvas.addEventListener("dblclick", event => zoomTo(zoom > 1 ? 1 : ZOOM_STEP ** 2, event));
  canvas.addEventListener("wheel", event => {
    if (!event.ctrlKey) return;  // A trackpad's pinch comes as Ctrl and the wheel.
    event.preventDefault();
    zoomTo(zoom * Math.exp(-event.deltaY / 200), event);
  }, { passive: false });

  let dragged = 0;
  sheet.addEventListener("pointerdown", () => dragged = 0);
  sheet.addEventListener("pointermove", event => {
    if (event.buttons !== 1 || event.pointerType !== "mouse") return;
    canvas.scrollBy(-event.movementX, -event.movementY);
    dragged += Math.hypot(event.movementX, event.movementY);
  });
  sheet.addEventListener("click", event => dragged > DRAG_PIXELS && event.stopPropagation());
}

export function enliven(root) {
  root.querySelectorAll("[data-figure]").forEach(tiePanels);
  root.querySelectorAll(".stage:has(.canvas)").forEach(allowZoom);
}

enliven(document);
