// The report's script. It draws the frames that the lab stepped, and sorts and filters what the page already holds.

/**
 * A film is described in film.go.
 * @typedef {object} Film
 * @property {[number, number, number]} size
 * @property {boolean} solid
 * @property {boolean} skewed
 * @property {number} levels
 * @property {boolean} coarse
 * @property {string[] | null} colours
 * @property {[number, number, number]} move
 * @property {string[]} frames
 * @property {string[] | null} captions
 */

/** @typedef {{x: number, y: number, z: number, level: number}} Cell */

/**
 * A view is a canvas, and what it shows of its film.
 * @typedef {{canvas: HTMLCanvasElement, film: Film, frame: number, yaw: number, pitch: number, spins: boolean}} View
 */

/**
 * @template {Element} T
 * @param {ParentNode} within
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
function all(within, selector, type) {
  return [...within.querySelectorAll(selector)].flatMap((element) => (element instanceof type ? [element] : []));
}

/** @type {Film[]} */
const films = JSON.parse(document.getElementById("films")?.textContent ?? "null") ?? [];
const darkScheme = matchMedia("(prefers-color-scheme: dark)");

// Drawing

/**
 * Returns a frame's cells, measured from the middle of the film's box and following a ship.
 * @param {Film} film
 * @param {number} frame
 * @returns {Cell[]}
 */
function cellsOf(film, frame) {
  const [width, height] = film.size;
  const lead = frame - (film.frames.length - 1) / 2;
  const [left, top, floor] = film.size.map((side, axis) => (side - 1) / 2 + film.move[axis] * lead);
  const cells = [];
  let index = -1;
  let value = 0;
  let scale = 1;
  for (const character of atob(film.frames[frame])) {
    const byte = character.charCodeAt(0);
    value += (byte & 127) * scale;
    scale *= 128;
    if (byte < 128) {
      index += 1 + Math.floor(value / film.levels);
      const y = (Math.floor(index / width) % height) - top;
      const x = (index % width) - left - (film.skewed ? y / 2 : 0);
      cells.push({ x, y, z: Math.floor(index / width / height) - floor, level: value % film.levels });
      value = 0;
      scale = 1;
    }
  }
  return cells;
}

/**
 * Returns a colour from blue at 0 to orange at 1.
 * @param {number} along
 * @returns {string}
 */
function ramp(along) {
  return `hsl(${205 + 185 * along} 72% ${darkScheme.matches ? 66 : 52}%)`;
}

/**
 * @param {Film} film
 * @param {number} level
 * @returns {string}
 */
