// The same logic as games/rules/clues.py, whose docstrings explain it.

/** @typedef {Record<string, string>} Folds the letters that each character types */
/** @typedef {(text: string) => string[]} Split cuts plain small text into letters */
/** @typedef {{letter: string, shown: string, sign: string}} Tile */
/** @typedef {{tiles: Tile[], foreign: string}} Line */
/** @typedef {{letter: string, least: number, most: number, at: number[], notAt: number[]}} Clue */
/** @typedef {{text: string, letters: string[], tier: number, traits: number[]}} Word */
/** @typedef {{kind: string, lines: number[], subject: string}} Problem */

// A full stop marks a correct letter, and a comma a present one.
const SIGNS = { ".": ".", "。": ".", ",": ",", "、": "," };
const INVISIBLE = /[\p{C}\p{Z}]/u;
// A control character, whose code less one counts the characters shared with the word before,
// then the rest of the word.
const PACKED_WORD = /([\x01-\x1f])([^\x01-\x1f]*)/g;
const TOP_TIER = 7;

/** @type {Split} */
const characters = (text) => [...text];

const traitIds = new Map();

/** A small number for each trait, so that traits can be counted in an array. */
function traitId(name) {
  if (!traitIds.has(name)) traitIds.set(name, traitIds.size);
  return traitIds.get(name);
}

/** How often `letter` occurs in `letters`. */
function copies(letters, letter) {
  let count = 0;
  for (const each of letters) if (each === letter) count++;
  return count;
}

/** What a guess could find out about a word: each letter's position, and which copy it is. */
function traitsOf(letters) {
  return letters.flatMap((letter, place) => [
    traitId(`${letter} at ${place}`),
    traitId(`${letter} copy ${copies(letters.slice(0, place), letter)}`),
  ]);
}

/**
 * Read `Pool.packed`: a digit for each word's tier, then the words.
 * @param {string} packed
 * @param {Folds} folds
 * @param {Split} split
 * @returns {Word[]}
 */
export function unpack(packed, folds, split = characters) {
  let text = "";
  return [...packed.matchAll(PACKED_WORD)].map(([, control, rest], index) => {
    const shared = control.charCodeAt(0) - 1;
    text = [...text].slice(0, shared).join("") + rest;
    const letters = split([...text.normalize()].map((each) => folds[each] ?? "").join(""));
    return { text, letters, tier: Number(packed[index]), traits: traitsOf(letters) };
  });
}

/**
 * A typed line's tiles, and its first character that is neither a letter nor a sign.
 * @param {string} typed
 * @param {Folds} folds
 * @param {Split} split
 * @returns {Line}
 */
export function read(typed, folds, split = characters) {
  const tiles = [];
  let foreign = "";
  const plain = [...typed].map((each) => each in folds ? each : each.normalize("NFKC")).join("");
  for (const character of plain.normalize()) {
    if (character in SIGNS) {
      if (tiles.length) tiles.at(-1).sign = SIGNS[character];
    } else if (character in folds) {
      const letters = [...folds[character]];
      for (const letter of letters) {
        tiles.push({ letter, shown: letters.length > 1 ? letter : character, sign: "" });
      }
    } else if (!foreign && !INVISIBLE.test(character)) {
      foreign = character;
    }
  }
  const joined = split(tiles.map(({ letter }) => letter).join("")).map((letter) => {
    const parts = tiles.splice(0, [...letter].length);
    const sign = parts.map((part) => part.sign).join("").slice(-1);
    return parts.length > 1 ? { letter, shown: letter, sign } : parts[0];
  });
  return { tiles: joined, foreign };
}

/**
 * What the lines say about each letter.
 * @param {Line[]} lines
 * @param {number} length
 * @returns {Clue[]}
 */
function gather(lines, length) {
  const clues = new Map();
  for (const { tiles, foreign } of lines) {
    if (foreign || tiles.length > length) continue;
    const isWhole = tiles.length === length;
    tiles.forEach(({ letter, sign }, place) => {
      // The last letter of a half-typed line may yet get its sign.
      if (!isWhole && !sign && place === tiles.length - 1) return;
      if (!clues.has(letter)) {
        clues.set(letter, { letter, least: 0, most: length, at: [], notAt: [] });
      }
      const clue = clues.get(letter);
      const found = tiles.filter((tile) => tile.letter === letter && tile.sign).length;
      const places = sign === "." ? clue.at : clue.notAt;
      if (!places.includes(place)) places.push(place);
      clue.least = Math.max(clue.least, found);
      if (isWhole && !sign) clue.most = Math.min(clue.most, found);
    });
  }
  return [...clues.values()];
}

