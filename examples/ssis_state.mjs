// @ts-check
/** The SSIS CDC state string: a lenient reader and a canonical writer. */

import { Buffer } from "node:buffer";

/**
 * @typedef {keyof typeof REQUIRED} Name
 * @typedef {{ start: bigint, end?: bigint }} InitialRange
 * @typedef {"too-long" | "unknown-state" | "bad-lsn" | "bad-timestamp"
 *   | "unexpected-component" | "missing-component"} FaultKind
 */

/**
 * LSNs need 80 bits and ticks need 62, so both are bigints.
 *
 * @typedef {object} State
 * @property {Name | "INITIAL"} name
 * @property {bigint} [cs] The last LSN processed.
 * @property {bigint} [ce] The end of the open range.
 * @property {InitialRange} [ir] LSNs on either side of the initial load.
 * @property {bigint} [ts] The time of writing, in 100 ns ticks since 0001-01-01 UTC.
 * @property {string} [er] What went wrong.
 */

/** The names that a string may open with, and what each needs besides a timestamp. */
const REQUIRED = /** @type {const} */ ({
  ILSTART: ["ir"],
  ILEND: ["ir"],
  ILUPDATE: ["cs", "ce", "ir"],
  TFSTART: ["cs", "ce"],
  TFEND: ["cs"],
  TFREDO: ["cs", "ce"],
  ERROR: [],
});

const TAG_ORDER = ["CS", "CE", "IR", "TS", "ER"];
const MAX_STATE_BYTES = 1024;
const MAX_ERROR_BYTES = 768;
const BLANKS = " \t\r\n";

const TICKS_PER_SECOND = 10_000_000n;
const LAST_TICK = 3_155_378_975_999_999_999n;
const YEAR_ONE_MS = Date.parse("0001-01-01T00:00:00Z");
const CALENDAR_TIME = /^(\d{4}-\d\d-\d\d)[Tt ](\d\d:\d\d:\d\d)(?:\.(\d{1,7}))?[Zz]?$/;

/** Why a string is unreadable, and where. */
export class StateError extends Error {
  /**
   * @param {FaultKind} kind
   * @param {number} offset In UTF-8 bytes from the start of the untrimmed input.
   */
  constructor(kind, offset) {
    super(`${kind} at byte ${offset}`);
    this.kind = kind;
    this.offset = offset;
  }
}

/**
 * @param {string} text
 * @returns {bigint | undefined} Undefined unless the text is an LSN.
 */
export function parseLsn(text) {
  const match = /^(?:0[Xx])?([0-9A-Fa-f]{1,20})$/.exec(text);
  return match ? BigInt(`0x${match[1]}`) : undefined;
}

/** @param {bigint} lsn */
export function formatLsn(lsn) {
  return `0x${lsn.toString(16).toUpperCase().padStart(20, "0")}`;
}

/**
 * @param {string} text A calendar time or a count of ticks.
 * @returns {bigint | undefined} Ticks; undefined unless the text is a time.
 */
export function parseTime(text) {
  if (/^\d{18,19}$/.test(text)) {
    return BigInt(text) <= LAST_TICK ? BigInt(text) : undefined;
  }
  const match = CALENDAR_TIME.exec(text);
  if (!match) return undefined;
  const [, day, clock, fraction = ""] = match;
  const wholeSecond = `${day}T${clock}.000Z`;
  const ms = Date.parse(wholeSecond);
  if (Number.isNaN(ms) || ms < YEAR_ONE_MS) return undefined;
  // Date rolls 30 February and 24:00 forward, so only a round trip shows that a time exists.
  if (new Date(ms).toISOString() !== wholeSecond) return undefined;
  return BigInt((ms - YEAR_ONE_MS) / 1000) * TICKS_PER_SECOND + BigInt(fraction.padEnd(7, "0"));
}

/** @param {bigint} ticks */
export function formatTime(ticks) {
  const date = new Date(YEAR_ONE_MS + Number(ticks / TICKS_PER_SECOND) * 1000);
  const fraction = String(ticks % TICKS_PER_SECOND).padStart(7, "0");
  return date.toISOString().replace("000Z", fraction);
}

