/** What the server sends, and what it is asked. `bot/web/messages.py` is the other end. */

/** @typedef {number} Card It indexes the page's names and pictures. */
/** @typedef {(Card | null)[][]} Piles Each pile's cards, top last. Null has not been seen. */

/**
 * A card, the card that it may lie on (null is an empty place), and the one pile that takes it
 * (null is any column). It holds whenever both are uncovered, so it outlasts the moves in a queue.
 * @typedef {[card: Card, on: Card | null, pile: number | null]} Placing
 */

/** @typedef {{do: string, [field: string]: string | number | boolean}} Ask */
/** @typedef {{label: string, ask: Ask, tone: string, enabled: boolean}} Button */
/** @typedef {{card: Card | null, pile: number}} Arrow With no card, it points at the pile alone. */
/** @typedef {{card: Card, pile: number, presses: number, label: string, cost: string}} StockMove */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} value
 * @property {[value: string, label: string][]} options None makes it a line of text.
 */

/**
 * @typedef {object} Panel
 * @property {string} title
 * @property {string[]} lines
 * @property {{cells: string[], own: boolean}[]} rows
 * @property {Field[]} fields Their values are added to the first button's ask.
 * @property {Button[]} buttons
 * @property {string[]} notes Small print.
 * @property {{source: string, alt: string} | null} picture
 * @property {string} live While it is open, a later panel of this name takes its place.
 */

/**
 * @typedef {object} Board
 * @property {number} game
 * @property {number} version
 * @property {number} taps
 * @property {string} outcome Empty while the game is open.
 * @property {Piles} piles
 * @property {Placing[]} placings
 * @property {number} draw How many cards a press of the stock turns.
 * @property {number | null} recycles How often the waste may still be turned over.
 * @property {string} recycle_cost
 * @property {{reachable: Card[], moves: StockMove[]} | null} tray
 * @property {string} theme
 * @property {string} title
 * @property {string[]} figures
 * @property {boolean} lesson Whether it is an open lesson, whose step is in the banner.
 * @property {{seconds: number, runs_for: number} | null} clock
 * @property {string[]} tools The toolbar's buttons that work now.
 * @property {Button[]} prompts
 * @property {Panel | null} result
 */

/** @typedef {{parts: string[], panel: Panel | null, ask: Ask | null}} Banner */

/**
 * @typedef {object} Update
 * @property {number | null} answers The number of the ask that it settles.
 * @property {boolean} outdated The ask was made on a board that had changed elsewhere.
 * @property {boolean} refused The note says why.
 * @property {number | null} now The server's clock, in seconds.
 * @property {Board | null} board
 * @property {Banner | null} banner Rivals, whose turn it is, or a deadline.
 * @property {string} note
 * @property {string} spoken What only a screen reader needs to be told.
 * @property {Arrow | null} arrow
 * @property {Panel | null} panel
 * @property {Panel | null} renewed It replaces the open panel of the same name, and opens none.
 * @property {Wording | null} wording
 */

/**
 * The picture that holds every card. A cell is a CSS background position.
 * @typedef {object} Sheet
 * @property {string} size
 * @property {number} width Of a card, in the picture's pixels.
 * @property {number} ratio A card's height over its width.
 * @property {string[]} faces
 * @property {string[]} fanned Faces of which only the left side shows.
 * @property {string[]} places By pile.
 * @property {string[]} backs The first is the theme's own.
 * @property {string} recycle
 */

/**
 * @typedef {object} Wording
 * @property {string} language
 * @property {Record<string, string>} words
 * @property {string[]} cards Spoken names.
 * @property {{column: string, home: string}[]} needs By card: why a drop on such a pile is refused.
 * @property {string[]} backs
 * @property {string[]} piles
 * @property {string[]} faceDown By count.
 * @property {string[]} cardCounts By count.
 */

/**
 * `application` is Discord's id for the bot, where the Activity is on.
 * @typedef {Wording & {
 *   indexes: [rank: string, suit: string][], sheet: Sheet, application: string | null
 * }} Page
 */

export {};
