// @ts-check
/**
 * The whole SSIS CDC state machine as a controller, for Node 18 or later.
 *
 * Check it with: lsncheck check --conform -- node examples/ssis_machine.mjs
 */

import process from "node:process";

import {
  StateError,
  formatLsn,
  formatState,
  parseLsn,
  parseState,
  parseTime,
} from "./ssis_state.mjs";

/** @typedef {import("./ssis_state.mjs").State} State */

/**
 * @typedef {object} Request
 * @property {string} op
 * @property {string} state
 * @property {bigint} log
 * @property {bigint} min
 * @property {bigint} [max] Absent until the first capture.
 * @property {bigint} [lsn] A snapshot's LSN, for MarkCdcStart.
 * @property {bigint} now
 */

/**
 * @typedef {object} Outcome
 * @property {string} rule
 * @property {State} [next] Absent where the stored string must stay as it is.
 * @property {string} [error]
 */

const OPERATIONS = [
  "MarkInitialLoadStart",
  "MarkInitialLoadEnd",
  "MarkCdcStart",
  "ResetCdcState",
  "GetProcessingRange",
  "MarkProcessedRange",
];

const LAST_LSN = (1n << 80n) - 1n;

/** @param {bigint} lsn */
function after(lsn) {
  return lsn < LAST_LSN ? lsn + 1n : lsn;
}

/** @param {bigint} lsn */
function before(lsn) {
  return lsn > 0n ? lsn - 1n : lsn;
}

/**
 * @param {bigint} a
 * @param {bigint} b
 */
function greater(a, b) {
  return a > b ? a : b;
}

/**
 * Unwraps a component that the state's name guarantees.
 *
 * @template T
 * @param {T | undefined} component
 * @returns {T}
 */
function present(component) {
  if (component === undefined) throw new TypeError("the state lacks a required component");
  return component;
}

// The rules. In the functions that take a state, undefined means "not allowed from here".

/**
 * @param {State} state
 * @param {Request} request
 * @returns {Outcome | undefined}
 */
function endLoad({ name, ir }, { log, min }) {
  const end = after(log);
  switch (name) {
    case "ILSTART":
      return { rule: "load-end", next: { name: "ILEND", ir: { start: present(ir).start, end } } };
    case "INITIAL":
      return { rule: "load-end-only", next: { name: "ILEND", ir: { start: before(min), end } } };
    default:
      return undefined;
  }
}

/**
 * @param {State} state
 * @param {Request} request
 * @returns {Outcome | undefined}
 */
function openRange({ name, cs, ce, ir }, { log, max }) {
  switch (name) {
    case "ILEND": {
      if (max === undefined) return { rule: "update-open", error: "no-max-lsn" };
      const { start, end = after(log) } = present(ir);
      const done = cs ?? start;
      return {
        rule: "update-open",
        next: { name: "ILUPDATE", cs: done, ce: greater(done, max), ir: { start, end } },
      };
    }
    case "ILUPDATE":
      return { rule: "update-redo", next: { name, cs, ce, ir } };
    case "TFEND":
      if (max === undefined) return { rule: "feed-open", error: "no-max-lsn" };
      return { rule: "feed-open", next: { name: "TFSTART", cs, ce: greater(present(cs), max) } };
    case "TFSTART":
    case "TFREDO":
      return { rule: "feed-redo", next: { name: "TFREDO", cs, ce } };
    default:
      return undefined;
  }
}

/**
 * @param {State} state
 * @returns {Outcome | undefined}
 */
function closeRange({ name, cs, ce, ir }) {
  if (name !== "ILUPDATE" && name !== "TFSTART" && name !== "TFREDO") return undefined;
  const done = greater(present(cs), present(ce));
  if (name !== "ILUPDATE") return { rule: "feed-done", next: { name: "TFEND", cs: done } };

  const { end } = present(ir);
  return end !== undefined && done >= end
    ? { rule: "update-done", next: { name: "TFEND", cs: done } }
    : { rule: "update-partial", next: { name: "ILEND", cs: done, ir } };
}

/**
 * @param {State} state
 * @param {Request} request
 * @returns {Outcome}
 */
function refuseOperation({ name, cs, ce, ir }, { op }) {
  const error = "unexpected-operation";
  if (name === "ERROR") return { rule: "stay-error", error };
  const er = `${op} is not allowed in ${name}`;
  return { rule: "unexpected", error, next: { name: "ERROR", cs, ce, ir, er } };
}

