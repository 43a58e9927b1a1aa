// The readout of a line chart. Text only ever goes in as text nodes.
"use strict";

/**
 * Where a picture's plot lies in its own coordinates, and the values at the ends of its X axis.
 * @typedef {{left: number, right: number, top: number, bottom: number, min: number, max: number, log: boolean}} Frame
 */

/**
 * @typedef {object} Readout
 * @property {number[]} stops the places on the X axis that can be read, in ascending order
 * @property {(stop: number) => (Node | string)[]} describe what to show for a stop, given by index
 * @property {number} start the stop that is shown first
 * @property {number[]} [marked] stops that attract the pointer, and that Page Up and Page Down go to
 */

/**
 * Returns a new element.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElement}
 */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Adds a readout under a chart, so that nothing which is pointed at moves when it changes.
 * @param {HTMLElement} chart
 * @param {Readout} readout
 */
function addReadout(chart, { stops, describe, start, marked = [] }) {
  const plot = chart.querySelector(".chart-plot");
  const pictures = [...plot.querySelectorAll("svg")];
  const cursor = element("div", { class: "chart-cursor", hidden: "" });
  const output = element("output", { "aria-live": "off" }, ...describe(start));
  let current = start;

  /** @returns {{x: (stop: number) => number, top: number, bottom: number}} positions in the window */
  function layout() {
    const picture = pictures.find((svg) => svg.getBoundingClientRect().width > 0) ?? pictures[0];
    /** @type {Frame} */
    const frame = JSON.parse(picture.dataset.frame);
    const { a: zoom, e: left, f: top } = picture.getScreenCTM();
    const scale = frame.log ? Math.log : Number;
    const share = (stop) => (scale(stops[stop]) - scale(frame.min)) / (scale(frame.max) - scale(frame.min));
    return {
      x: (stop) => left + zoom * (frame.left + share(stop) * (frame.right - frame.left)),
      top: top + zoom * frame.top,
      bottom: top + zoom * frame.bottom,
    };
  }

  /** @param {number} stop */
  function show(stop) {
    current = Math.min(Math.max(stop, 0), stops.length - 1);
    output.setAttribute("aria-live", "polite");
    output.replaceChildren(...describe(current));
    const { x, top, bottom } = layout();
    const box = plot.getBoundingClientRect();
    Object.assign(cursor.style, { left: `${x(current) - box.left}px`, top: `${top - box.top}px`, height: `${bottom - top}px` });
    cursor.hidden = false;
  }

  /** @param {PointerEvent} event */
  function point(event) {
    const { x } = layout();
    const distance = (stop) => Math.abs(x(stop) - event.clientX);
    const nearest = (among) => among.reduce((best, stop) => (distance(stop) < distance(best) ? stop : best));
    const withinReach = marked.filter((stop) => distance(stop) <= (event.pointerType === "mouse" ? 6 : 12));
    show(nearest(withinReach.length > 0 ? withinReach : [...stops.keys()]));
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const stop = {
      ArrowLeft: current - 1,
      ArrowRight: current + 1,
      Home: 0,
      End: stops.length - 1,
      PageUp: marked.findLast((stop) => stop < current),
      PageDown: marked.find((stop) => stop > current),
    }[event.key];
    if (stop === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(stop);
  }

  /** @type {(text: string, label: string, by: number) => HTMLElement} a button for a finger, which is wider than a stop */
  function stepButton(text, label, by) {
    const button = element("button", { type: "button", tabindex: "-1", "aria-label": label }, text);
    button.addEventListener("click", () => show(current + by));
    return button;
  }

  plot.tabIndex = 0;
  plot.setAttribute("role", "application");
  plot.setAttribute("aria-label", `${pictures[0].getAttribute("aria-label")}. The arrow keys read it.`);
  plot.append(cursor);
  plot.addEventListener("pointerdown", point);
  plot.addEventListener("pointermove", point);
  plot.addEventListener("focus", () => show(current));
  plot.addEventListener("keydown", press);
  new ResizeObserver(() => cursor.hidden || show(current)).observe(plot);
  const buttons = element("span", { class: "chart-buttons" }, stepButton("‹", "Previous", -1), stepButton("›", "Next", 1));
  chart.append(element("div", { class: "chart-readout" }, buttons, output));
}

for (const chart of document.querySelectorAll(".chart[data-readout]")) {
  /** @type {{series: [name: string, colour: string][], stops: {x: number, heading: string, values: string[]}[]}} */
  const { series, stops } = JSON.parse(chart.dataset.readout);
  if (stops.length === 0) continue;
  const filled = stops.map((stop) => stop.values.filter(Boolean).length);
  addReadout(chart, {
    stops: stops.map((stop) => stop.x),
    start: filled.lastIndexOf(Math.max(...filled)),
    describe: (stop) => [
      element("strong", {}, stops[stop].heading),
      element("ul", {}, ...series.map(([name, colour], i) =>
        element("li", {}, element("span", { style: `color: ${colour}` }, name), ` ${stops[stop].values[i] || "–"}`))),
    ],
  });
}
