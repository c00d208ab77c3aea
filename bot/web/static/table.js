/** The table: asks go to the queue and the server, and whatever changes is drawn. */

import { celebrate } from "./celebration.js";
import { Connection } from "./connection.js";
import { Felt } from "./felt.js";
import { Game } from "./game.js";
import { Hand } from "./hand.js";
import { Keyboard } from "./keyboard.js";
import { markHint } from "./marks.js";
import { announce, byId, lessMotion, page, reword } from "./page.js";
import { closePanel, renewPanel, showPanel } from "./panel.js";
import { STOCK } from "./piles.js";
import { Pointer } from "./pointer.js";
import { showCompany, showNote, showStatus, showTools } from "./status.js";
import { showTray } from "./tray.js";

/** @import {Arrow, Ask, Board, Company, Update} from "./types.js" */

const RESULT_AFTER_MS = 1400;

export class Table {
  /** @param {Ask} ask */
  #send = (ask) => {
    const numbered = this.#game.add(ask);
    if (!numbered) return showNote(page.words.queueFull);
    this.#connection.send(numbered);
    this.#arrow = null;
    showNote(this.#trouble);
    this.#draw(false);
  };

  #game = new Game();
  #felt = new Felt();
  #hand = new Hand(this.#game, this.#felt, this.#send);
  #pointer = new Pointer(this.#hand);
  #keyboard = new Keyboard(this.#hand, (tool) => this.#use(tool));
  #connection;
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
    this.#connection = new Connection({
      greeting: () => {
        const shared = new URLSearchParams(location.search).has("coop");
        return {
          token,
          page: name,
          language: page.language,
          game: this.#game.board?.game ?? 0,
          shared,
        };
      },
      unanswered: () => this.#game.waiting,
      updated: (update) => this.#take(update),
      dropped: (why) => {
        this.#trouble = why || page.words.reconnecting;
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
    new ResizeObserver(() => {
      this.#pointer.letGo();
      this.#felt.measure();
      this.#draw(false);
    }).observe(this.#felt.element);
  }

  /** @param {string} tool */
  #use(tool) {
    const { board } = this.#game;
    if (!board || byId(tool).ariaDisabled === "true") return;
    if (tool === "more") showPanel(board.menu, this.#send);
    else this.#send({ do: tool });
  }

  /** @param {Update} update */
  #take(update) {
    if (update.wording) reword(update.wording);
    const { board, company, note, spoken, arrow, panel } = update;
    const game = this.#game;
    const before = game.board;
    game.take(update);
    const dealt = board !== null && board.game !== before?.game;
    const changed = dealt || (board !== null && board.version !== before?.version);
    if (company) this.#showCompany(company);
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

  /** @param {Company} company */
  #showCompany(company) {
    const { panel, ask } = company;
    showCompany(company, () => (panel ? showPanel(panel, this.#send) : ask && this.#send(ask)));
    if (panel) renewPanel(panel);
  }

  /** @param {Board} board */
  #begin({ shared }) {
    this.#stopEnding();
    this.#pointer.letGo();
    closePanel();
    showTray(this.#game, null, this.#send);
    this.#felt.measure();
    // So that a reload comes back to the same board.
    const address = new URL(location.href);
    if (shared) address.searchParams.set("coop", "1");
    else address.searchParams.delete("coop");
    history.replaceState(null, "", address);
  }

  /**
   * @param {Board} board
   * @param {boolean} justNow
   */
  #end({ outcome, result }, justNow) {
    const festive = justNow && outcome === "won" && !lessMotion.matches;
    const landed = festive ? this.#felt.restsAt - performance.now() + 300 : 0;
    let stop = () => {};
    const timers = [
      setTimeout(() => {
        if (festive) stop = celebrate(this.#felt);
      }, landed),
      setTimeout(
        () => result && !document.querySelector("dialog[open]") && showPanel(result, this.#send),
        festive ? landed + RESULT_AFTER_MS : 0,
      ),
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
    const focused = felt.element.contains(document.activeElement);
    felt.show(game.position.piles, game.board.draw, dealt);
    felt.element.ariaBusy = String(game.waiting.length > 0);
    this.#pointer.check();
    this.#hand.choose(this.#hand.chosen);
    this.#keyboard.restore(focused);
    markHint(felt, this.#arrow);
    showTools(game, felt.places[STOCK]);
    showTray(game, this.#arrow, this.#send);
  }
}