/**
 * @param {Request} request
 * @returns {Outcome}
 */
function decide(request) {
  const { op, log, min, max, lsn } = request;

  // These three never read the old string, so they are the way out of a damaged one.
  switch (op) {
    case "MarkInitialLoadStart":
      return { rule: "load-start", next: { name: "ILSTART", ir: { start: log } } };
    case "MarkCdcStart":
      return { rule: "cdc-start", next: { name: "TFEND", cs: lsn ?? log } };
    case "ResetCdcState":
      if (max === undefined || max < min) return { rule: "reset", error: "no-max-lsn" };
      return { rule: "reset", next: { name: "TFEND", cs: max } };
  }

  let state;
  try {
    state = parseState(request.state);
  } catch (error) {
    if (error instanceof StateError) return { rule: "bad-state", error: "bad-state" };
    throw error;
  }

  let outcome;
  if (op === "MarkInitialLoadEnd") outcome = endLoad(state, request);
  else if (op === "GetProcessingRange") outcome = openRange(state, request);
  else outcome = closeRange(state);
  return outcome ?? refuseOperation(state, request);
}

/**
 * The range that a newly opened state stands for, and the warnings that go with it.
 *
 * @param {string} rule
 * @param {State} opened
 * @param {Request} request
 */
function describeRange(rule, opened, { log, min }) {
  const cs = present(opened.cs);
  const ce = present(opened.ce);
  const reprocessing = opened.name === "ILUPDATE" || opened.name === "TFREDO";
  const range = ce > cs ? { from: formatLsn(after(cs)), to: formatLsn(ce), reprocessing } : null;

  const warnings = [];
  if (rule === "update-redo" || rule === "feed-redo") warnings.push("unfinished-run");
  if (range && after(cs) < min) warnings.push("retention-gap");
  if (cs > log) warnings.push("ahead-of-log");
  return { range, warnings };
}

/** @param {Request} request */
function step(request) {
  const { rule, next, error } = decide(request);
  const state = next ? formatState({ ...next, ts: request.now }) : request.state;
  if (request.op === "GetProcessingRange" && next && !error) {
    return { state, ...describeRange(rule, next, request), rule };
  }
  return { state, error, rule };
}

// The protocol. Every fault in a request is a SyntaxError, as those of JSON.parse are.

/**
 * @param {Record<string, unknown>} message
 * @returns {Request}
 */
function readRequest(message) {
  /**
   * @template T
   * @param {string} key
   * @param {(text: string) => T | undefined} parse
   */
  function required(key, parse) {
    const text = message[key];
    const value = typeof text === "string" ? parse(text) : undefined;
    if (value === undefined) throw new SyntaxError(`"${key}" is missing or invalid`);
    return value;
  }

  /** @param {string} key */
  function optionalLsn(key) {
    return message[key] === undefined || message[key] === null
      ? undefined
      : required(key, parseLsn);
  }

  const op = required("op", (text) => OPERATIONS.find((known) => known === text));
  return {
    op,
    state: required("state", String),
    log: required("log_lsn", parseLsn),
    min: required("min_lsn", parseLsn),
    max: optionalLsn("max_lsn"),
    lsn: op === "MarkCdcStart" ? optionalLsn("lsn") : undefined,
    now: required("now", parseTime),
  };
}

/** @param {string} line */
function answer(line) {
  try {
    const message = JSON.parse(line) ?? {};
    if (message.op === "Hello") {
      return { protocol: 1, operations: OPERATIONS, flags_reprocessing: true };
    }
    return step(readRequest(message));
  } catch (error) {
    if (error instanceof SyntaxError) return { error: "bad-request", message: error.message };
    throw error;
  }
}

/**
 * Splits at LF alone. Some versions of node:readline also split at U+2028 and U+2029, which JSON
 * allows unescaped inside a string.
 *
 * @param {AsyncIterable<string>} chunks
 */
async function* lines(chunks) {
  let partial = "";
  for await (const chunk of chunks) {
    const pieces = (partial + chunk).split("\n");
    partial = pieces.pop() ?? "";
    yield* pieces;
  }
  if (partial !== "") yield partial;
}

for await (const line of lines(process.stdin.setEncoding("utf8"))) {
  process.stdout.write(`${JSON.stringify(answer(line))}\n`);
}
