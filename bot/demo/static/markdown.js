// Discord's markdown as elements. It is not CommonMark: see underlines, small text and mentions.
/** @import {Named} from "./types.js" */
import { make } from "./dom.js";
import { room } from "./state.js";
import { timestamp } from "./times.js";

/** @typedef {[RegExp, (...groups: string[]) => Node | string]} Rule */

/** @type {Rule[]} */
const INLINE = [
  [/\\([^\p{L}\p{N}\s])/uy, (mark) => mark],
  [/```(?:\w*\n)?(.+?)\n?```\n?/sy, (code) => make("pre", { tabIndex: 0 }, code)],
  [/(``?)(.+?)\1/sy, (_, code) => make("code", {}, code)],
  [
    /<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y,
    (at, style) => timestamp(new Date(+at * 1000), style ?? "f"),
  ],
  [/<@!?(\d+)>/y, (id) => mention("@", [...room.users, room.bot], id)],
  [/<@&(\d+)>/y, (id) => mention("@", room.roles, id)],
  [/<#(\d+)>/y, (id) => mention("#", room.channels, id)],
  [/<(\/[\w -]+):\d+>/y, commandMention],
  [
    /\[((?:\\.|[^\]\\])+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y,
    (text, url) => link(url, ...inline(text)),
  ],
  [/<(https?:\/\/[^\s>]+)>/y, (url) => link(url, url)],
  [/(https?:\/\/[^\s<]*[^\s<.,:;"')\]])/y, (url) => link(url, url)],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/sy, wrapIn("strong")],
  [/__((?:\\.|[^\\])+?)__(?!_)/sy, wrapIn("u")],
  [/\*(?=\S)((?:\*\*|\\.|[^\\*])+?)(?<!\s)\*(?!\*)/sy, wrapIn("em")],
  [/\b_((?:\\.|[^\\_])+?)_\b/sy, wrapIn("em")],
  [/~~((?:\\.|[^\\])+?)~~/sy, wrapIn("s")],
  [/\|\|((?:\\.|[^\\])+?)\|\|/sy, spoiler],
];

/**
 * These start a line.
 * @type {Rule[]}
 */
const BLOCKS = [
  [/-# +(.+)\n?/y, wrapIn("small")],
  [
    /(#{1,3}) +(.+)\n?/y,
    (marks, text) => make("div", { className: `heading-${marks.length}` }, ...inline(text)),
  ],
  [/>>> (.+)/sy, (text) => make("blockquote", {}, ...markdown(text))],
  [/((?:> .*\n?)+)/y, (text) => make("blockquote", {}, ...markdown(text.replace(/^> /gm, "")))],
  [/((?: *[-*] +.+\n?)+)/y, list],
];

/** @param {string} text */
export function markdown(text) {
  return parse(text, BLOCKS);
}

/** @param {string} text */
function inline(text) {
  return parse(text, []);
}

/**
 * @param {string} text
 * @param {Rule[]} blocks
 * @returns {(Node | string)[]}
 */
function parse(text, blocks) {
  const nodes = [];
  let plainFrom = 0;
  let at = 0;
  while (at < text.length) {
    const startsLine = at === 0 || text[at - 1] === "\n";
    const found = firstMatch(startsLine ? [...blocks, ...INLINE] : INLINE, text, at);
    if (found) nodes.push(...withSuits(text.slice(plainFrom, at)), found.node);
    at += found?.length ?? 1;
    if (found) plainFrom = at;
  }
  return [...nodes, ...withSuits(text.slice(plainFrom))];
}

/**
 * @param {Rule[]} rules
 * @param {string} text
 * @param {number} at
 */
function firstMatch(rules, text, at) {
  for (const [pattern, build] of rules) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) return { length: match[0].length, node: build(...match.slice(1)) };
  }
  return undefined;
}

/**
 * Plain text, with its suits drawn as letters: as emoji, spades are black on a dark page.
 * @param {string} text
 */
export function withSuits(text) {
  return text.split(/([♠♣♥♦])\ufe0f?/).map((part, index) => {
    if (index % 2 === 0) return part;
    return make("span", { className: "♥♦".includes(part) ? "suit red" : "suit" }, part);
  });
}

/** @param {"strong" | "u" | "em" | "s" | "small" | "li"} tag */
function wrapIn(tag) {
  return (/** @type {string} */ text) => make(tag, {}, ...inline(text));
}

/** @param {string} lines */
function list(lines) {
  const items = lines.trimEnd().split("\n");
  return make("ul", {}, ...items.map((item) => wrapIn("li")(item.replace(/^ *[-*] +/, ""))));
}

/** @param {string} text */
function spoiler(text) {
  const cover = make("button", { type: "button", className: "spoiler" }, "Spoiler");
  cover.onclick = () => cover.replaceWith(...inline(text));
  return cover;
}

/**
 * @param {string} sign
 * @param {Named[]} known
 * @param {string} id
 */
function mention(sign, known, id) {
  const name = known.find((each) => each.id === id)?.name ?? "unknown";
  return make("span", { className: "mention" }, sign + name);
}

/**
 * The composer listens for a tap on it.
 * @param {string} command
 */
function commandMention(command) {
  return make("button", { type: "button", className: "mention", value: command }, command);
}

/**
 * @param {string} href
 * @param {(Node | string)[]} content
 */
export function link(href, ...content) {
  return make("a", { href, target: "_blank", rel: "noreferrer" }, ...content);
}
