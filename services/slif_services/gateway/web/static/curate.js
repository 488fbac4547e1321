// A round of corrections from the keyboard. Each answer is saved as it is given.

import { sendJson } from "./api.js";

function curate(round) {
  const [questions, strip, choices] = [".question", "nav button", ".choices button"].map(selector => [...round.querySelectorAll(selector)]);
  const status = round.querySelector("output"), nextRound = round.querySelector("#next-round");
  let current = 0, saving = Promise.resolve();

  function show(index) {
    current = Math.max(0, Math.min(questions.length - 1, index));
    questions.forEach((question, other) => question.hidden = other !== current);
    strip.forEach((button, other) => button.ariaCurrent = String(other === current));
    choices.forEach(choice => choice.ariaPressed = String(choice.value === questions[current].dataset.label));
  }

  async function save(index, label) {
    try {
      await sendJson("POST", "/v1/corrections", { ...JSON.parse(questions[index].dataset.question), label });
      strip[index].classList.add("answered");
      const saved = round.querySelectorAll(".answered").length;
      status.value = `${saved} of ${questions.length} saved.`;
      if (saved === questions.length) nextRound.classList.add("primary");
      if (index === questions.length - 1) nextRound.focus();
    } catch (error) {
      strip[index].classList.remove("answered");
      status.value = `Tile ${index + 1} was not saved. ${error.message}`;
    }
  }

  function answer(label) {
    const index = current;
    questions[index].dataset.label = label;
    // One after another, so that a change of mind arrives last.
    saving = saving.then(() => save(index, label));
    go(index + 1);
  }

  function go(index) {
    // Otherwise Enter would press the button that was last used, whatever the next tile shows.
    document.activeElement.blur();
    show(index);
  }

  strip.forEach((button, index) => button.addEventListener("click", () => go(index)));
  choices.forEach(choice => choice.addEventListener("click", () => answer(choice.value)));
  nextRound.addEventListener("click", event => {
    event.preventDefault();
    saving.then(() => location.assign(nextRound.href));
  });
  addEventListener("keydown", event => {
    if (event.target.matches("input") || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key], choice = choices[event.key - 1];
    if (step) go(current + step);
    else if (event.repeat) return;
    else if (choice) answer(choice.value);
    else if (event.key === "Enter" && !event.target.matches("a, button")) answer(questions[current].dataset.label);
  });
  show(0);
}

document.querySelectorAll("#round").forEach(curate);
