// Puts frames on the page, and lights up the point that the reader points at.
// A frame is made by drawing/frames.py; nothing here knows what the marks mean.

const SVG = "http://www.w3.org/2000/svg";
const REACH = { mouse: 12, pen: 14, touch: 24 }; // how near, in pixels, counts as on a point

function create(tag, parent) {
  const inSvg = tag === "svg" || parent.namespaceURI === SVG;
  return inSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function append(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

// Writing only what differs is what makes a frame cheap.
function write(element, name, value) {
  const shown = (element.shown ??= {});
  if (shown[name] === value) return;
  shown[name] = value;
  if (name === "#text") element.textContent = value;
  else element.setAttribute(name, value);
}

// Entry i of a list, of a palette, or of one value that stands for all.
function nth(values, i) {
  if (typeof values !== "object") return values;
  return values.palette ? values.palette[values.places[i]] : values[i];
}

function patchEach(parent, { tag, n, attrs, text }) {
  const elements = (parent.elements ??= []);
  while (elements.length > n) elements.pop().remove();
  while (elements.length < n) elements.push(parent.appendChild(create(tag, parent)));
  for (const [name, values] of Object.entries(text ? { ...attrs, "#text": text } : attrs)) {
    for (let i = 0; i < n; i++) write(elements[i], name, nth(values, i));
  }
}

function patch(parent, nodes) {
  const before = parent.keyed ?? new Map();
  const keys = nodes.map((node, i) => `${node.tag} ${node.key ?? i} ${Object.keys(node.attrs)}`);
  for (const [key, element] of before) if (!keys.includes(key)) element.remove();
  parent.keyed = new Map();
  nodes.forEach((node, i) => {
    const element = before.get(keys[i]) ?? create(node.tag, parent);
    parent.keyed.set(keys[i], element);
    if (parent.children[i] !== element) parent.insertBefore(element, parent.children[i] ?? null);
    if (element.node === node) return; // frames share the parts that hold still
    element.node = node;
    for (const name in node.attrs) write(element, name, node.attrs[name]);
    if (node.each) patchEach(element, node.each);
    else if (node.children) patch(element, node.children);
    else if (node.text !== undefined) write(element, "#text", node.text);
  });
}

// A "spot" names one point: {panel, drags, key}. It stays valid from frame to frame.
class Painter {
  constructor(parent, description, hint) {
    this.root = append(parent, "div", "svm-canvas");
    this.picture = append(this.root, "div", "svm-picture");
    append(this.root, "p", "svm-hint").textContent = hint;
    this.halo = append(this.root, "div", "svm-halo");
    this.tip = append(this.root, "div", "svm-tip");
    this.tip.setAttribute("aria-live", "polite");
    this.halo.hidden = true;
    this.description = description;
    this.spot = null; // the lit point
    this.held = null; // a spot with the x and y that the hand has given it, ahead of any frame
    this.lit = [];
    for (const type of ["pointermove", "pointerdown"]) {
      this.picture.addEventListener(type, (event) => {
        if (!this.dragging) this.light(this.spotAt(event));
      });
    }
    this.picture.addEventListener("pointerleave", (event) => {
      if (!this.dragging && event.pointerType !== "touch") this.light(null);
    });
  }

  paint(frame) {
    const first = !this.frame;
    this.frame = frame;
    patch(this.picture, frame.nodes);
    if (first) {
      this.panels[0].setAttribute("role", "img");
      this.panels[0].setAttribute("aria-label", this.description);
    }
    if (this.held) this.hold(this.held);
    else if (this.spot) this.light(this.spot);
  }

  get panels() {
    return this.picture.firstChild.children;
  }

  // The pointer's place in the pixels of a panel's plotting area.
  place(event, panel) {
    const svg = this.panels[panel];
    const { x, y, width, height } = svg.lastChild.shown;
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    return { x: at.x - x, y: at.y - y, width, height };
  }

  panelAt(event) {
    return [...this.panels].indexOf(event.target.closest(".svm-panel"));
  }

  find(spot) {
    const target = spot && this.frame.targets.find((t) => t.panel === spot.panel && t.drags === spot.drags);
    const i = target ? target.keys.indexOf(spot.key) : -1;
    if (i < 0) return null;
    const held = this.held?.drags === spot.drags && this.held.key === spot.key;
    const { x, y } = held ? this.held : { x: target.x[i], y: target.y[i] };
    return { ...spot, x, y, i, id: target.ids?.[i], nudge: target.nudge, level: target.level };
  }

  // The nearest point within reach, or the point to which a bar or a row belongs.
  spotAt(event) {
    const panel = this.panelAt(event);
    const id = event.target.closest(":is(.svm-bars, .svm-listing) [data-id]")?.dataset.id;
    let best = null;
    let reach = REACH[event.pointerType] ?? REACH.mouse;
    for (const { panel: own, drags, keys, ids, x, y } of this.frame.targets) {
      if (id !== undefined && ids?.includes(+id)) return { panel: own, drags, key: keys[ids.indexOf(+id)] };
      if (own !== panel) continue;
      const at = this.place(event, panel);
      keys.forEach((key, i) => {
        const distance = Math.hypot(x[i] - at.x, y[i] - at.y);
        if (distance <= reach) [best, reach] = [{ panel, drags, key }, distance];
      });
    }
    return best;
  }

  // Keeps a point, and any ring round it, under the hand while Python catches up.
  hold(held) {
    this.held = held;
    const found = this.find(held);
    if (!found) return this.light(null);
    const panel = this.panels[held.panel];
    const own = panel.querySelector(`[data-drags="${held.drags}"]`).children[found.i];
    for (const element of [own, ...panel.querySelectorAll(`[data-id="${found.id}"]`)]) {
      write(element, "transform", `translate(${held.x},${held.y})`);
      for (let up = element; up !== this.picture; up = up.parentNode) up.node = null; // no longer as painted
    }
    this.light(held);
  }

  light(spot) {
    const found = this.find(spot);
    if (!found && !this.spot) return;
    this.spot = found && { panel: spot.panel, drags: spot.drags, key: spot.key };
    for (const element of this.lit) element.removeAttribute("data-lit");
    this.lit = found ? this.picture.querySelectorAll(`[data-id="${found.id}"]`) : [];
    for (const element of this.lit) element.setAttribute("data-lit", "");
    const lines = Object.entries(this.frame.tips).filter(([, texts]) => found && found.id in texts);
    write(this.tip, "#text", lines.map(([name, texts]) => `${name}: ${texts[found.id]}`).join(" · "));
    this.halo.hidden = !found;
    this.picture.style.cursor = found?.drags ? "pointer" : "";
    // Measuring the page now would lay it out at every frame and every move, not once a refresh.
    this.pinning ??= requestAnimationFrame(() => this.arrange());
  }

  arrange() {
    this.pinning = null;
    const found = this.find(this.spot);
    if (found) this.pin(found);
    const tip = this.tip.getBoundingClientRect();
    for (const title of this.picture.querySelectorAll(".svm-title")) {
      const { left, top } = title.getBoundingClientRect();
      write(title, "visibility", found && left < tip.right && top < tip.bottom ? "hidden" : "visible");
    }
  }

  pin({ panel, x, y }) {
    const svg = this.panels[panel];
    const box = svg.lastChild.shown;
    const root = this.root.getBoundingClientRect();
    const at = new DOMPoint(x + box.x, y + box.y).matrixTransform(svg.getScreenCTM());
    this.tip.style.setProperty("--below-panel", `${svg.getBoundingClientRect().bottom - root.top}px`);
    this.halo.style.translate = `${at.x - root.left}px ${at.y - root.top}px`;
    const row = this.picture.querySelector(".svm-listing:not(:hover) [data-lit]");
    const list = row?.closest(".svm-listing");
    const top = row && row.offsetTop - list.scrollTop;
    if (row && (top < 20 || top > list.clientHeight - 20)) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  }
}
