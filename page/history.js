// The owner's saved games and standings.

import { call, callGame } from "./api.js";
import { confirmed, fill, html, toast } from "./dom.js";
import { MARKS, icon } from "./marks.js";

/** @typedef {import("./api.js").Saved} Saved */
/** @typedef {import("./api.js").Standing} Standing */
/** @typedef {import("./api.js").Tally} Tally */

/**
 * @param {string} file
 * @param {boolean} [isForReview]
 */
export async function openSaved(file, isForReview) {
  try {
    /** @type {{id: string}} */
    const { id } = await call("saved/open", { file });
    const { screen } = await callGame(id, "");
    if (isForReview && screen.actions.includes("review")) await callGame(id, "/actions", { action: "review" });
    location.hash = `#/game/${id}`;
  } catch (error) {
    toast(error);
  }
}

/** @returns {Promise<Standing[]>} */
const standings = async () => /** @type {{players: Standing[]}} */ (await call("standings")).players;

/** @param {Tally} player */
const filterFor = ({ name, seat }) => new URLSearchParams({ name, seat }).toString();

/**
 * @param {string} filter
 * @returns {Promise<HTMLElement>}
 */
export async function gamesPage(filter) {
  const list = html("ul", { class: "list saved" });
  const more = html("button", { type: "button", onclick: () => load().catch(toast) }, "Show more");
  const count = html("p", { class: "quiet", role: "status" });

  /** @param {number} total */
  function showTotal(total) {
    count.textContent =
      total === 0 ? "No games yet. Every game is saved as you play." : total === 1 ? "1 game" : `${total} games`;
    more.hidden = list.children.length >= total;
  }

  let total = 0;
  async function load() {
    /** @type {{games: Saved[], total: number}} */
    const page = await call(`saved?${filter}&from=${list.children.length}`);
    list.append(...page.games.map((game) => savedGame(game, () => showTotal(--total))));
    showTotal((total = page.total));
  }

  const [players] = await Promise.all([standings(), load()]);
  const options = players.map((player) =>
    html("option", { value: filterFor(player), selected: filterFor(player) === filter }, player.name),
  );
  /** @type {HTMLSelectElement} */
  const whose = html(
    "select",
    { onchange: () => (location.hash = `#/games/${whose.value}`) },
    html("option", { value: "" }, "Everyone"),
    ...options,
  );
  return html(
    "div",
    { class: "wide stack" },
    html("h1", {}, "Games"),
    html("label", {}, "Player", whose),
    count,
    list,
    more,
  );
}

/**
 * @param {Saved} game
 * @param {() => void} onDeleted
 */
function savedGame(game, onDeleted) {
  const date = new Date(game.date).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const goal = game.rule === "freestyle" ? `win ${game.win}` : game.rule;
  const title = `${game.titles.X} v ${game.titles.O}, ${date}`;
  async function remove() {
    if (!(await confirmed(`Delete ${title}, for good?`, "Delete"))) return;
    await call("saved/delete", { file: game.file });
    item.remove();
    onDeleted();
  }
  const button = (/** @type {string} */ text, /** @type {() => void} */ onclick) =>
    html("button", { type: "button", "aria-label": `${text} ${title}`, onclick }, text);
  const players = MARKS.map((mark) =>
    html(game.result === mark ? "strong" : "span", {}, icon(mark), html("bdi", {}, game.titles[mark])),
  );
  const item = html(
    "li",
    {},
    html(
      "div",
      {},
      html("p", { class: "pair" }, ...players),
      html("small", {}, `${game.state} · ${game.board}, ${goal} · ${date}`),
    ),
    html(
      "div",
      { class: "row" },
      !game.result && button("Continue", () => openSaved(game.file)),
      button("Review", () => openSaved(game.file, true)),
      button("Delete", () => remove().catch(toast)),
    ),
  );
  return item;
}

export async function standingsPage() {
  const page = html("div", { class: "wide stack" });
  async function draw() {
    const players = await standings();
    const people = players.filter(({ seat }) => seat === "human");
    const headToHead = (/** @type {Standing} */ { name, against }) =>
      against.length > 0 &&
      html("details", { class: "card" }, html("summary", {}, html("bdi", {}, name)), table("Against", against));
    fill(
      page,
      html("h1", {}, "Standings"),
      players.length > 0
        ? html("div", { class: "card" }, table("Player", players))
        : html("p", { class: "quiet" }, "Players with a name appear here after a game."),
      players.some(({ games }) => games > 0) && html("h2", {}, "Head to head"),
      ...players.map(headToHead),
      people.length > 1 &&
        html(
          "button",
          { type: "button", onclick: () => merge(people).then(draw).catch(toast) },
          "Merge a misspelt name",
        ),
    );
  }
  await draw();
  return page;
}

/**
 * @param {string} title
 * @param {Tally[]} rows
 */
function table(title, rows) {
  const head = html(
    "tr",
    {},
    ...[title, "Games", "Won", "Drawn", "Lost"].map((text) => html("th", { scope: "col" }, text)),
  );
  const row = (/** @type {Tally} */ tally) => {
    const name = html("bdi", {}, tally.name);
    const counts = [tally.games, tally.won, tally.drawn, tally.lost].map((count) => html("td", {}, String(count)));
    return html(
      "tr",
      {},
      html(
        "th",
        { scope: "row" },
        "against" in tally ? html("a", { href: `#/games/${filterFor(tally)}` }, name) : name,
      ),
      ...counts,
    );
  };
  return html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows.map(row)));
}

/** @param {Standing[]} people */
async function merge(people) {
  const menu = (/** @type {number} */ first) =>
    html(
      "select",
      {},
      ...people.map(({ name }, index) => html("option", { value: name, selected: index === first }, name)),
    );
  const [wrong, right] = [menu(people.length - 1), menu(0)];
  const fields = html("div", { class: "row" }, html("label", {}, "Misspelt", wrong), html("label", {}, "Right", right));
  if (!(await confirmed("Change a name in every saved game?", "Merge", fields))) return;
  /** @type {{changed: number, failures: string[]}} */
  const { changed, failures } = await call("standings/merge", { wrong: wrong.value, right: right.value });
  toast([`Games changed: ${changed}`, ...failures].join(". "));
}
