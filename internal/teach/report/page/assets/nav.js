
// Headings stick just below the navigation, whose height depends on how its links wrap.
const nav = document.querySelector("nav");
new ResizeObserver(() => document.documentElement.style.setProperty("--nav", `${nav.offsetHeight}px`)).observe(nav);

const menu = nav.querySelector("details");
menu.addEventListener("click", (event) => {
  if (event.target.closest("a")) menu.open = false;
});
