// Inviting a friend, and being invited.

import { call, callGame, keyFor } from "./api.js";
import { copy, fill, html, svg, toast } from "./dom.js";
import { keepSeat, keepSettings, seat, settings } from "./memory.js";

/**
 * The link to send, with its QR code. Only the browser that made it knows it.
 * @param {HTMLElement} card
 * @param {string} id
 * @param {import("./api.js").Server} server
 */
export async function showInvitation(card, id, server) {
  const invite = seat(id)?.invite;
  if (invite) return fill(card, ...(await invitation(id, invite, server)));
  async function renew() {
    /** @type {{invite: string}} */
    const { invite } = await callGame(id, "/invite", {});
    keepSeat(id, { key: keyFor(id) ?? "", invite });
    await showInvitation(card, id, server);
  }
  const button = html("button", { type: "button", onclick: () => renew().catch(toast) }, "Make a new link");
  fill(card, html("p", {}, "Your friend has not come yet. A new link would replace the one that you sent."), button);
}

/**
 * @param {string} id
 * @param {string} invite
 * @param {import("./api.js").Server} server
 */
async function invitation(id, invite, server) {
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const link = new URL(`#/join/${id}/${invite}`, (isLocal && server.shared_link) || location.href).href;
  /** @type {{rows: string[]}} */
  const { rows } = await call("qr", { text: link });
  const squares = rows.flatMap((row, y) => [...row].map((square, x) => (square === "#" ? `M${x} ${y}h1v1h-1z` : "")));
  const side = rows.length + 8;
  /** @type {HTMLInputElement} */
  const field = html("input", {
    readonly: true,
    value: link,
    "aria-label": "The invitation's link",
    onfocus: () => field.select(),
  });
  const copyLink = async () => toast((await copy(link)) ? "The link is copied" : "Select the link, and copy it");
  return [
    html("h2", {}, "Invite your friend"),
    html("p", {}, "They scan this code, or open the link. The first to come takes the seat."),
    svg(
      "svg",
      { class: "qr", viewBox: `-4 -4 ${side} ${side}`, role: "img", "aria-label": "The link as a QR code" },
      svg("path", { d: squares.join("") }),
    ),
    html(
      "div",
      { class: "row" },
      field,
      html("button", { type: "button", class: "primary", onclick: copyLink }, "Copy"),
    ),
    isLocal &&
      !server.shared_link &&
      html(
        "p",
        { class: "quiet" },
        "This link works only on this computer. For other devices, start the server with --share.",
      ),
  ];
}

/**
 * Nothing happens before the button is pressed, so that a chat's preview cannot take the seat.
 * @param {HTMLElement} main
 * @param {string} id
 * @param {string} invite
 */
export function showJoin(main, id, invite) {
  if (seat(id)) return location.replace(`#/game/${id}`);
  const name = html("input", { maxlength: 20, autocomplete: "given-name", value: settings().name });
  const button = html("button", { class: "primary large" }, "Join the game");
  // With a key of its own, it can ask again if the reply is lost.
  const key = crypto.getRandomValues(new BigUint64Array(3)).join("-");
  async function join(/** @type {SubmitEvent} */ event) {
    event.preventDefault();
    button.disabled = true;
    try {
      keepSeat(id, await call(`games/${id}/join`, { invite, key, name: name.value }));
      keepSettings({ name: name.value });
      location.replace(`#/game/${id}`);
    } catch (error) {
      toast(error);
      button.disabled = false;
    }
  }
  const form = html(
    "form",
    { class: "card stack", onsubmit: join },
    html("label", {}, "Your name (optional)", name),
    button,
  );
  fill(main, html("div", { class: "narrow" }, html("h1", {}, "You are invited to play"), form));
}
