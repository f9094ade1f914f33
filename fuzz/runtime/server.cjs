// Runs a JavaScript solution once per case, each time in a new context with new standard streams.
// protocol.h describes the protocol.
"use strict";
const fs = require("fs");
const path = require("path");
const { Readable, Writable } = require("stream");
const vm = require("vm");

const [REQUESTS, REPLIES] = process.argv.slice(3).map(Number);
const EXIT = Symbol("exit");
const file = path.resolve(process.argv[2]);
const { isBuiltin } = require("module");
const source = fs.readFileSync(file, "utf8").replace(/^#!/, "//");
const script = new vm.Script(`(function (exports, require, module, __filename, __dirname) {${source}\n})`, {
  filename: file,
});

let current = { exitCode: 0 }; // what the solution knows as `process`

// A `finally` or a callback may still run after an exit, so what was written by then is noted.
const OUTPUTS = [1, 2];
let sizesAtExit;

function end(own, exitCode) {
  if (own.exited) return;
  Object.assign(own, { exitCode, exited: true });
  sizesAtExit = OUTPUTS.map((descriptor) => fs.fstatSync(descriptor).size);
}


// For what would outlast the case, or run only when the real process ends.
function askForPlainRuns() {
  const ONLY_PLAIN = -1;
  fs.writeSync(REPLIES, Int32Array.of(ONLY_PLAIN));
  process.reallyExit(0);
}

function writerTo(descriptor, owner) {
  return new Writable({
    write(chunk, _, done) {
      if (!owner.exited) fs.writeSync(descriptor, chunk);
      done();
    },
  });
}

function newProcess() {
  const own = Object.create(process);
  const stdin = new Readable({ read: () => stdin.push(fs.readFileSync("/dev/stdin")) + stdin.push(null) });
  const exit = (code = own.exitCode) => {
    end(own, code);
    throw EXIT;
  };
  const values = {
    stdin: Object.assign(stdin, { fd: 0 }),
    stdout: Object.assign(writerTo(1, own), { fd: 1 }),
    stderr: writerTo(2, own),
    argv: [process.argv[0], file],
    exitCode: 0,
    exit,
  };
  for (const name of ["on", "once", "addListener", "prependListener", "prependOnceListener"]) values[name] = askForPlainRuns;
  for (const [name, value] of Object.entries(values)) Object.defineProperty(own, name, { value, writable: true });
  return own;
}

function runCase() {
  current = newProcess();
  const module = { exports: {} };
  const load = (name) => (/^(node:)?process$/.test(name) ? current : isBuiltin(name) ? require(name) : askForPlainRuns());
  const globals = { Buffer, TextDecoder, performance, queueMicrotask, structuredClone };
  Object.assign(globals, require("timers"));
  globals.process = current;
  globals.console = new console.Console(current.stdout, current.stderr);
  script.runInNewContext(globals)(module.exports, Object.assign(load, { main: module }), module, file, path.dirname(file));
}

process.on("uncaughtException", (thrown) => {
  if (current.exited) return;
  fs.writeSync(2, `${thrown?.stack ?? thrown}\n`);
  end(current, 1);
});

// A case is over when nothing is left for the event loop.
process.on("beforeExit", () => {
  if (current.exited) OUTPUTS.forEach((descriptor, index) => fs.ftruncateSync(descriptor, sizesAtExit[index]));
  fs.writeSync(REPLIES, Int32Array.of((current.exitCode & 0xff) << 8));
  if (fs.readSync(REQUESTS, Buffer.alloc(1)) === 1) setImmediate(runCase);
});
