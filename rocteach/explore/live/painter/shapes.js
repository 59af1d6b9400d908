// Paints a frame of recorder.py on a canvas.
// It knows paths, blocks, markers, text and images, and nothing of what they mean.

const FAMILY = "rocteach-figure";
const LINE_HEIGHT = 1.3;
// From this many, markers are stamped at whole pixels, which is several times as fast as outlining each.
const CROWD = 10;
const MOST_STAMPS = 200;
// The codes of a matplotlib path.
const [MOVE, LINE, CURVE3, CURVE4, CLOSE] = [1, 2, 3, 4, 79];
const VERTICES_USED = { [CURVE3]: 2, [CURVE4]: 3 };

export function loadFonts(fonts) {
  const known = [...document.fonts].filter((face) => face.family === FAMILY);
  if (known.length) return Promise.all(known.map((face) => face.loaded));
  const faces = Object.entries(fonts).map(([weight, file]) => new FontFace(FAMILY, file, { weight }));
  for (const face of faces) document.fonts.add(face);
  return Promise.all(faces.map((face) => face.load()));
}

function outline(shape, read) {
  const v = read(Float32Array, shape.vertices);
  const codes = read(Uint8Array, shape.codes);
  const path = new Path2D();
  for (let i = 0; i < codes.length; i += VERTICES_USED[codes[i]] ?? 1) {
    const at = 2 * i;
    if (codes[i] === MOVE) path.moveTo(v[at], v[at + 1]);
    else if (codes[i] === LINE) path.lineTo(v[at], v[at + 1]);
    else if (codes[i] === CURVE3) path.quadraticCurveTo(...v.subarray(at, at + 4));
    else if (codes[i] === CURVE4) path.bezierCurveTo(...v.subarray(at, at + 6));
    else if (codes[i] === CLOSE) path.closePath();
  }
  return path;
}

function rectangle({ corners: [x0, y0, x1, y1] }) {
  return [x0, y0, x1 - x0, y1 - y0];
}

function setStyle(pen, shape) {
  if (shape.fill) pen.fillStyle = shape.fill;
  if (!shape.stroke) return;
  Object.assign(pen, { strokeStyle: shape.stroke, lineWidth: shape.width, lineJoin: "round" });
  pen.setLineDash(shape.dashes ?? []);
}

function paintPath(pen, shape, path) {
  if (shape.fill) pen.fill(path);
  if (shape.stroke) pen.stroke(path);
}

const stamps = new Map();

// A marker painted once at the pen's scale, with its middle `reach` pixels from each side.
function stampOf(pen, shape, read) {
  const { a, d } = pen.getTransform();
  const vertices = read(Float32Array, shape.vertices);
  const key = [a, d, shape.fill, shape.stroke, shape.width, shape.dashes, vertices].join();
  if (!stamps.has(key)) {
    if (stamps.size > MOST_STAMPS) stamps.clear();
    const reach = Math.ceil(a * (Math.max(...vertices.map(Math.abs)) + (shape.width ?? 0) / 2)) + 1;
    const canvas = new OffscreenCanvas(2 * reach, 2 * reach);
    const own = canvas.getContext("2d");
    own.setTransform(a, 0, 0, d, reach, reach);
    setStyle(own, shape);
    paintPath(own, shape, outline(shape, read));
    stamps.set(key, { reach, image: canvas.transferToImageBitmap() });
  }
  return stamps.get(key);
}

const painters = {
  path(pen, shape, { read }) {
    paintPath(pen, shape, outline(shape, read));
  },

  block(pen, shape) {
    pen.fillRect(...rectangle(shape));
  },

  markers(pen, shape, { read }) {
    const places = read(Float32Array, shape.places);
    const { a, d, e, f } = pen.getTransform();
    const stamp = places.length >= 2 * CROWD && stampOf(pen, shape, read);
    const marker = stamp || outline(shape, read);
    pen.resetTransform();
    for (let i = 0; i < places.length; i += 2) {
      const [x, y] = [e + a * places[i], f + d * places[i + 1]];
      if (!Number.isFinite(x + y)) continue;
      if (stamp) pen.drawImage(stamp.image, Math.round(x) - stamp.reach, Math.round(y) - stamp.reach);
      else {
        pen.setTransform(a, 0, 0, d, x, y);
        paintPath(pen, shape, marker);
      }
    }
  },

  text(pen, given, { width, height, left: edge = 0, span = width }) {
    const shape = { weight: "normal", angle: 0, align: "center", ...given };
    const lines = shape.text.split("\n");
    const step = LINE_HEIGHT * shape.size;
    pen.font = `${shape.weight} ${shape.size}px ${FAMILY}, sans-serif`;
    pen.textAlign = shape.align;
    const tall = lines.length * step;
    const top = { top: 0, bottom: -tall, baseline: shape.size * 0.33 - tall }[shape.anchor] ?? -tall / 2;
    let [x, y] = shape.at;
    let box;
    if (shape.box) {
      const pad = 0.3 * shape.size;
      const wide = Math.max(...lines.map((line) => pen.measureText(line).width));
      const left = -wide * { left: 0, center: 0.5, right: 1 }[shape.align];
      box = [left - pad, top - pad / 2, wide + 2 * pad, tall + pad];
      x = Math.min(Math.max(x, edge - box[0]), edge + span - box[0] - box[2]);
      y = Math.max(Math.min(y, height + box[1]), box[1] + box[3]);
    }
    pen.translate(x, y);
    pen.scale(1, -1);
    pen.rotate((-shape.angle * Math.PI) / 180);
    if (box) {
      pen.fillStyle = shape.box;
      pen.fillRect(...box);
      pen.fillStyle = shape.fill;
    }
    for (const [row, line] of lines.entries()) pen.fillText(line, 0, top + (row + 1) * step - shape.size * 0.33);
  },

  image(pen, shape, { read }) {
    const pixels = new ImageData(read(Uint8ClampedArray, shape.pixels), shape.columns);
    const source = new OffscreenCanvas(pixels.width, pixels.height);
    source.getContext("2d").putImageData(pixels, 0, 0);
    const [x0, y0, x1, y1] = shape.corners;
    pen.transform(x1 - x0, 0, 0, y1 - y0, x0, y0);
    pen.imageSmoothingEnabled = shape.smooth;
    pen.globalAlpha = shape.alpha;
    pen.drawImage(source, 0, 0, 1, 1);
  },

  overlay(pen, _, { overlay, overlay_at, height }) {
    if (!overlay) return;
    pen.transform(1, 0, 0, -1, 0, height);
    pen.imageSmoothingQuality = pen.getTransform().a < 0.7 ? "medium" : "low";
    pen.drawImage(overlay, ...overlay_at);
  },
};

