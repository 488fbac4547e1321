// Posts a file and shows its figures as they are analysed. It is stored only by the second button.

import { send } from "./api.js";
import { enliven } from "./viewer.js";

const form = document.querySelector("#upload");
const [store, status, shown] = ["#store", "#status", "#analysed"].map(id => document.querySelector(id));
const progress = form.querySelector("progress");
let running;

function say(text, failed = false) {
  status.value = text;
  status.classList.toggle("failed", failed);
}

async function* events(reply) {
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    yield* lines.map(line => JSON.parse(line));
  }
}

async function analyse(signal) {
  let total, done = 0;
  for await (const event of events(await send("/analyze", { method: "POST", body: new FormData(form), signal }))) {
    if (event.error) throw new Error(event.error);
    total ??= event.total;
    if (event.html) {
      shown.insertAdjacentHTML("beforeend", event.html);
      enliven(shown.lastElementChild);
      Object.assign(progress, { max: total, value: ++done });
    }
    say(`Analysing figure ${Math.min(done + 1, total)} of ${total}…`);
  }
  say(`Analysed ${total === 1 ? "1 figure" : `${total} figures`}. Nothing was stored.`);
}

form.addEventListener("submit", async event => {
  event.preventDefault();
  running?.abort();
  const { signal } = running = new AbortController();
  shown.replaceChildren();
  progress.removeAttribute("value");
  [progress.hidden, store.hidden] = [false, true];
  say(`Reading ${form.elements.file.files[0].name}…`);
  try {
    await analyse(signal);
    store.hidden = false;
  } catch (error) {
    if (signal.aborted) return;
    say(error.message, true);
  }
  progress.hidden = true;
});

store.addEventListener("click", async () => {
  try {
    await send("/v1/papers", { method: "POST", body: new FormData(form) });
    location.assign("/jobs");
  } catch (error) {
    say(error.message, true);
  }
});

form.elements.file.addEventListener("change", () => form.requestSubmit());
// On a slow line, a file can be chosen before this script has arrived.
if (form.elements.file.files.length) form.requestSubmit();
addEventListener("dragover", event => {
  event.preventDefault();
  form.classList.add("dragging");
});
addEventListener("dragleave", () => form.classList.remove("dragging"));
addEventListener("drop", event => {
  form.classList.remove("dragging");
  const { files } = event.dataTransfer;
  if (!files.length) return;
  event.preventDefault();
  if (files.length > 1) return say("Drop one file at a time. An article with its images can come as one .zip.", true);
  form.elements.file.files = files;
  form.requestSubmit();
});
