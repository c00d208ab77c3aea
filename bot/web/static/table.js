/** The table: asks go to the queue and the server, and whatever changes is drawn. */

import { CELEBRATION_MS, celebrate } from "./celebration.js";
import { Connection } from "./connection.js";
import { setClock } from "./countdown.js";
import { deviceEvents } from "./device.js";
import { Felt } from "./felt.js";
import { fitNote } from "./floating-note.js";
import { Game } from "./game.js";
import { Hand } from "./hand.js";
import { Keyboard } from "./keyboard.js";
import { LastMove } from "./last-move.js";
import { markHint } from "./marks.js";
import { Outbox } from "./outbox.js";
import { announce, byId, lessMotion, page, reword } from "./page.js";
import { closePanel, panelsShown, renewPanel, settlePanel, showPanel } from "./panel.js";
import { STOCK } from "./piles.js";
import { Pointer } from "./pointer.js";
import { showBanner, showNote, showStatus, showTools } from "./status.js";
import { showTray } from "./tray.js";

/** @import {Arrow, Ask, Board, Banner, Update} from "./types.js" */

// How long a win is left in view where nothing may move.
const STILL_WIN_MS = 1000;

export class Table {
  /** @param {Ask} ask */
  #send = (ask) => {
    const numbered = this.#game.add(ask);
    if (!numbered) return showNote(page.words.queueFull);
    this.#outbox.keep(this.#game.waitingMoves);
    this.#connection.send(numbered);
    this.#arrow = null;
    showNote(this.#trouble);
    this.#draw(false);
    return numbered.n;
  };

  #game = new Game();
  #felt = new Felt();
  #hand = new Hand(this.#game, this.#felt, this.#send, showNote);
  #lastMove = new LastMove();
  #pointer = new Pointer(this.#hand);
  #keyboard = new Keyboard(this.#hand, (tool) => this.#use(tool));
  #connection;
  #outbox;
  /** @type {Arrow | null} */
  #arrow = null;
  /** Why nothing is reaching the server, while that lasts. */
  #trouble = "";
  #firstNote;
  #stopEnding = () => {};

  /**
   * @param {string} token
   * @param {string} note
   * @param {(why: string, signedOut: boolean) => void} ended
   */
  constructor(token, note, ended) {
    this.#firstNote = note;
    const name = crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.#outbox = new Outbox(token, name);
    this.#connection = new Connection({
      greeting: () => {
        const game = this.#game.board?.game ?? history.state?.game ?? 0;
        return { token, page: name, game };
      },
      unanswered: () => this.#game.waiting,
      updated: (update) => this.#take(update),
      dropped: (why) => {
        this.#trouble = why;
        showNote(this.#trouble);
      },
      ended,
    });
    for (const button of byId("tools").querySelectorAll("button")) {
      button.addEventListener("click", ({ detail }) => {
        if (detail) button.blur(); // or Space would press it again, and not draw
        this.#use(button.id);
      });
    }
    // A note that lies over the cards gives way to whoever reaches for them.
    this.#felt.element.addEventListener("pointerdown", () => {
      if (byId("note").classList.contains("long")) showNote("");
    });
    new ResizeObserver(() => this.#draw(false)).observe(this.#felt.element);
    deviceEvents.addEventListener("change", () => this.#draw(false));
  }

  /** @param {string} tool */
  #use(tool) {
    const { board } = this.#game;
    if (!board || byId(tool).ariaDisabled === "true") return;
    this.#send(tool === "more" ? { do: "Menu", game_id: board.game } : { do: tool });
  }

  /** @param {Update} update */
  #take(update) {
    if (update.wording) reword(update.wording);
    if (update.now) setClock(update.now);
    const { board, banner, spoken, arrow, panel } = update;
    const note = settlePanel(update) ? "" : update.note;
    const game = this.#game;
    const before = game.board;
    game.take(update);
    this.#outbox.keep(game.waitingMoves);
    const dealt = board !== null && board.game !== before?.game;
    const changed = dealt || (board !== null && board.version !== before?.version);
    if (banner) this.#showBanner(banner);
    if (update.renewed) renewPanel(update.renewed, this.#send);
    if (board) showStatus(board, this.#send);
    // A hint is about the board that it was asked on.
    if (arrow || changed) this.#arrow = game.waiting.length ? null : arrow;
    if (note || changed || this.#trouble) showNote(this.#firstNote || note);
    this.#trouble = this.#firstNote = "";
    announce(spoken);
    if (dealt) this.#begin(board);
    this.#draw(dealt);
    if (panel) showPanel(panel, this.#send);
    else if (board?.outcome && (dealt || !before?.outcome)) this.#end(board, !dealt);
  }

  /** @param {Banner} banner */
  #showBanner(banner) {
    const { panel, ask } = banner;
    showBanner(banner, () => (panel ? showPanel(panel, this.#send) : ask && this.#send(ask)));
    if (panel) renewPanel(panel, this.#send);
  }

  /** @param {Board} board */
  #begin({ game }) {
    this.#stopEnding();
    this.#pointer.letGo();
    closePanel();
    history.replaceState({ game }, ""); // so that a reload comes back to this game, even once over
  }

  /**
   * @param {Board} board
   * @param {boolean} justNow
   */
  #end({ outcome, result }, justNow) {
    const won = justNow && outcome === "won";
    const landed = won && !lessMotion.matches ? this.#felt.restsAt - performance.now() + 300 : 0;
    const shown = landed + (lessMotion.matches ? STILL_WIN_MS : CELEBRATION_MS);
    let stop = () => {};
    // Whoever has opened a dialog meanwhile, such as the result itself, is not shown another.
    const opened = panelsShown();
    const showResult = () => {
      const busy = panelsShown() > opened || document.querySelector("dialog[open]");
      if (result && !busy) showPanel(result, this.#send);
    };
    const timers = [
      setTimeout(() => {
        if (won) stop = celebrate(this.#felt);
      }, landed),
      setTimeout(showResult, won ? shown : 0),
    ];
    this.#stopEnding = () => {
      timers.forEach(clearTimeout);
      stop();
    };
  }

  /** @param {boolean} dealt */
  #draw(dealt) {
    const [game, felt] = [this.#game, this.#felt];
    if (!game.board) return;
    // A hint that lights a button points to no pile.
    const arrow = game.board.prompts.some(({ tone }) => tone === "hinted") ? null : this.#arrow;
    showTray(this.#hand, arrow);
    const focused = felt.element.contains(document.activeElement);
    if (felt.measure(game.board.draw)) this.#pointer.letGo();
    felt.show(game.position.piles, dealt);
    this.#lastMove.show(felt, game.position, dealt);
    felt.element.ariaBusy = String(game.waiting.length > 0);
    this.#pointer.check();
    this.#hand.choose(this.#hand.chosen);
    this.#keyboard.restore(focused);
    markHint(felt, arrow);
    showTools(game, felt.places[STOCK]);
    fitNote();
  }
}