const parsed = new WeakMap();

function shapesOf(frame) {
  if (!parsed.has(frame)) parsed.set(frame, JSON.parse(frame.shapes));
  return parsed.get(frame);
}

function arrayReader(frame) {
  const { buffer, byteOffset, byteLength } = frame.buffer;
  const aligned = buffer.slice(byteOffset, byteOffset + byteLength);
  return (Type, [offset, length]) => new Type(aligned, offset, length);
}

// Where a finger at x, y holds a handle: the middle of the nearest marker, or x, y on a line or a block.
export function handleNear(frame, { x, y }, reach) {
  const read = arrayReader(frame);
  const handles = shapesOf(frame).filter((shape) => shape.handle);
  let nearest = null;
  for (const places of handles.filter((shape) => shape.places).map((shape) => read(Float32Array, shape.places))) {
    for (let i = 0; i < places.length; i += 2) {
      const distance = Math.hypot(places[i] - x, places[i + 1] - y);
      if (distance < (nearest?.distance ?? reach)) nearest = { x: places[i], y: places[i + 1], distance };
    }
  }
  const pen = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { lineWidth: 2 * reach, lineCap: "round" });
  const isTouched = (shape) => {
    const path = shape.kind === "path" ? outline(shape, read) : new Path2D();
    if (shape.kind === "block") path.rect(...rectangle(shape));
    return pen.isPointInStroke(path, x, y) || (shape.fill && pen.isPointInPath(path, x, y));
  };
  return nearest ?? (handles.some(isTouched) ? { x, y } : null);
}

// At whole pixels, since a soft edge slows all that is painted inside it.
function clipTo(pen, [x, y, wide, tall]) {
  const matrix = pen.getTransform();
  const [x0, x1] = [x, x + wide].map((edge) => Math.round(matrix.e + matrix.a * edge));
  const [y0, y1] = [y, y + tall].map((edge) => Math.round(matrix.f + matrix.d * edge));
  pen.resetTransform();
  pen.beginPath();
  pen.rect(x0, y0, x1 - x0, y1 - y0);
  pen.clip();
  pen.setTransform(matrix);
}

// False for a shape that belongs to another panel than the one on this canvas.
function isInView({ clip, at, box, size }, { width, left = 0, span = width }) {
  if (span === width) return true;
  if (clip) return clip[0] < left + span && clip[0] + clip[2] > left;
  return !at || (at[0] >= left && at[0] <= left + span + (box ? size : 0));
}

function paintShapes(pen, frame, scene) {
  const context = { ...scene, read: arrayReader(frame) };
  for (const shape of shapesOf(frame).filter((each) => isInView(each, scene))) {
    pen.save();
    if (shape.clip) clipTo(pen, shape.clip);
    setStyle(pen, shape);
    painters[shape.kind](pen, shape, context);
    pen.restore();
  }
}

// A canvas may show a part of the figure: `span` pixels from `left`. A `tip` is a frame painted on top.
export function paintFrame(canvas, frame, scene, tip) {
  const pen = canvas.getContext("2d");
  const scale = canvas.width / (scene.span ?? scene.width);
  pen.resetTransform();
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(scale, 0, 0, -canvas.height / scene.height, -scale * (scene.left ?? 0), canvas.height);
  paintShapes(pen, frame, scene);
  if (tip) paintShapes(pen, tip, { ...scene, overlay: null });
}

// Puts the painted words in an element, for a screen reader.
export function announce(element, ...frames) {
  const shapes = frames.filter(Boolean).flatMap(shapesOf);
  element.textContent = shapes.flatMap((shape) => shape.text ?? []).join(" | ");
  element.dispatchEvent(new Event("painted", { bubbles: true }));
}