function colourOf(film, level) {
  return film.colours?.[level] ?? ramp(film.coarse || level === 0 ? 0 : 0.4 + (0.6 * level) / film.levels);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 */
function drawBoard(pen, { canvas, film, frame }) {
  const [width, height] = film.size;
  const across = width + (film.skewed ? height / 2 : 0);
  const fits = Math.min(canvas.width / (across + 1), canvas.height / (height + 1), 26 * devicePixelRatio);
  const step = fits > 3 ? Math.floor(fits) : fits;
  const side = step > 5 ? step - 1 : Math.max(step, 1);
  if (film.colours) {
    pen.fillStyle = "#303030"; // a rule file's colours are chosen for Golly's dark ground
    pen.fillRect(0, 0, canvas.width, canvas.height);
  }
  const colours = Array.from({ length: film.levels }, (_, level) => colourOf(film, level));
  for (const { x, y, level } of cellsOf(film, frame)) {
    pen.fillStyle = colours[level];
    pen.globalAlpha = film.coarse ? 0.3 + (0.7 * level) / (film.levels - 1) : 1;
    const left = canvas.width / 2 + (x - 0.5) * step;
    pen.fillRect(Math.round(left), Math.round(canvas.height / 2 + (y - 0.5) * step), side, side);
  }
}

/**
 * Returns the view's projection, to right, down and nearer. As in the viewer, z is up and y leads away.
 * @param {View} view
 * @returns {(x: number, y: number, z: number) => [number, number, number]}
 */
function projection({ yaw, pitch }) {
  const [sinYaw, cosYaw, sinPitch, cosPitch] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
  return (x, y, z) => {
    const away = y * cosYaw - x * sinYaw;
    return [x * cosYaw + y * sinYaw, -away * sinPitch - z * cosPitch, z * sinPitch - away * cosPitch];
  };
}

const stamps = document.createElement("canvas");

/**
 * Draws a cube of each colour side by side. Without perspective, every cube in a view looks the same.
 * @param {View} view
 * @param {string[]} colours
 * @param {number} side
 * @returns {number} the room that each takes
 */
function drawStamps(view, colours, side) {
  const room = Math.ceil(side * 1.75) + 2;
  stamps.width = room * colours.length;
  stamps.height = room;
  const pen = /** @type {CanvasRenderingContext2D} */ (stamps.getContext("2d"));
  const project = projection(view);
  const edges = [project(side / 2, 0, 0), project(0, side / 2, 0), project(0, 0, side / 2)];
  edges.forEach((normal, axis) => {
    const [u, v, out] = [edges[(axis + 1) % 3], edges[(axis + 2) % 3], Math.sign(normal[2])];
    const face = new Path2D();
    for (const [a, b] of [[1, 1], [1, -1], [-1, -1], [-1, 1]]) {
      face.lineTo(out * normal[0] + a * u[0] + b * v[0], out * normal[1] + a * u[1] + b * v[1]);
    }
    const shadow = axis === 2 ? 0 : 0.27 + (0.3 * out * normal[0]) / side;
    colours.forEach((colour, i) => {
      pen.setTransform(1, 0, 0, 1, (i + 0.5) * room, room / 2);
      for (const paint of [colour, `rgb(0 0 0 / ${shadow})`]) {
        pen.fillStyle = paint;
        pen.fill(face);
      }
    });
  });
  return room;
}

/**
 * Cubes are coloured by state, or by height if they have only one. They are drawn from the back.
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 */
function drawVolume(pen, view) {
  const { canvas, film } = view;
  const byHeight = film.coarse || film.levels === 1;
  const tones = byHeight ? Math.min(film.size[2], 12) : Math.min(film.levels, 32);
  const colours = Array.from({ length: tones }, (_, i) =>
    byHeight ? ramp((0.75 * i) / Math.max(tones - 1, 1)) : colourOf(film, Math.floor((i * film.levels) / tones)),
  );
  const step = Math.min(canvas.width, canvas.height) / Math.max(Math.hypot(...film.size), 5);
  const room = drawStamps(view, colours, step * 0.9);
  const project = projection(view);
  const placed = cellsOf(film, view.frame).map((cell) => ({ cell, at: project(cell.x, cell.y, cell.z) }));
  for (const { cell, at } of placed.sort((a, b) => a.at[2] - b.at[2])) {
    const along = byHeight ? cell.z / film.size[2] + 0.5 : cell.level / film.levels;
    const tone = Math.min(Math.max(Math.floor(along * tones + 1e-9), 0), tones - 1);
    const side = film.coarse ? room * 0.8 ** (film.levels - 1 - cell.level) : room;
    const [left, top] = [(canvas.width - side) / 2 + at[0] * step, (canvas.height - side) / 2 + at[1] * step];
    pen.drawImage(stamps, tone * room, 0, room, room, left, top, side, side);
  }
}

/** @param {View} view */
function draw(view) {
  const { canvas } = view;
  // Setting the size clears the canvas too.
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d");
  if (pen && canvas.width > 0) {
    (view.film.solid ? drawVolume : drawBoard)(pen, view);
  }
}

// Views

/** @type {Map<Element, View>} */
const views = new Map();

/** @type {Set<View>} */
const inSight = new Set();

const sight = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    const view = /** @type {View} */ (views.get(target));
    if (isIntersecting) {
      inSight.add(view);
      draw(view);
    } else {
      inSight.delete(view);
      view.canvas.width = 0; // a thousand pictures would take a gigabyte
    }
  }
});

/**
 * @param {View} view
 * @param {number} right in radians
 * @param {number} down
 */
function turn(view, right, down) {
  view.spins = false;
  view.yaw -= right;
  view.pitch = Math.min(Math.max(view.pitch + down, -Math.PI / 2), Math.PI / 2);
  draw(view);
}

