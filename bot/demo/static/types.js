// What the server sends: see views.py and suggestions.py. Controls and embeds are Discord's own.

/** @typedef {{id: string, name: string}} Named */

/**
 * @typedef {object} Room
 * @property {string} you
 * @property {Named} bot
 * @property {Named[]} users
 * @property {Named[]} channels
 * @property {Named[]} roles
 * @property {Named[]} languages
 * @property {Message[]} messages
 */

/**
 * @typedef {object} Message
 * @property {string} id
 * @property {string} channel
 * @property {string} asker Whose command or tap it answers, if any.
 * @property {string} command
 * @property {string} created
 * @property {boolean} private
 * @property {boolean} loading
 * @property {string} content
 * @property {Embed[]} embeds
 * @property {Control[][]} rows
 * @property {Attachment[]} files
 */

/**
 * @typedef {object} Attachment
 * @property {string} name
 * @property {string} url
 * @property {string} alt
 * @property {number} bytes
 * @property {number} width 0 unless it is a picture.
 * @property {number} height
 */

/**
 * @typedef {object} Embed
 * @property {string} [title]
 * @property {string} [description]
 * @property {number} [color]
 * @property {{name: string}} [author]
 * @property {{name: string, value: string}[]} [fields]
 * @property {{text: string}} [footer]
 */

/**
 * @typedef {object} Option
 * @property {string} label
 * @property {string} value
 * @property {string} [description]
 * @property {{name: string}} [emoji]
 * @property {boolean} [default]
 */

/**
 * A button, a select or a text input; in a modal, also the row or label that holds one.
 * @typedef {object} Control
 * @property {number} type
 * @property {string} custom_id
 * @property {number} [style]
 * @property {string} [label]
 * @property {string} [description]
 * @property {string} [content]
 * @property {{name: string}} [emoji]
 * @property {string} [url]
 * @property {boolean} [disabled]
 * @property {boolean} [required]
 * @property {string} [placeholder]
 * @property {string} [value]
 * @property {Option[]} [options]
 * @property {{id: string | number}[]} [default_values]
 * @property {number} [min_values]
 * @property {number} [max_values]
 * @property {number} [min_length]
 * @property {number} [max_length]
 * @property {Control} [component]
 * @property {Control[]} [components]
 */

/** @typedef {{title: string, components: Control[]}} Modal */
/** @typedef {{label: string, note: string, detail: string, text: string}} Suggestion */
/** @typedef {{heading: string, suggestions: Suggestion[]}} Offer */
/**
 * @typedef {object} Reply
 * @property {string} [error]
 * @property {boolean} [refused] The bot turned down what was typed, in a message of its own.
 * @property {Offer} [offer]
 * @property {string} [completed]
 * @property {Modal} [modal]
 * @property {string} [link]
 */
/** @typedef {{room?: Room, message?: Message, gone?: string}} News */

export {};
