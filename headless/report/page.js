// Shows the results in the element "data". A game's text is only ever given to textContent.
"use strict";

const MOST_ROWS = 300;

function element(tag, text) {
  const made = document.createElement(tag);
  made.textContent = text ?? "";
  return made;
}

function copyOf(template) {
  return document.getElementById(template).content.firstElementChild.cloneNode(true);
}

function reveal(part, text) {
  part.hidden = false;
  if (text !== undefined) part.textContent = text;
  return part;
}

// A film's lists hold a frame and a value in turn.
function pairs(list) {
  return list.flatMap((frame, at) => (at % 2 ? [] : [[frame, list[at + 1]]]));
}

// The last pair at or before a frame.
function pairAt(changes, frame) {
  return changes.findLast((pair) => pair[0] <= frame);
}

// A lane for each key or button, with a mark while it is held; and one for each other kind of event.
function lanesOf(film) {
  const lanes = new Map();
  for (const [frame, text] of [...pairs(film.input), ...pairs(film.events)]) {
    const [word, ...rest] = text.split(" ");
    const name = word === "press" || word === "release" ? rest.join(" ") : word;
    if (!lanes.has(name)) lanes.set(name, []);
    const marks = lanes.get(name);
    if (word !== "release") marks.push({ from: frame, to: word === "press" ? film.last : frame, text });
    else if (marks.length) marks.at(-1).to = frame;
  }
  return [...lanes]
    .map(([name, marks]) => [name, marks.filter((mark) => mark.to >= film.first)])
    .filter(([, marks]) => marks.length);
}

// Numbers are plotted as they are, and any other values as levels in the order that they appear.
function plot(box, film, changes) {
  const texts = [...new Set(changes.map((pair) => pair[1]).filter((text) => text !== null))];
  const numeric = texts.every((text) => Number.isFinite(Number(text)));
  if (numeric) texts.sort((a, b) => a - b);
  else if (texts.includes("false")) texts.sort();
  const level = (text) => (numeric ? Number(text) : texts.indexOf(text));
  const low = level(texts[0]), range = level(texts.at(-1)) - low;
  let line = "";
  changes.forEach(([frame, text], at) => {
    const x = (1000 * (frame - film.first)) / (film.last - film.first || 1);
    const y = range ? 94 - (88 * (level(text) - low)) / range : 50;
    const drawing = at > 0 && changes[at - 1][1] !== null;
    if (drawing) line += `H${x}`;
    if (text !== null) line += drawing ? `V${y}` : `M${x} ${y}`;
    if (text !== null && at === changes.length - 1) line += "H1000";
  });
  box.querySelector("path").setAttribute("d", line);
  box.querySelector(".high").textContent = texts.at(-1) ?? "";
  box.querySelector(".low").textContent = range ? texts[0] : "";
}

function filmOf(failure) {
  const film = failure.film, section = copyOf("film");
  const part = (selector) => section.querySelector(selector);
  const slider = part("[type=range]"), filter = part("[type=search]"), play = part(".play");
  const pictures = pairs(film.pictures);
  const values = new Map(Object.entries(film.values).map(([path, list]) => [path, pairs(list)]));
  const share = (frame) => `${(100 * Math.max(frame - film.first, 0)) / (film.last - film.first || 1)}%`;
  let rows = [], chosen, timer;

  function show(frame) {
    slider.value = frame;
    frame = slider.valueAsNumber;
    section.style.setProperty("--now", share(frame));
    const picture = pairAt(pictures, frame) ?? pictures[0];
    if (picture) part(".screen img").src = picture[1];
    const notes = [`Frame ${frame}`, `${(frame / film.rate).toFixed(2)} s`];
    if (frame === film.last) notes.push(frame > film.finished ? "the game did not finish it" : "the failure");
    if (picture && picture[0] !== frame) notes.push(`picture of frame ${picture[0]}`);
    for (const [at, text] of [...pairs(film.input), ...pairs(film.events)]) if (at === frame) notes.push(text);
    part(".screen figcaption").textContent = notes.join(" · ");
    for (const { row, path } of rows) {
      const [since, text] = pairAt(values.get(path), frame) ?? [];
      row.hidden = (text ?? null) === null;
      row.lastChild.textContent = text;
      row.classList.toggle("changed", since === frame && frame > film.first);
    }
  }

  function choose(path) {
    chosen = path;
    part(".plotted").textContent = path ?? "";
    part("svg").setAttribute("aria-label", `Plot of ${path}`);
    plot(part(".plot"), film, values.get(path) ?? []);
    for (const entry of rows) entry.row.setAttribute("aria-pressed", entry.path === path);
  }

  function list() {
    const paths = [...values.keys()].filter((path) => path.includes(filter.value));
    const isGone = (path) => values.get(path).at(-1)[1] === null;
    paths.sort((a, b) => isGone(a) - isGone(b));
    rows = paths.slice(0, MOST_ROWS).map((path) => {
      const row = element("button");
      row.append(element("span", path), element("span"));
      row.onclick = () => choose(path);
      return { row, path };
    });
    part(".list").replaceChildren(...rows.map((entry) => entry.row));
    part(".more").textContent =
      (paths.length > MOST_ROWS ? `${paths.length - MOST_ROWS} more; use the filter. ` : "") +
      (film.abridged ? "Some fields did not fit in the report." : "");
    choose(chosen);
    show(slider.value);
  }

  function setPlaying(playing) {
    clearInterval(timer);
    play.textContent = playing ? "Pause" : "Play";
    if (!playing) return;
    const from = slider.valueAsNumber < film.last ? slider.valueAsNumber : film.first;
    const start = performance.now();
    timer = setInterval(() => {
      show(from + Math.floor(((performance.now() - start) * film.rate) / 1000));
      if (slider.valueAsNumber === film.last) setPlaying(false);
    }, 16);
  }

  function go(frame) {
    setPlaying(false);
    show(frame);
  }

  for (const [name, marks] of lanesOf(film)) {
    const track = element("div");
    track.className = "track";
    for (const { from, to, text } of marks) {
      const mark = track.appendChild(element("i"));
      mark.title = `frame ${from}: ${text}`;
      mark.style.left = share(from);
      mark.style.right = `calc(100% - ${share(to)})`;
    }
    part(".lanes").append(element("span", name), track);
  }
  for (const track of section.querySelectorAll(".track")) {
    track.onpointerdown = track.onpointermove = (event) => {
      const box = track.getBoundingClientRect();
      if (event.buttons) go(film.first + Math.round(((event.clientX - box.left) / box.width) * (film.last - film.first)));
    };
  }
  Object.assign(slider, { min: film.first, max: film.last, value: film.last });
  slider.oninput = () => go(slider.value);
  filter.oninput = list;
  play.onclick = () => setPlaying(play.textContent === "Play");
  section.step = (frames) => go(slider.valueAsNumber + frames);
  // The failure's field or, if it names a whole object, the one of its fields that changes most.
  const own = [...values.keys()].filter((path) => `${path}.`.startsWith(`${failure.path}.`));
  own.sort((a, b) => values.get(b).length - values.get(a).length);
  chosen = own[0] ?? [...values.keys()].find((path) => values.get(path).length > 1);
  list();
  return section;
}

