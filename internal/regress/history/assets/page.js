// Draws each chart when it comes into view, and each table when it is opened, so that the size of
// the history does not matter. Text from the repository only ever goes in as text nodes.
"use strict";

/**
 * @typedef {{commit: number, since: number, label: string, tone: string}} Mark
 * @typedef {{name: string, unit: string, relative: boolean, points: number[], last: number, marks: Mark[]}} Chart
 * @typedef {{commit: number, level: number, low: number, high: number}} Point
 */

/** @type {{commits: [hash: string, subject: string, day: string][], charts: Chart[]}} */
const data = JSON.parse(document.getElementById("data").textContent);
const cards = [...document.querySelectorAll(".chart")];
const frame = { width: 480, height: 180, left: 56, right: 472, top: 10, bottom: 158 };

/**
 * @param {string} tag an HTML tag, or an SVG one after "svg:"
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 * @returns {Element}
 */
function make(tag, attributes, ...children) {
  const element = tag.startsWith("svg:")
    ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {Chart} chart @returns {Point[]} */
function pointsOf(chart) {
  const points = [];
  for (let i = 0; i < chart.points.length; i += 4) {
    const [commit, level, low, high] = chart.points.slice(i, i + 4);
    points.push({ commit, level, low, high });
  }
  return points;
}

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

/** @param {Chart} chart @param {number} value @param {Intl.NumberFormat} format @returns {string} */
function figure(chart, value, format = whole) {
  return chart.relative ? `${value > 0 ? "+" : ""}${format.format(value + 0)}%` : format.format(value);
}

/** @param {Chart} chart @param {Point} point @returns {string} */
function interval(chart, point) {
  return point.low === point.high ? "" : `${figure(chart, point.low)} to ${figure(chart, point.high)}`;
}

/** @param {number} index @returns {string} */
function describeCommit(index) {
  return `${data.commits[index][0]} ${data.commits[index][1]}`;
}

/**
 * Returns round values that cover the points. A time gets at least ±5%, so that noise looks small.
 * @param {Chart} chart @param {Point[]} points @returns {number[]}
 */
function ticksFor(chart, points) {
  const low = points.reduce((least, p) => Math.min(least, p.low), chart.relative ? -5 : 0);
  const high = points.reduce((most, p) => Math.max(most, p.high), chart.relative ? 5 : low + 1e-9);
  const rough = (high - low) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** @param {Chart} chart @param {Element} readout @returns {Element} */
function plot(chart, readout) {
  const points = pointsOf(chart);
  const ticks = ticksFor(chart, points);
  const count = data.commits.length;
  // Each commit has a slot of equal width, and a level holds to the end of its last one.
  const x = (commit) => frame.left + ((frame.right - frame.left) * commit) / count;
  const y = (value) => frame.bottom - ((frame.bottom - frame.top) * (value - ticks[0])) / (ticks.at(-1) - ticks[0]);
  const corners = (key) => points.flatMap((p, i) =>
    [p.commit, points[i + 1]?.commit ?? chart.last + 1].map((commit) => `${x(commit).toFixed(1)},${y(p[key]).toFixed(1)}`));
  const at = (commit) => points.findLast((p) => p.commit <= commit) ?? points[0];
  const upright = (commit) => ({ x1: x(commit), x2: x(commit), y1: frame.top, y2: frame.bottom });

  const svg = make("svg:svg", { viewBox: `0 0 ${frame.width} ${frame.height}`, role: "img", "aria-label": `${chart.name}, ${chart.unit}` });
  for (const tick of ticks) {
    svg.append(make("svg:line", { class: "grid", x1: frame.left, x2: frame.right, y1: y(tick), y2: y(tick) }),
      make("svg:text", { x: frame.left - 6, y: y(tick) + 4, "text-anchor": "end" }, figure(chart, tick, compact)));
  }
  svg.append(make("svg:text", { x: frame.left, y: frame.height - 4 }, data.commits[0][2]),
    make("svg:text", { x: frame.right, y: frame.height - 4, "text-anchor": "end" }, data.commits.at(-1)[2]),
    make("svg:polygon", { class: "band", points: [...corners("high"), ...corners("low").reverse()].join(" ") }),
    make("svg:polyline", { class: "level", points: corners("level").join(" ") }));
  for (const mark of chart.marks) {
    const look = `mark ${mark.tone}`;
    const title = make("svg:title", {}, `${mark.label}: ${describeCommit(mark.commit)}`);
    if (mark.commit - mark.since > 1) {
      svg.append(make("svg:rect", { class: look, x: x(mark.since + 1), width: x(mark.commit) - x(mark.since), y: frame.top, height: frame.bottom - frame.top }));
    }
    svg.append(mark.tone === "seam"
      ? make("svg:line", { class: look, ...upright(mark.commit) }, title)
      : make("svg:circle", { class: look, cx: x(mark.commit), cy: y(at(mark.commit).level), r: 4.5 }, title));
  }

  const cursor = make("svg:line", { class: "cursor", visibility: "hidden" });
  svg.append(cursor);
  svg.addEventListener("pointermove", (event) => {
    const across = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse()).x;
    const slot = Math.floor(((across - frame.left) / (frame.right - frame.left)) * count);
    const commit = Math.min(Math.max(slot, points[0].commit), chart.last);
    for (const [name, value] of Object.entries({ ...upright(commit + 0.5), visibility: "visible" })) cursor.setAttribute(name, value);
    const bounds = interval(chart, at(commit));
    readout.textContent = `${figure(chart, at(commit).level)}${bounds && ` (${bounds})`} at ${describeCommit(commit)}`;
  });
  svg.addEventListener("pointerleave", () => {
    cursor.setAttribute("visibility", "hidden");
    readout.textContent = "";
  });
  return svg;
}

/** @param {string[]} titles @param {string[]} classes of the columns @param {string[][]} rows @returns {Element} */
function table(titles, classes, rows) {
  const body = make("tbody", {});
  for (const row of rows) {
    body.append(make("tr", {}, ...row.map((text, i) => make(i ? "td" : "th", i ? { class: classes[i] } : { scope: "row", class: classes[i] }, text))));
  }
  return make("table", {}, make("thead", {}, make("tr", {}, ...titles.map((title, i) => make("th", { class: classes[i] }, title)))), body);
}

/** @param {Chart} chart @returns {Element} */
function numbers(chart) {
  const details = make("details", {}, make("summary", {}, "Numbers"));
  details.addEventListener("toggle", () => {
    const rows = pointsOf(chart).reverse().map((p) => {
      const [hash, subject, day] = data.commits[p.commit];
      return [hash, figure(chart, p.level), interval(chart, p), day, subject];
    });
    details.append(make("div", { class: "numbers" }, table(
      ["Commit", chart.relative ? "Change" : chart.unit, "95% interval", "Day", "Subject"],
      ["", "figure", "figure", "figure", "subject"], rows)));
  }, { once: true });
  return details;
}

/** @param {Element} card */
function draw(card) {
  const chart = data.charts[cards.indexOf(card)];
  const readout = make("div", { class: "readout" });
  card.querySelector(".plot").append(plot(chart, readout));
  const marks = chart.marks.toReversed().map((mark) => make("li", {},
    make("strong", { class: `mark ${mark.tone}` }, mark.label),
    mark.commit - mark.since > 1 ? ` over ${mark.commit - mark.since} commits, up to ` : " at ",
    make("code", {}, data.commits[mark.commit][0]), ` ${data.commits[mark.commit][1]}`));
  card.append(readout, make("ul", { class: "marks" }, ...marks), numbers(chart));
}

const undrawn = new Set(cards);
/** @param {Element} card */
function drawOnce(card) {
  if (undrawn.delete(card)) draw(card);
}
const nearView = new IntersectionObserver((entries) => {
  for (const entry of entries) if (entry.isIntersecting) drawOnce(entry.target);
}, { rootMargin: "600px" });
cards.forEach((card) => nearView.observe(card));
window.addEventListener("beforeprint", () => cards.filter((card) => !card.hidden).forEach(drawOnce));

const controls = Object.fromEntries(["filter", "marked", "as-table", "count", "overview"].map((id) => [id, document.getElementById(id)]));
const searchable = data.charts.map((chart) =>
  [chart.name, chart.unit, ...chart.marks.map((mark) => `${mark.label} ${describeCommit(mark.commit)}`)].join(" ").toLowerCase());

function applyFilter() {
  const words = controls.filter.value.toLowerCase().split(/\s+/);
  const rows = [];
  data.charts.forEach((chart, i) => {
    const changes = chart.marks.filter((mark) => mark.tone !== "seam");
    cards[i].hidden = !words.every((word) => searchable[i].includes(word)) || (controls.marked.checked && changes.length === 0);
    if (cards[i].hidden) return;
    const [, , low, high] = chart.points.slice(-4);
    const latest = changes.at(-1);
    rows.push([chart.name, chart.unit, cards[i].querySelector(".change").textContent, interval(chart, { low, high }),
      latest ? `${latest.label}: ${describeCommit(latest.commit)}` : ""]);
  });
  const asTable = controls["as-table"].checked;
  controls.count.textContent = `${rows.length} of ${cards.length}`;
  controls.overview.hidden = !asTable;
  document.querySelector(".charts").hidden = asTable;
  controls.overview.replaceChildren(...asTable
    ? [table(["Benchmark", "Unit", "Change", "95% interval", "Latest step or creep"], ["", "", "figure", "figure", ""], rows)]
    : []);
}
document.querySelector(".filter").addEventListener("input", applyFilter);
applyFilter();
