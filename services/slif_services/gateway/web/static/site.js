// What every page has: suggestions, the way back to the results, and marks for "find similar".

const SUGGEST_DELAY_MS = 80;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function offerSuggestions(form) {
  const input = form.elements.q;
  const list = form.querySelector("[role=listbox]");
  let suggestions = [], active = -1, timer, asking;

  function show(found) {
    suggestions = found;
    list.replaceChildren(...found.map((suggestion, index) => {
      const count = element("span", { className: "quiet" }, suggestion.count?.toLocaleString("en") ?? "field");
      const onclick = () => choose(suggestion);
      return element("li", { id: `suggestion-${index}`, role: "option", onclick }, suggestion.text, count);
    }));
    list.hidden = !found.length;
    input.ariaExpanded = String(found.length > 0);
    activate(-1);
  }

  function activate(index) {
    active = index;
    [...list.children].forEach((option, other) => option.ariaSelected = String(other === index));
    if (index < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[index].id);
  }

  function close() {
    clearTimeout(timer);
    asking?.abort();
    show([]);
  }

  function choose(suggestion) {
    input.value = suggestion.q;
    close();
    if (suggestion.count === null) ask();
    else form.requestSubmit();
  }

  async function ask() {
    asking?.abort();
    asking = new AbortController();
    try {
      const reply = await fetch(`/v1/suggest?${new URLSearchParams({ q: input.value, limit: 8 })}`, asking);
      show(reply.ok ? (await reply.json()).suggestions : []);
    } catch {
      // Overtaken by the next letter, or offline: the search itself will say so.
    }
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    activate(-1);
    if (input.value.trim()) timer = setTimeout(ask, SUGGEST_DELAY_MS);
    else close();
  });
  input.addEventListener("blur", close);
  list.addEventListener("mousedown", event => event.preventDefault());
  input.addEventListener("keydown", event => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const places = suggestions.length + 1;
    if (step && suggestions.length) activate((active + 1 + step + places) % places - 1);
    else if (event.key === "Enter" && active >= 0) choose(suggestions[active]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });
  addEventListener("keydown", event => {
    if (event.key !== "/" || event.target.matches("input[type=text], input[type=password], textarea")) return;
    event.preventDefault();
    input.focus();
    input.setSelectionRange(input.value.length, input.value.length);
  });
}

function rememberResults() {
  if (document.querySelector("main.results")) sessionStorage.results = location.pathname + location.search;
  const back = document.querySelector("a.back");
  if (!back || !sessionStorage.results) return;
  Object.assign(back, { href: sessionStorage.results, hidden: false });
  back.addEventListener("click", event => {
    if (document.referrer !== back.href || history.length < 2) return;
    event.preventDefault();
    history.back();  // Keeps the place in the list, and the marks.
  });
}

function countMarks(form) {
  const marked = name => document.querySelectorAll(`.marks [name=${name}]:checked`).length;
  const update = () => form.querySelector("output").value = `${marked("like")} interesting, ${marked("unlike")} not`;
  addEventListener("pageshow", update);
  addEventListener("change", ({ target }) => {
    for (const box of target.closest(".marks")?.querySelectorAll("input") ?? []) box.checked &&= box === target;
    update();
  });
}

function foldFiltersOnPhones(filters) {
  const narrow = matchMedia("(max-width: 900px)");
  narrow.onchange = () => filters.open = !narrow.matches;
  narrow.onchange();
}

addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});
document.querySelectorAll("form.search").forEach(offerSuggestions);
document.querySelectorAll("#feedback").forEach(countMarks);
document.querySelectorAll(".facets").forEach(foldFiltersOnPhones);
rememberResults();