// What differs is magenta, over the actual picture made dim.
async function compare(box, sources) {
  const images = [...box.querySelectorAll("img")], canvas = box.querySelector("canvas");
  await Promise.all(images.map((image, at) => new Promise((onload) => Object.assign(image, { onload, src: sources[at] }))));
  const width = (canvas.width = Math.max(...images.map((image) => image.naturalWidth)));
  const height = (canvas.height = Math.max(...images.map((image) => image.naturalHeight)));
  const context = canvas.getContext("2d", { willReadFrequently: true });
  const [expected, actual] = images.map((image) => {
    context.clearRect(0, 0, width, height);
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, width, height);
  });
  let count = 0;
  for (let at = 0; at < actual.data.length; at += 4) {
    const pixel = actual.data.subarray(at, at + 4);
    const differs = pixel.some((value, channel) => value !== expected.data[at + channel]);
    const grey = (pixel[0] + pixel[1] + pixel[2]) / 8;
    pixel.set(differs ? [255, 0, 255, 255] : [grey, grey, grey, 255]);
    count += differs;
  }
  context.putImageData(actual, 0, 0);
  canvas.nextElementSibling.textContent = `Difference: ${count} of ${width * height} pixels`;
}

function fill(details, { failure, printed }) {
  const part = (selector) => details.querySelector(selector);
  if (printed || !failure) reveal(part("pre"), printed || "It printed nothing.");
  if (!failure) return;
  reveal(part(".message"));
  part(".place").textContent = failure.place;
  part(".message strong").textContent = failure.summary || failure.kind;
  if (failure.path) {
    const cells = reveal(part(".difference")).querySelectorAll("td");
    [failure.path, ...failure.values].forEach((text, at) => (cells[at].textContent = text));
  }
  if (failure.note) reveal(part(".note"), failure.note);
  if (!failure.film) return;
  const actual = failure.bare ? failure.film.canvas : failure.film.pictures.at(-1);
  if (failure.expected && actual) compare(reveal(part(".comparison")), [failure.expected, actual]);
  part("pre").before(filmOf(failure));
}

function resultOf(result, open) {
  const details = copyOf("result"), verdict = details.querySelector(".verdict");
  verdict.textContent = result.failure ? "FAIL" : "PASS";
  verdict.classList.add(result.failure ? "bad" : "good");
  details.querySelector(".name").textContent = result.name;
  details.querySelector(".cost").textContent = `${result.frames} frames · ${result.milliseconds} ms`;
  details.open = open;
  if (open) fill(details, result);
  else details.addEventListener("toggle", () => fill(details, result), { once: true });
  return details;
}

const { game, results } = JSON.parse(document.getElementById("data").textContent);
const failed = results.filter((result) => result.failure), passed = results.filter((result) => !result.failure);
const totals = document.getElementById("totals");
totals.textContent = `${passed.length} passed, ${failed.length} failed`;
totals.className = failed.length ? "bad" : "good";
document.querySelector("h1").textContent = game;
document.title = `${game}: ${totals.textContent}`;
for (const result of [...failed, ...passed]) document.querySelector("main").append(resultOf(result, result === failed[0]));

document.onkeydown = (event) => {
  const frames = { ",": -1, ".": 1 }[event.key];
  const details = event.target.closest?.(".result[open]") ?? document.querySelector(".result[open]");
  if (frames && event.target.type !== "search") details?.querySelector(".film")?.step(frames);
};
