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

// Marks last from one page of the same results to the next.
function keepMarks(form) {
  const results = new URLSearchParams(location.search);
  results.delete("cursor");
  const key = `marks ${results}`;
  const boxes = [...document.querySelectorAll(".marks input")], elsewhere = form.querySelector(".other-pages");
  const marks = new Map(JSON.parse(sessionStorage[key] ?? "[]"));

  function update() {
    sessionStorage[key] = JSON.stringify([...marks]);
    for (const box of boxes) box.checked = marks.get(box.value) === box.name;
    const unseen = [...marks].filter(([id]) => !boxes.some(box => box.value === id));
    elsewhere.replaceChildren(...unseen.map(([value, name]) => element("input", { type: "hidden", name, value })));
    const liked = [...marks.values()].filter(name => name === "like").length;
    form.querySelector("output").value = `${liked} interesting, ${marks.size - liked} not`;
  }

  for (const box of boxes) {
    if (box.checked) marks.set(box.value, box.name);
    box.addEventListener("change", () => {
      if (box.checked) marks.set(box.value, box.name);
      else marks.delete(box.value);
      update();
    });
  }
  form.addEventListener("reset", event => {
    event.preventDefault();
    marks.clear();
    update();
  });
  addEventListener("pageshow", update);
  update();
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
document.querySelectorAll("#feedback").forEach(keepMarks);
document.querySelectorAll(".facets").forEach(foldFiltersOnPhones);
rememberResults();
