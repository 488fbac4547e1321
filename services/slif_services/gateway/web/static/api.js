// Throws the server's own words when it refuses.
export async function send(url, options) {
  const reply = await fetch(url, options);
  if (reply.ok) return reply;
  const { detail } = await reply.json().catch(() => ({ detail: `the server answered ${reply.status}` }));
  throw new Error(detail[0].toUpperCase() + detail.slice(1) + ".");
}

export function sendJson(method, url, body) {
  return send(url, { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}
