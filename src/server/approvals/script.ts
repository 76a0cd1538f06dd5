import { SOCKET_PROTOCOL } from "../../protocol/constants.js";

/** Inline, so that the page needs no file of ours to be served, on any host. The server draws each card. */
export const SCRIPT = `
const main = document.querySelector("main");
const { server, ticket } = main.dataset;
const cards = new Map();
const socket = new WebSocket(server.replace(/^http/, "ws") + "/socket", ["${SOCKET_PROTOCOL}", ticket]);

// A page that opens this one under the pointer, or a new card, must not catch a click meant for something else.
let arming;
function arm() {
  const disable = (disabled) => main.querySelectorAll("[value=yes]").forEach((button) => (button.disabled = disabled));
  disable(true);
  clearTimeout(arming);
  if (!document.hidden && socket.readyState === WebSocket.OPEN) arming = setTimeout(disable, 700, false);
}
addEventListener("focus", arm);
document.addEventListener("visibilitychange", arm);

function end(call, text) {
  const footer = cards.get(call)?.querySelector("footer:has(button)");
  footer?.replaceChildren(Object.assign(document.createElement("output"), { textContent: text }));
}

socket.onmessage = ({ data }) => {
  const { call, card, expiresInMs, ending } = JSON.parse(data);
  if (!card) return end(call, ending);
  if (cards.has(call)) return;
  main.insertAdjacentHTML("beforeend", card);
  cards.set(call, main.lastElementChild);
  main.lastElementChild.onclick = ({ target }) => {
    if (target.matches("button")) socket.send(JSON.stringify({ call, approved: target.value === "yes" }));
  };
  // The node that holds the call may die without a word.
  setTimeout(end, expiresInMs + 1000, call, ending);
  arm();
};

// Only a new visit gives a new ticket. A proxy's own error page cannot be read from here, and so counts as down.
function reloadWhenUp(delay) {
  const again = () => reloadWhenUp(Math.min(delay * 2, 15000));
  const look = () => fetch(server + "/approvals/ready", { signal: AbortSignal.timeout(15000) });
  setTimeout(() => look().then(({ status }) => (status === 204 ? location.reload() : again()), again), delay);
}
let opened = false;
socket.onopen = () => (opened = true);
socket.onclose = () => {
  main.querySelector("[role=alert]").hidden = false;
  main.querySelectorAll("button").forEach((button) => (button.disabled = true));
  clearTimeout(arming);
  reloadWhenUp(opened ? 1000 : 15000);
};
`;