/** Walks the slash-separated tokens of a string, with its outer blanks dropped. */
class Scanner {
  /** @param {string} input */
  constructor(input) {
    // Latin-1 gives one character to each UTF-8 byte, which makes every index a byte offset.
    const bytes = Buffer.from(input, "utf8").toString("latin1");
    if (bytes.length > MAX_STATE_BYTES) throw new StateError("too-long", MAX_STATE_BYTES);

    // String.prototype.trim would also drop form feeds, no-break spaces and more.
    let start = 0;
    let end = bytes.length;
    while (start < end && BLANKS.includes(bytes[start])) start++;
    while (start < end && BLANKS.includes(bytes[end - 1])) end--;

    this.bytes = bytes.slice(0, end);
    this.position = start;
    this.tokenStart = start;
    this.tokenHadSlash = false;
  }

  atEnd() {
    return this.position === this.bytes.length;
  }

  /** Takes the next token and the slash after it. At the end, every token is empty. */
  token() {
    const slash = this.bytes.indexOf("/", this.position);
    this.tokenStart = this.position;
    this.tokenHadSlash = slash >= 0;
    this.position = this.tokenHadSlash ? slash + 1 : this.bytes.length;
    return this.bytes.slice(this.tokenStart, this.tokenHadSlash ? slash : undefined);
  }

  /** Takes a name or a tag. Only ASCII is folded: toUpperCase alone turns U+00DF into "SS". */
  keyword() {
    return this.token().replace(/[a-z]+/g, (letters) => letters.toUpperCase());
  }

  lsn() {
    return parseLsn(this.token()) ?? this.reject("bad-lsn");
  }

  optionalLsn() {
    const token = this.token();
    return token === "" ? undefined : (parseLsn(token) ?? this.reject("bad-lsn"));
  }

  time() {
    return parseTime(this.token()) ?? this.reject("bad-timestamp");
  }

  /** Takes all that is left, slashes included, except for one closing slash. */
  errorText() {
    const text = this.bytes.slice(this.position).replace(/\/$/, "");
    if (text.length > MAX_ERROR_BYTES) {
      throw new StateError("too-long", this.position + MAX_ERROR_BYTES);
    }
    this.position = this.bytes.length;
    return Buffer.from(text, "latin1").toString("utf8");
  }

  /**
   * Blames the token taken last.
   *
   * @param {FaultKind} kind
   * @returns {never}
   */
  reject(kind) {
    throw new StateError(kind, this.tokenStart);
  }
}

/**
 * @param {string} word
 * @returns {word is Name}
 */
function isName(word) {
  return Object.hasOwn(REQUIRED, word);
}

/**
 * @param {string} input
 * @returns {State}
 * @throws {StateError} For the leftmost fault.
 */
export function parseState(input) {
  const scanner = new Scanner(input);
  if (scanner.atEnd()) return { name: "INITIAL" };

  const name = scanner.keyword();
  if (!isName(name)) return scanner.reject("unknown-state");

  /** @type {State} */
  const state = { name };
  let previousRank = -1;
  while (!scanner.atEnd()) {
    const tag = scanner.keyword();
    const rank = TAG_ORDER.indexOf(tag);
    if (rank <= previousRank) scanner.reject("unexpected-component");
    previousRank = rank;

    if (tag === "CS") state.cs = scanner.lsn();
    else if (tag === "CE") state.ce = scanner.lsn();
    else if (tag === "IR") state.ir = { start: scanner.lsn(), end: scanner.optionalLsn() };
    else if (tag === "TS") state.ts = scanner.time();
    else if (state.ts !== undefined && scanner.tokenHadSlash) state.er = scanner.errorText();
    else scanner.reject("unexpected-component");
  }

  if (state.ts === undefined || REQUIRED[name].some((part) => state[part] === undefined)) {
    throw new StateError("missing-component", scanner.position);
  }
  return state;
}

/** @param {State} state */
export function formatState({ name, cs, ce, ir, ts, er }) {
  if (name === "INITIAL") return "";
  let text = `${name}/`;
  if (cs !== undefined) text += `CS/${formatLsn(cs)}/`;
  if (ce !== undefined) text += `CE/${formatLsn(ce)}/`;
  if (ir !== undefined) {
    text += `IR/${formatLsn(ir.start)}/${ir.end === undefined ? "" : formatLsn(ir.end)}/`;
  }
  if (ts !== undefined) text += `TS/${formatTime(ts)}/`;
  if (er !== undefined) text += `ER/${er}/`;
  return text;
}
