import { SOCKET_PROTOCOL } from "../../protocol/constants.js";

/** Inline, so that the page needs no file of ours to be served, on any host. The server draws each card. */
export const SCRIPT = `
const main = document.querySelector("main");
const { server, ticket } = main.dataset;
const [waiting, ended] = main.querySelectorAll("#waiting, #ended");
const cards = new Map();
const socket = new WebSocket(server.replace(/^http/, "ws") + "/socket", ["${SOCKET_PROTOCOL}", ticket]);

// A page that opens this one under the pointer, or a card that comes or moves, must not catch a click meant for something else.
let arming;
function arm() {
  const disable = (disabled) => main.querySelectorAll("[value=yes]").forEach((button) => (button.disabled = disabled));
  disable(true);
  clearTimeout(arming);
  if (!document.hidden && socket.readyState === WebSocket.OPEN) arming = setTimeout(disable, 700, false);
}
addEventListener("focus", arm);
document.addEventListener("visibilitychange", arm);

const { title } = document;
function recount() {
  const count = waiting.childElementCount;
  document.title = count ? "(" + count + ") " + title : title;
  arm();
}

function end(call, text, cause) {
  const card = cards.get(call);
  if (!card) return;
  const output = Object.assign(document.createElement("output"), { textContent: text });
  if (cause) output.append(Object.assign(document.createElement("small"), { textContent: cause, dir: "auto" }));
  card.querySelector("footer").replaceChildren(output);
  if (card.parentNode !== waiting) return;
  ended.prepend(card);
  recount();
}

socket.onmessage = ({ data }) => {
  const { call, card, expiresInMs, ending, cause } = JSON.parse(data);
  if (!card) return end(call, ending, cause);
  if (cards.has(call)) return;
  waiting.insertAdjacentHTML("beforeend", card);
  const article = waiting.lastElementChild;
  cards.set(call, article);
  // The next card moves up, and so may get the second half of a double click.
  article.onclick = ({ target, detail }) => {
    if (target.matches("button") && detail < 2) socket.send(JSON.stringify({ call, approved: target.value === "yes" }));
  };
  // The node that holds the call may die without a word.
  setTimeout(() => article.parentNode === waiting && end(call, ending), expiresInMs + 1000);
  recount();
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
