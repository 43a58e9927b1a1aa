// The view, the enlarged box and the search are kept in the address. The controls and the graph
// are both drawn from it, so they agree after Back, Forward or a reload.
"use strict";

/** @type {HTMLElement[]} */
const views = [...document.querySelectorAll(".flame")];
const form = document.querySelector("form");
const controls = form.elements;
const detail = document.getElementById("detail");

/** @type {HTMLElement[]} the boxes of the view that is shown */
let boxes = [];
/** @type {HTMLElement | undefined} the box that the details return to, and that Tab reaches */
let selected;

/** @type {(box: HTMLElement, name: string) => number} */
const figure = (box, name) => Number(box.style.getPropertyValue("--" + name));

/**
 * Reports whether two boxes share a stretch of the width.
 * @type {(a: HTMLElement, b: HTMLElement) => boolean}
 */
function overlap(a, b) {
  const rounding = 0.001;
  const right = (box) => figure(box, "left") + figure(box, "width");
  return Math.min(right(a), right(b)) - Math.max(figure(a, "left"), figure(b, "left")) > rounding;
}

/** @param {HTMLElement | undefined} box */
function describe(box) {
  detail.hidden = !box;
  if (!box) return;
  for (const field of detail.querySelectorAll("dd")) field.textContent = box.dataset[field.id] || "–";
  if (box.classList.contains("edited")) document.getElementById("function").append(" (edited)");
}

/** @param {HTMLElement | undefined} box */
function select(box) {
  selected = box;
  for (const other of boxes) {
    other.tabIndex = other === box ? 0 : -1;
    other.ariaCurrent = other === box ? "true" : null;
  }
  describe(box);
}

/**
 * Returns a name without what differs between the ways of printing it, such as (*T) for T.
 * @type {(name: string) => string}
 */
const plainName = (name) => name.toLowerCase().replaceAll("%2e", ".").replace(/\[.*\]|[(*)]/g, "").trim();

/**
 * Returns the boxes with that name, or else those whose name or file contains it, the most changed first.
 * @type {(text: string) => HTMLElement[]}
 */
function search(text) {
  const wanted = plainName(text);
  if (!wanted) return [];
  const named = boxes.filter((box) => [box.dataset.function, box.textContent].map(plainName).includes(wanted));
  const hotPlace = (box) => box.dataset.hot.split(": ")[0];
  const partly = (box) => [box.dataset.function, box.dataset.place, hotPlace(box)].some((name) => plainName(name).includes(wanted));
  return (named.length > 0 ? named : boxes.filter(partly)).sort((a, b) => figure(b, "strength") - figure(a, "strength"));
}

/** Makes the page show what the address says. */
function draw() {
  const state = new URLSearchParams(location.hash.slice(1));
  const view = views[Number(state.get("view"))] ?? views[0];
  for (const other of views) other.hidden = other !== view;
  if (controls.view) controls.view.value = views.indexOf(view);
  boxes = [...view.querySelectorAll("button")];

  const enlarged = boxes.find((box) => box.dataset.id === state.get("zoom"));
  view.style.setProperty("--from", enlarged ? figure(enlarged, "left") : 0);
  view.style.setProperty("--span", enlarged ? figure(enlarged, "width") : 100);
  controls.out.disabled = !enlarged;

  const text = state.get("find") ?? "";
  if (controls.find.value !== text) controls.find.value = text;
  const matches = search(text);
  for (const box of boxes) {
    box.hidden = Boolean(enlarged) && !overlap(box, enlarged);
    box.classList.toggle("unmatched", text.trim() !== "" && !matches.includes(box));
  }
  const count = ["No box matches", "1 box matches"][matches.length] ?? `${matches.length} boxes match`;
  controls.matches.value = text.trim() && count;

  const kept = boxes.find((box) => box.dataset.id === selected?.dataset.id);
  select(enlarged ?? matches[0] ?? kept ?? search(document.querySelector("main").dataset.focus)[0] ?? boxes[0]);
}

/**
 * Changes the address, and draws it. An empty value is the default.
 * @param {Record<string, string>} changes
 * @param {"pushState" | "replaceState"} method whether Back undoes it
 */
function go(changes, method = "pushState") {
  const state = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries(changes)) {
    if (value) state.set(name, value);
    else state.delete(name);
  }
  if (String(state) !== location.hash.slice(1)) history[method](null, "", `#${state}`);
  draw();
}

/**
 * Returns the box that an arrow key leads to: the caller, the widest callee, or a neighbour in the row.
 * @type {(from: HTMLElement, key: string) => HTMLElement | undefined}
 */
function neighbour(from, key) {
  const row = (down) => boxes.filter((box) => !box.hidden && figure(box, "depth") === figure(from, "depth") + down);
  const widest = (down) => row(down).filter((box) => overlap(box, from)).sort((a, b) => figure(b, "width") - figure(a, "width"))[0];
  const beside = (right) => row(0)[row(0).indexOf(from) + right];
  return { ArrowUp: widest(-1), ArrowDown: widest(1), ArrowLeft: beside(-1), ArrowRight: beside(1) }[key];
}

for (const view of views) {
  view.addEventListener("click", (event) => {
    const { id } = event.target.dataset;
    if (!id) return;
    go({ zoom: event.target === boxes[0] ? "" : id });
    select(event.target);
  });
  view.addEventListener("pointerover", (event) => {
    if (event.pointerType === "mouse") describe(event.target.dataset.id ? event.target : selected);
  });
  view.addEventListener("pointerleave", () => describe(selected));
  view.addEventListener("keydown", (event) => {
    if (!event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
    event.preventDefault();
    select(neighbour(event.target, event.key) ?? event.target);
    selected.focus();
  });
}

form.addEventListener("input", (event) => {
  if (event.target === controls.find) go({ find: controls.find.value, zoom: "" }, "replaceState");
  else go({ view: controls.view.value });
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  selected?.focus();
});
controls.out.addEventListener("click", () => go({ zoom: "" }));
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") go({ zoom: "", find: "" });
});
window.addEventListener("popstate", draw);
window.addEventListener("pageshow", draw);
draw();
