// The harness for JavaScript and TypeScript. The solution runs in a worker, since only a worker's
// stack can be made large.
"use strict";
const fs = require("fs");
const modules = require("module");
const os = require("os");
const path = require("path");
const util = require("util");
const vm = require("vm");
const { Worker, isMainThread, workerData } = require("worker_threads");

/**
 * @typedef {{file: string, entry: string, packages: string, folder: string, shape: string, answerType: string,
 *   stackBytes: number, heapBytes: number, hasTypes: boolean, counts: boolean}} Settings
 */
/** @type {Settings} */
const settings = isMainThread ? JSON.parse(process.argv[2]) : workerData.settings;
const requirePackage = modules.createRequire(path.join(settings.packages, settings.file));
const requireFile = modules.createRequire(path.join(settings.folder, settings.file));

/**
 * Finds a package from the current folder, and a relative path from the user's file. A file that does
 * not load as it is, such as one with types, counts as missing.
 * @type {(name: string) => any}
 */
function userRequire(name) {
  if (!name.startsWith(".")) return requirePackage(name);
  try {
    return requireFile(name);
  } catch {
    throw Object.assign(new Error(`Cannot find module '${name}'`), { code: "MODULE_NOT_FOUND" });
  }
}

/** What LeetCode offers a solution without an import, and the package that each comes from. */
const OFFERED = {
  _: "lodash",
  Queue: "@datastructures-js/queue",
  Deque: "@datastructures-js/deque",
  PriorityQueue: "@datastructures-js/priority-queue",
  MinPriorityQueue: "@datastructures-js/priority-queue",
  MaxPriorityQueue: "@datastructures-js/priority-queue",
};

/** Methods that LeetCode's Node.js has, by the version that brought them. */
const NEW_METHODS = {
  18: /\.(at|findLast|findLastIndex) is not a function/,
  20: /\.(toSorted|toReversed|toSpliced|with) is not a function/,
  22: /\.(groupBy|union|intersection|difference|symmetricDifference|is(Subset|Superset)Of|isDisjointFrom|(keys|values|entries)\(\.*\)\.\w+) is not a function/,
};

/** @type {(fd: number, text: string | Uint8Array) => boolean} */
function write(fd, text) {
  for (let rest = Buffer.from(text); rest.length > 0; ) rest = rest.subarray(fs.writeSync(fd, rest));
  return true;
}

/** @type {(text: string) => void} */
function reply(text) {
  write(1, `\n${process.env.SOLVEBENCH_TAG} ${text.slice(0, 1000).replace(/\n/g, "\\n").replace(/\r/g, "\\r")}\n`);
}

/** @type {(fd: number) => Generator<string>} */
function* lines(fd) {
  const chunk = Buffer.alloc(1 << 16);
  let text = "";
  for (let size; (size = fs.readSync(fd, chunk)) > 0; ) {
    text += chunk.toString("latin1", 0, size);
    if (text.endsWith("\n")) {
      yield text.trimEnd();
      text = "";
    }
  }
}

/** @type {() => unknown} */
function load() {
  for (const [name, library] of Object.entries(OFFERED)) {
    Object.defineProperty(globalThis, name, {
      configurable: true,
      get: () => (name === "_" ? userRequire(library) : userRequire(library)[name]),
      set: (value) => Object.defineProperty(globalThis, name, { value, writable: true }),
    });
  }
  let source = fs.readFileSync(settings.file, "utf8");
  if (settings.hasTypes) source = modules.stripTypeScriptTypes(source, { sourceUrl: settings.file });
  const module = { exports: {} };
  const run = vm.compileFunction(`${source}\n;return ${settings.entry}`, ["require", "module", "exports"], { filename: settings.file });
  return run(Object.assign((/** @type {string} */ name) => userRequire(name), { main: {} }), module, module.exports);
}

/**
 * A number may stand for a boolean, as in `return n % 4`. Other types show as they are.
 * @type {(answer: unknown) => string}
 */
function answerText(answer) {
  const whole = Number.isInteger(answer) || typeof answer === "bigint";
  if (settings.answerType === "boolean" && whole) return String(Boolean(answer));
  if (settings.answerType === "integer" && whole) return String(answer);
  if (settings.answerType === "word" && typeof answer === "string") return answer;
  return util.inspect(answer, { breakLength: Infinity });
}

