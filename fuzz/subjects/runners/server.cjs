// Runs a JavaScript solution once per case, each time in a new context with new standard streams.
// protocol.h describes the protocol.
"use strict";
const fs = require("fs");
const path = require("path");
const { Readable, Writable } = require("stream");
const vm = require("vm");

const [REQUESTS, REPLIES] = process.argv.slice(3).map(Number);
const EXIT = Symbol("exit");
const file = process.argv[2];
const source = fs.readFileSync(file, "utf8").replace(/^#!/, "//");
const script = new vm.Script(`(function (exports, require, module, __filename, __dirname) {${source}\n})`, {
  filename: file,
});

let current = { exitCode: 0 }; // what the solution knows as `process`

// Callbacks that are due may still run after an exit, but nothing that they print is heard.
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
    if (!own.exited) Object.assign(own, { exitCode: code, exited: true });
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
  for (const [name, value] of Object.entries(values)) Object.defineProperty(own, name, { value, writable: true });
  return own;
}

function runCase() {
  current = newProcess();
  const module = { exports: {} };
  const load = (name) => (/^(node:)?process$/.test(name) ? current : require(name));
  const globals = { Buffer, TextDecoder, performance, queueMicrotask, structuredClone };
  Object.assign(globals, require("timers"));
  globals.process = current;
  globals.console = new console.Console(current.stdout, current.stderr);
  script.runInNewContext(globals)(module.exports, Object.assign(load, { main: module }), module, file, path.dirname(file));
}

process.on("uncaughtException", (thrown) => {
  if (current.exited) return;
  fs.writeSync(2, `${thrown?.stack ?? thrown}\n`);
  Object.assign(current, { exitCode: 1, exited: true });
});

// A case is over when nothing is left for the event loop.
process.on("beforeExit", () => {
  fs.writeSync(REPLIES, Int32Array.of((current.exitCode & 0xff) << 8));
  if (fs.readSync(REQUESTS, Buffer.alloc(1)) === 1) setImmediate(runCase);
});
