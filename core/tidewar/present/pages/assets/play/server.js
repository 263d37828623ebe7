// Talks to the server, which holds the game and all its rules.

const address = (path) => `${path}?${new URLSearchParams({ token: new URLSearchParams(location.search).get("token") })}`;
const $ = (selector) => document.querySelector(selector);

const sentence = (text) => text && text[0].toUpperCase() + text.slice(1);

const GONE = "Tidewar has stopped answering.";

/** Resolves to the server's answer. A refusal has its `status` and `error`; 0 is no answer. */
async function send(verb, message = {}) {
  try {
    const response = await fetch(address(`/do/${verb}`), { method: "POST", body: JSON.stringify(message) });
    const unexplained = { error: "Tidewar failed. Its terminal says why." };
    return { status: response.status, ...(await response.json().catch(() => unexplained)) };
  } catch {
    return { status: 0, error: GONE };
  }
}

/** Shows text in a node, which is hidden while it has none. */
function say(node, text) {
  node.textContent = text || "";
  node.hidden = !text;
}

function button(className, clicked, ...children) {
  const node = el("button", className, ...children);
  node.addEventListener("click", clicked);
  return node;
}

for (const link of document.querySelectorAll("[data-page]")) link.href = address(link.dataset.page);
