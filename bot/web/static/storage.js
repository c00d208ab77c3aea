/** The browser's local storage, which holds its sign-in and any moves that wait. */

// Two bots may share an origin under different paths.
export const KEY = `klondike:${location.pathname}`;

/**
 * A browser that forbids storage still plays, until the page is closed.
 * @template T
 * @param {(storage: Storage) => T} action
 */
export function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}
