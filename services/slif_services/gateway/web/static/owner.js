// For a paper's owner: publishing, deleting, and following uploads.

import { send, sendJson } from "./api.js";

const POLL_MS = 1000;

function offerChanges(box) {
  const url = `/v1/papers/${box.dataset.paper}`;
  box.addEventListener("click", async ({ target: { dataset } }) => {
    try {
      if ("public" in dataset) {
        await sendJson("PATCH", url, { public: dataset.public === "true" });
        location.reload();
      } else if ("delete" in dataset && confirm("Delete this paper and its images?")) {
        await send(url, { method: "DELETE" });
        location.assign("/jobs");
      }
    } catch (error) {
      box.querySelector("output").value = error.message;
    }
  });
}

async function follow(jobs) {
  while (jobs.querySelector("progress")) {
    await new Promise(resolve => setTimeout(resolve, POLL_MS));
    const text = await fetch(location).then(reply => reply.text(), () => "");
    const fresh = new DOMParser().parseFromString(text, "text/html").querySelector("#jobs");
    if (fresh) jobs.replaceChildren(...fresh.children);
  }
}

document.querySelectorAll("[data-paper]").forEach(offerChanges);
document.querySelectorAll("#jobs").forEach(follow);
