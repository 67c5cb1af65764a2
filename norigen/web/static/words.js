/** @typedef {(id: string, args?: Record<string, any>, show?: (value: any) => string) => string} Say */

const PLURAL_CYCLE = 100; // past its first hundred, every language's plural forms repeat

/** A phrase's words, with their placeholders. */
function wording(entry, count = 1) {
  if (typeof entry === "string") return entry;
  const place = count < 2 * PLURAL_CYCLE ? count : PLURAL_CYCLE + (count % PLURAL_CYCLE);
  return entry.forms[entry.by[place]];
}

/**
 * Gives `say`, which words a phrase with its arguments, each of which `show` turns into text.
 * @param {Record<string, string | {forms: string[], by: string}>} words
 * @returns {Say}
 */
export const sayer =
  (words) =>
  (id, args = {}, show = String) =>
    wording(words[id], args.count).replace(/\{\{|\}\}|\{(\w+)\}/g, (brace, name) =>
      name ? show(args[name]) : brace[0],
    );

/** A puzzle's size and grade. */
export const labelWith = (say, { grade, width, height }) => say(`book.${grade}`, { width, height });
