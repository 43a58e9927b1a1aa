
// Headings stick just below the navigation, whose height depends on how its links wrap.
const nav = document.querySelector("nav");
new ResizeObserver(() => document.documentElement.style.setProperty("--nav", `${nav.offsetHeight}px`)).observe(nav);

const menu = nav.querySelector("details");
menu.addEventListener("click", (event) => {
  if (event.target.closest("a")) menu.open = false;
});

/**
 * Makes a change that moves the page, and scrolls so that what was at a height of the window stays there.
 * @param {Element} anchor an element at that height, or the first below it
 * @param {number} height
 * @param {() => void} change
 */
function keepInPlace(anchor, height, change) {
  const before = anchor.getBoundingClientRect();
  const share = Math.max(0, (height - before.top) / before.height);
  change();
  const after = anchor.getBoundingClientRect();
  scrollBy(0, after.top + share * after.height - Math.max(height, before.top));
}

// The box alone switches the style, so it is put back for as long as it takes to see where the reader was.
const largeText = document.getElementById("present");
largeText.addEventListener("change", () => {
  const flip = () => (largeText.checked = !largeText.checked);
  flip();
  const top = nav.offsetHeight;
  const parts = [...document.querySelectorAll("main :is(h1, h2, h3, p, tr, .chart, .picture, .step, .stepper)")];
  const anchor = parts.find((part) => part.checkVisibility() && part.getBoundingClientRect().bottom > top);
  if (anchor && scrollY > 0) keepInPlace(anchor, top, flip);
  else flip();
});

// A figure with an open table takes the whole width, which moves it.
for (const summary of document.querySelectorAll("figure summary")) {
  summary.addEventListener("click", (event) => {
    event.preventDefault();
    const details = summary.parentElement;
    keepInPlace(summary, 0, () => (details.open = !details.open));
    details.scrollIntoView({ block: "nearest" });
  });
}