/** @type {Record<string, [number, number] | undefined>} */
const arrows = { ArrowLeft: [-0.2, 0], ArrowRight: [0.2, 0], ArrowUp: [0, -0.2], ArrowDown: [0, 0.2] };

/** @param {View} view */
function makeTurnable(view) {
  const { canvas } = view;
  let [x, y] = [0, 0];
  canvas.classList.add("solid");
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    [x, y] = [event.clientX, event.clientY];
  });
  canvas.addEventListener("pointermove", (event) => {
    if (canvas.hasPointerCapture(event.pointerId)) {
      turn(view, (event.clientX - x) / 100, (event.clientY - y) / 100);
      [x, y] = [event.clientX, event.clientY];
    }
  });
  canvas.addEventListener("keydown", (event) => {
    const arrow = arrows[event.key];
    if (arrow) {
      event.preventDefault();
      turn(view, ...arrow);
    }
  });
}

/**
 * Makes a button start and stop something that happens so many times a second.
 * @param {HTMLButtonElement} button
 * @param {number} rate
 * @param {() => void} tick
 * @returns {(playing: boolean) => void}
 */
function player(button, rate, tick) {
  let timer = 0;
  /** @param {boolean} playing */
  const set = (playing) => {
    clearInterval(timer);
    timer = playing ? setInterval(tick, 1000 / rate) : 0;
    button.textContent = playing ? "Pause" : "Play";
  };
  button.addEventListener("click", () => set(timer === 0));
  return set;
}

/** @param {HTMLElement} section */
function startPlayback(section) {
  const view = /** @type {View} */ (views.get(all(section, "canvas", HTMLCanvasElement)[0]));
  const [scrubber] = all(section, "input", HTMLInputElement);
  const [caption] = all(section, "output", HTMLOutputElement);
  /** @param {number} frame */
  const show = (frame) => {
    view.frame = scrubber.valueAsNumber = frame;
    scrubber.ariaValueText = caption.value = view.film.captions?.[frame] ?? "";
    draw(view);
  };
  const play = player(all(section, "button", HTMLButtonElement)[0], 15, () => {
    show((view.frame + 1) % view.film.frames.length);
    if (view.frame === view.film.frames.length - 1) {
      play(false);
    }
  });
  scrubber.addEventListener("input", () => {
    play(false);
    show(scrubber.valueAsNumber);
  });
  show(view.film.frames.length - 1);
}

/** @param {HTMLElement} section */
function startGallery(section) {
  let ticks = 0;
  const play = player(all(section, "#pause", HTMLButtonElement)[0], 12, () => {
    ticks++;
    for (const view of inSight) {
      const frame = Math.floor(ticks / 3) % view.film.frames.length;
      if (!view.film.captions && (view.spins || frame !== view.frame)) {
        view.frame = frame;
        view.yaw += view.spins ? 0.025 : 0;
        draw(view);
      }
    }
  });
  play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
}

// Tables and filters

/**
 * Makes a section's filter hide the items that lack any of its words.
 * @param {HTMLElement} section
 * @param {HTMLElement[]} items
 * @returns {(only: HTMLElement[], reason: string) => void} a function that shows just some items
 */
function startFilter(section, items) {
  const [input] = all(section, ".filter", HTMLInputElement);
  const [shown] = all(section, ".shown", HTMLElement);
  const [reset] = all(section, ".reset", HTMLButtonElement);
  /**
   * @param {HTMLElement[]} only
   * @param {string} reason
   */
  const narrow = (only, reason) => {
    const kept = new Set(only);
    items.forEach((item) => (item.hidden = !kept.has(item)));
    shown.textContent = `${only.length.toLocaleString("en")} of ${items.length.toLocaleString("en")} ${reason}`;
    reset.hidden = only.length === items.length;
  };
  /** @param {HTMLElement} item */
  const textOf = (item) => [...item.children].map((part) => part.textContent).join(" ").toLowerCase();
  input.addEventListener("input", () => {
    const words = input.value.toLowerCase().split(/\s+/);
    narrow(items.filter((item) => words.every((word) => textOf(item).includes(word))), "");
  });
  reset.addEventListener("click", () => {
    input.value = "";
    narrow(items, "");
  });
  narrow(items, "");
  return narrow;
}

