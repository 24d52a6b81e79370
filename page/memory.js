// What this browser remembers: its keys and its last settings.

/** @typedef {{key: string, invite?: string | null, since: number}} Seat */

const SEAT = "noughts.seat.";
/** Serves for one visit where the browser allows no storage. @type {Map<string, string>} */
const fallback = new Map();

/** @param {string} name */
function read(name) {
  try {
    return localStorage.getItem(name) ?? fallback.get(name);
  } catch {
    return fallback.get(name);
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
function write(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {
    fallback.set(name, value);
  }
}

export const ownerKey = () => read("noughts.owner");

/** @param {string} key */
export const keepOwnerKey = (key) => write("noughts.owner", key);

/**
 * @param {string} id
 * @returns {Seat | null}
 */
export const seat = (id) => JSON.parse(read(SEAT + id) ?? "null");

/**
 * Each game has an item of its own, so that tabs never overwrite each other's.
 * @param {string} id
 * @param {Omit<Seat, "since">} keys
 */
export const keepSeat = (id, keys) => write(SEAT + id, JSON.stringify({ ...keys, since: Date.now() }));

/** @param {string} id */
export function forgetSeat(id) {
  if (!fallback.delete(SEAT + id) && read(SEAT + id)) localStorage.removeItem(SEAT + id);
}

/** The games in which this browser has a seat, the latest first. */
export function games() {
  let names = [...fallback.keys()];
  try {
    names = names.concat(Object.keys(localStorage));
  } catch {
    // The fallback has them all.
  }
  const ids = names.filter((name) => name.startsWith(SEAT)).map((name) => name.slice(SEAT.length));
  return ids.sort((a, b) => (seat(b)?.since ?? 0) - (seat(a)?.since ?? 0));
}

/** @returns {Record<string, string>} */
export const settings = () => JSON.parse(read("noughts.settings") ?? "{}");

/** @param {Record<string, string>} changed */
export const keepSettings = (changed) => write("noughts.settings", JSON.stringify({ ...settings(), ...changed }));
