"use strict";
/** @type {HTMLElement[]} */
const views = [...document.querySelectorAll(".flame")];
const detail = document.getElementById("detail");

/** @param {HTMLElement} box @param {string} name @returns {number} */
const figure = (box, name) => Number(box.style.getPropertyValue("--" + name));

/** @param {HTMLElement} view @param {HTMLElement} chosen */
function enlarge(view, chosen) {
  const from = figure(chosen, "left"), span = figure(chosen, "width"), rounding = 0.001;
  view.style.setProperty("--from", from);
  view.style.setProperty("--span", span);
  for (const box of view.querySelectorAll("button")) {
    const left = figure(box, "left");
    box.hidden = left + figure(box, "width") < from + rounding || left > from + span - rounding;
  }
}

for (const view of views) {
  for (const box of view.querySelectorAll("button")) {
    box.addEventListener("click", () => enlarge(view, box));
    for (const event of ["pointerenter", "focus"]) {
      box.addEventListener(event, () => { detail.textContent = box.title; });
    }
  }
}

const form = document.querySelector("form");
form.addEventListener("submit", event => event.preventDefault());
form.addEventListener("input", () => {
  const shown = Number(form.elements.view?.value ?? 0);
  views.forEach((view, i) => { view.hidden = i !== shown; });
  const wanted = form.querySelector("[type=search]").value.toLowerCase();
  for (const box of document.querySelectorAll(".flame button")) {
    box.classList.toggle("unmatched", !box.textContent.toLowerCase().includes(wanted));
  }
});
detail.textContent = views[0].querySelector("button")?.title ?? "";