/** @param {HTMLTableElement} table */
function startSorting(table) {
  const headings = all(table, "th:has(button)", HTMLTableCellElement);
  const collator = new Intl.Collator("en", { numeric: true });
  headings.forEach((heading, column) => {
    const numeric = table.querySelector(`td.number:nth-child(${column + 1})`) !== null;
    heading.classList.toggle("number", numeric);
    heading.addEventListener("click", () => {
      const falling = heading.ariaSort ? heading.ariaSort === "ascending" : numeric;
      headings.forEach((other) => (other.ariaSort = null));
      heading.ariaSort = falling ? "descending" : "ascending";
      const keyed = [...table.tBodies[0].rows].map((row) => ({ row, text: row.cells[column].textContent ?? "" }));
      /** @type {(a: string, b: string) => number} */
      const compare = numeric ? (a, b) => +a.replaceAll(",", "") - +b.replaceAll(",", "") : collator.compare;
      // Empty entries stay at the end either way.
      keyed.sort((a, b) => +!a.text - +!b.text || compare(a.text, b.text) * (falling ? -1 : 1));
      table.tBodies[0].replaceChildren(...keyed.map(({ row }) => row));
    });
  });
}

/**
 * Follows the address: #in-ROW narrows the gallery to a row's objects, and an item that a filter hides comes back.
 * @param {(only: HTMLElement[], reason: string) => void} narrowGallery
 */
function followLink(narrowGallery) {
  const id = location.hash.slice(1);
  const [link] = all(document, `a[data-cards][href="#${CSS.escape(id)}"]`, HTMLAnchorElement);
  const target = document.getElementById(id);
  if (link) {
    const cards = all(document, "article", HTMLElement);
    const places = (link.dataset.cards ?? "").split(" ");
    narrowGallery(places.map((place) => cards[+place]), `in ${link.closest("tr")?.cells[0].textContent}`);
    document.getElementById("gallery")?.scrollIntoView();
    all(document, "#gallery .reset", HTMLButtonElement)[0].focus({ preventScroll: true });
  } else if (target?.hidden) {
    all(target.closest("section") ?? document, ".reset", HTMLButtonElement)[0].click();
    target.scrollIntoView();
  }
}

// Copying

let toastTimer = 0;

/** @param {HTMLElement} button */
async function copy(button) {
  const command = button.title || (button.previousElementSibling?.textContent ?? "");
  const [toast] = all(document, "#toast", HTMLElement);
  try {
    await navigator.clipboard.writeText(command);
    toast.textContent = `Copied: ${command}`;
  } catch {
    toast.textContent = `This browser would not copy it. The command is: ${command}`;
  }
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), 8000);
}

function start() {
  document.body.classList.add("scripted");
  for (const canvas of all(document, "canvas", HTMLCanvasElement)) {
    const film = films[Number(canvas.dataset.film)];
    const view = { canvas, film, frame: 0, yaw: 0.56, pitch: 0.42, spins: film.solid };
    views.set(canvas, view);
    sight.observe(canvas);
    if (film.solid) {
      makeTurnable(view);
    }
  }
  const redraw = () => inSight.forEach(draw);
  addEventListener("resize", redraw);
  darkScheme.addEventListener("change", redraw);
  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.matches(".copy")) {
      copy(target);
    }
  });
  all(document, "#playback", HTMLElement).forEach(startPlayback);
  all(document, "table", HTMLTableElement).forEach(startSorting);
  for (const section of all(document, "#table", HTMLElement)) {
    startFilter(section, all(section, "tbody tr", HTMLElement));
  }
  const [gallery] = all(document, "#gallery", HTMLElement);
  const narrowGallery = gallery ? startFilter(gallery, all(gallery, "article", HTMLElement)) : () => {};
  if (gallery) {
    startGallery(gallery);
  }
  addEventListener("hashchange", () => followLink(narrowGallery));
  followLink(narrowGallery);
}

start();