/** @type {(stack: string) => number} */
function lineOf(stack) {
  const [, line = 0, column = 1] = stack.match(new RegExp(`${settings.file}:(\\d+)(?::(\\d+))?`)) || [];
  if (!line || !fs.existsSync(`${settings.file}.map`)) return Number(line);
  const map = new modules.SourceMap(JSON.parse(fs.readFileSync(`${settings.file}.map`, "utf8")));
  return map.findEntry(line - 1, column - 1).originalLine + 1 || 0;
}

/** @type {(error: unknown) => string} */
function failure(error) {
  if (!util.types.isNativeError(error)) return `crash 0 0 threw ${util.inspect(error)}`;
  if (error.code === "MODULE_NOT_FOUND") return `lacks 0 0 the package ${error.message.split("'")[1]}`;
  if (error.code === "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX") return `lacks 0 0 the TypeScript compiler tsc (${error.message})`;
  for (const [version, methods] of Object.entries(NEW_METHODS)) {
    if (parseInt(process.versions.node) < Number(version) && methods.test(error.message)) return `lacks 0 0 Node.js ${version} or later (${error.message})`;
  }
  return `${/allocation failed/.test(error.message) ? "memory" : "crash"} ${lineOf(error.stack)} 0 ${error.name}: ${error.message}`;
}

/**
 * Starts to count the blocks that run in the user's file, with V8's own coverage.
 * @type {() => () => bigint}
 */
function stepCounter() {
  const session = new (require("inspector").Session)();
  session.connect();
  session.post("Profiler.enable");
  session.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  let steps = 0n;
  return () => {
    session.post("Profiler.takePreciseCoverage", (_, { result }) => {
      const functions = result.filter((script) => script.url.endsWith(settings.file)).flatMap((script) => script.functions);
      for (const range of functions.flatMap((covered) => covered.ranges)) steps += BigInt(range.count);
    });
    return steps;
  };
}

/**
 * Starts to add up the bytes that are allocated, with those that the collector frees meanwhile.
 * The result is what the reply gains, which is nothing before Node.js 18.15.
 * @type {() => () => string}
 */
function byteCounter() {
  const v8 = require("v8");
  if (!v8.GCProfiler) return () => "";
  const collections = new v8.GCProfiler();
  collections.start();
  const start = v8.getHeapStatistics().used_heap_size;
  return () => {
    let bytes = v8.getHeapStatistics().used_heap_size - start;
    for (const { beforeGC, afterGC } of collections.stop().statistics) {
      bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
    }
    return `,${bytes}`;
  };
}

/** @type {(requests: number) => void} */
function serve(requests) {
  const reading = settings.counts ? stepCounter() : process.hrtime.bigint;
  const solve = load();
  if (typeof solve !== "function") return reply("missing");
  reply("ready");
  const hasRow = settings.shape.startsWith("r");
  for (const request of lines(requests)) {
    const numbers = request.split(" ").map(Number);
    const integers = numbers.splice(numbers.length - settings.shape.length + Number(hasRow));
    const copies = Array.from({ length: numbers[0] }, () => (hasRow ? [numbers.slice(1), ...integers] : integers));
    let answer;
    const start = reading();
    const bytesSince = settings.counts ? byteCounter() : null;
    for (const input of copies) answer = solve(...input);
    const bytes = bytesSince ? bytesSince() : "";
    const spent = reading() - start;
    reply(`answer ${copies.length} ${spent}${bytes} ${answerText(answer)}`);
  }
}

/**
 * Moves the requests out of the solution's reach, where the system allows it.
 * @type {() => number}
 */
function takeStdin() {
  if (process.platform === "win32") return 0;
  const requests = fs.openSync("/dev/stdin", "r");
  fs.closeSync(0);
  fs.openSync(os.devNull, "r");
  return requests;
}

if (isMainThread) {
  const resourceLimits = { stackSizeMb: settings.stackBytes / 2 ** 20, maxOldGenerationSizeMb: settings.heapBytes / 2 ** 20 };
  const worker = new Worker(__filename, { workerData: { settings, requests: takeStdin() }, resourceLimits, stdout: true, stderr: true });
  worker.on("exit", (status) => process.exit(status));
} else {
  // A worker's prints would wait for its event loop, which never gets a turn.
  process.stdout.write = (text) => write(1, text);
  process.stderr.write = (text) => write(2, text);
  try {
    serve(workerData.requests);
  } catch (error) {
    reply(failure(error));
  }
  process.exit(0);
}