/**
 * The first letter that is known to be present and has no position left, by bipartite matching.
 * @param {Clue[]} clues
 * @param {number[]} taken the places of the correct letters
 * @param {number} length
 * @returns {string | undefined}
 */
function letterWithoutRoom(clues, taken, length) {
  const placed = [];

  /** Give a copy of the letter a position, if need be by moving another letter out. */
  function findPlace(clue, tried) {
    for (let place = 0; place < length; place++) {
      if (tried.includes(place) || clue.notAt.includes(place)) continue;
      tried.push(place);
      if (!placed[place] || findPlace(placed[place], tried)) {
        placed[place] = clue;
        return true;
      }
    }
    return false;
  }

  for (const clue of clues) {
    for (let copy = clue.at.length; copy < clue.least; copy++) {
      if (!findPlace(clue, [...taken])) return clue.letter;
    }
  }
}

/**
 * How the lines contradict each other, if they do.
 * @param {Line[]} lines
 * @param {number} length
 * @returns {{kind: string, subject: string} | undefined}
 */
function clash(lines, length) {
  const clues = gather(lines, length);
  const taken = [];
  for (const { letter, least, most, at, notAt } of clues) {
    const isAtAndNotAt = at.some((place) => notAt.includes(place));
    const isTooMany = Math.max(least, at.length) > most;
    if (isAtAndNotAt || isTooMany) return { kind: "letter", subject: letter };
    const shared = at.filter((place) => taken.includes(place));
    if (shared.length) return { kind: "position", subject: String(Math.min(...shared) + 1) };
    taken.push(...at);
  }
  const letter = letterWithoutRoom(clues, taken, length);
  if (letter) return { kind: "room", subject: letter };
}

/**
 * The first thing wrong with the lines, and the numbers of the lines at fault, from 1.
 * @param {Line[]} lines
 * @param {number} length
 * @returns {Problem | undefined}
 */
export function trouble(lines, length) {
  for (const [index, { tiles, foreign }] of lines.entries()) {
    if (foreign) return { kind: "foreign", lines: [index + 1], subject: foreign };
    if (tiles.length > length) return { kind: "long", lines: [index + 1], subject: "" };
  }

  let found = clash(lines, length);
  if (found) {
    // Leave out each line that the others clash without.
    let numbers = lines.map((line, index) => index + 1);
    for (let number = lines.length; number > 0; number--) {
      const others = numbers.filter((each) => each !== number);
      const remaining = clash(others.map((each) => lines[each - 1]), length);
      if (remaining) {
        numbers = others;
        found = remaining;
      }
    }
    return { ...found, lines: numbers };
  }

  const index = lines.findIndex(({ tiles }) => tiles.length > 0 && tiles.length < length);
  if (index >= 0) return { kind: "short", lines: [index + 1], subject: "" };
}

/**
 * @param {Word} word
 * @param {Clue} clue
 */
function fits({ letters }, { letter, least, most, at, notAt }) {
  const found = copies(letters, letter);
  if (found < least || found > most) return false;
  return at.every((place) => letters[place] === letter) &&
    notAt.every((place) => letters[place] !== letter);
}

/**
 * A score for each word, from its tier and from how evenly its traits split the words.
 * @param {Word[]} words
 */
function score(words) {
  const having = new Int32Array(traitIds.size);
  for (const { traits } of words) {
    for (const trait of traits) having[trait]++;
  }
  const split = (trait) => having[trait] * (words.length - having[trait]);
  const splits = words.map(({ traits }) => traits.reduce((sum, trait) => sum + split(trait), 0));
  const best = splits.reduce((a, b) => Math.max(a, b), 0);
  return words.map(({ tier }, index) => tier * best + splits[index] * TOP_TIER);
}

/**
 * How many words fit, and the best `wanted` of them.
 * @param {Word[]} words
 * @param {Line[]} lines
 * @param {number} length
 * @param {number} wanted
 * @returns {{count: number, first: string[]}}
 */
export function suggest(words, lines, length, wanted) {
  for (const clue of gather(lines, length)) words = words.filter((word) => fits(word, clue));
  const count = words.length;
  const scores = score(words);
  // Sorting bare numbers is far quicker, so they say which words to sort.
  const floor = new Float64Array(scores).sort()[count - wanted] ?? 0;
  const leaders = words.map((word, index) => index).filter((index) => scores[index] >= floor);
  leaders.sort((a, b) => scores[b] - scores[a]);
  return { count, first: leaders.slice(0, wanted).map((index) => words[index].text) };
}
