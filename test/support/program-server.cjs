// Runs the built program again and again in one process, which saves starting Node and compiling the bundles.
// Each run evaluates the bundles anew, with its own arguments, environment, folder and standard streams.
// program.ts is the client: a request and a reply are each one line of JSON in a named pipe.
const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const vm = require("node:vm");

const [bin, folder] = process.argv.slice(2);
const requests = fs.openSync(path.join(folder, "requests"), "r");
const replies = fs.openSync(path.join(folder, "replies"), "w");
const requireInstalled = createRequire(bin);
const { Script } = vm;
const { exit } = process;

// The program calls this only as its last step, so a run always ends when the event loop is empty.
process.exit = (code = process.exitCode) => void (process.exitCode = code);

const compiled = new Map();

function shutDown() {
  fs.rmSync(folder, { recursive: true });
  exit(0);
}

function compileOnce(filename, readSource) {
  if (!compiled.has(filename))
    compiled.set(filename, new Script(readSource(), { filename }));
  return compiled.get(filename);
}

// The program's own code cache has nothing to add here, so it is left empty. start-up.test.ts covers it.
vm.Script = function (source, { filename }) {
  const script = compileOnce(filename, () => source);
  return {
    runInThisContext: () => script.runInThisContext(),
    createCachedData: () => Buffer.alloc(1),
  };
};

function load(file, modules) {
  if (!modules[file]) {
    const module = (modules[file] = { exports: {} });
    const body = () => fs.readFileSync(file, "utf8").replace(/^#!/, "//");
    // The parameters are in the order of cached-run.ts, which may have compiled the same file.
    const script = compileOnce(
      file,
      () => `(function (module, require, exports, __dirname) {${body()}\n})`,
    );
    const dist = path.dirname(file);
    const require = (name) =>
      name.startsWith("./")
        ? load(path.join(dist, name), modules)
        : requireInstalled(name);
    require.cache = modules;
    script.runInThisContext()(module, require, module.exports, dist);
  }
  return modules[file].exports;
}

/** Gives a function that undoes what libraries, such as graceful-fs and signal-exit, patch into `object`. */
function snapshot(object) {
  const before = Object.getOwnPropertyDescriptors(object);
  return () => {
    for (const key of Reflect.ownKeys(object))
      if (!(key in before)) Reflect.deleteProperty(object, key);
    for (const [key, property] of Object.entries(before)) {
      if (typeof property.value === "function")
        Object.defineProperty(object, key, property);
    }
  };
}

function readRequest() {
  const chunk = Buffer.allocUnsafe(64 * 1024);
  let bytes = Buffer.alloc(0);
  while (!bytes.includes("\n")) {
    const length = fs.readSync(requests, chunk);
    if (length === 0) shutDown();
    bytes = Buffer.concat([bytes, chunk.subarray(0, length)]);
  }
  return JSON.parse(bytes.toString());
}

function serve() {
  const { args, cwd, env } = readRequest();
  // A new descriptor takes the lowest free number.
  for (const [descriptor, name] of ["stdin", "stdout", "stderr"].entries()) {
    fs.closeSync(descriptor);
    fs.openSync(path.join(folder, name), descriptor === 0 ? "r" : "w");
  }
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  process.argv = [process.execPath, bin, ...args];

  const restores = [process, fs].map(snapshot);
  const events = process.eventNames();
  process.once("beforeExit", (code) => {
    for (const restore of restores) restore();
    for (const event of process.eventNames())
      if (!events.includes(event)) process.removeAllListeners(event);
    process.exitCode = undefined;
    fs.writeSync(replies, `${code}\n`);
    setImmediate(serve);
  });
  load(bin, {});
}

serve();
