/**
 * Moves that wait for an answer, kept in the browser's storage. The next page to open delivers
 * them under the name of the page that made them, so the server makes each once, whichever of the
 * two reaches it first.
 */

import { Connection } from "./connection.js";
import { reword } from "./page.js";
import { KEY, withStorage } from "./storage.js";

/** @import {Numbered} from "./game.js" */
/** @typedef {{token: string, name: string, moves: Numbered[]}} Kept */

const PREFIX = `${KEY} moves `;

export class Outbox {
  #token;
  #name;

  /**
   * @param {string} token
   * @param {string} name The page's.
   */
  constructor(token, name) {
    this.#token = token;
    this.#name = name;
  }

  /** @param {Numbered[]} moves */
  keep(moves) {
    const [token, name] = [this.#token, this.#name];
    withStorage((storage) => {
      // An Activity's token is never stored, and so neither are its moves.
      if (moves.length && storage.getItem(KEY) === token) {
        storage.setItem(PREFIX + name, JSON.stringify({ token, name, moves }));
      } else storage.removeItem(PREFIX + name);
    });
  }
}

/**
 * Send what earlier pages left waiting, however long the line takes to come back.
 * @param {string} token
 * @param {(why: string) => void} delayed
 * @returns {Promise<string>} Why a move was not made, if one was not.
 */
export async function deliverLeftovers(token, delayed) {
  let problem = "";
  for (const [key, kept] of leftovers()) {
    const text = withStorage((storage) => storage.getItem(key));
    if (kept?.token === token) problem = (await deliver(kept, delayed)) || problem;
    // Its page may still be open, and have added to it.
    withStorage((storage) => storage.getItem(key) === text && storage.removeItem(key));
  }
  return problem;
}

/** @param {string} token One that has been signed out. */
export function discardLeftovers(token) {
  for (const [key, kept] of leftovers()) {
    if (kept?.token === token) withStorage((storage) => storage.removeItem(key));
  }
}

/** @returns {Generator<[key: string, kept: Kept | null]>} One that can't be read is null. */
function* leftovers() {
  for (const key of withStorage(Object.keys) ?? []) {
    if (!key.startsWith(PREFIX)) continue;
    const kept = withStorage((storage) => JSON.parse(storage.getItem(key) ?? ""));
    yield [key, kept?.moves?.[0]?.n ? kept : null];
  }
}

/**
 * @param {Kept} kept
 * @param {(why: string) => void} delayed
 * @returns {Promise<string>}
 */
function deliver({ token, name, moves }, delayed) {
  const { game } = moves[0];
  let problem = "";
  return new Promise((resolve) => {
    const connection = new Connection({
      greeting: () => ({ token, page: name, game }),
      unanswered: () => moves,
      updated: ({ answers, outdated, refused, note, wording }) => {
        if (wording) reword(wording);
        const ofAMove = moves.some(({ n }) => n === answers);
        if (ofAMove && (outdated || refused)) problem ||= note;
        moves = moves.filter(({ n }) => n > (answers ?? 0));
        if (moves.length) return;
        connection.end();
        resolve(problem);
      },
      dropped: delayed,
      // The table's own socket is about to be told the same.
      ended: () => resolve(""),
    });
  });
}
