// The real `congkak`, in a folder of its own.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";

const BUILD = path.resolve(process.env.CONGKAK_BUILD ?? "build");
const CONGKAK = path.join(BUILD, "bin/congkak");
export const GREEDY_BOT = path.join(BUILD, "bin/congkak-bot-greedy");
export const SCRIPTED_BOT = path.join(BUILD, "tests/bin/scripted-bot");

export class Arena {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "congkak-browser-"));
  options = { cwd: this.folder, env: { ...process.env, CONGKAK_DB: this.path("arena.db") } };
  children = [];

  path(name) {
    return path.join(this.folder, name);
  }

  congkak(...words) {
    return execFileSync(CONGKAK, words, {
      ...this.options,
      stdio: "pipe",
      encoding: "utf8",
      maxBuffer: 1 << 26,
    });
  }

  json(...words) {
    return JSON.parse(this.congkak(...words, "--format", "json"));
  }

  /** Returns the file's name. No bot is ever late, however busy the machine is. */
  configure(config) {
    const file = `${this.children.length}-${fs.readdirSync(this.folder).length}.yaml`;
    const time = { move_ms: 600_000, startup_ms: 600_000 };
    fs.writeFileSync(this.path(file), JSON.stringify({ time, concurrency: 1, ...config }));
    return file;
  }

  /** Plays a tournament whose games are the same in every run. Returns its file's name. */
  run(config) {
    const file = this.configure({ seed: "the same games in every run", ...config });
    this.congkak("run", file);
    return file;
  }

  /** Writes a report, and returns its address. */
  report(folder, ...options) {
    return pathToFileURL(this.congkak("report", folder, ...options).trim()).href;
  }

  start(...words) {
    const child = spawn(CONGKAK, words, this.options);
    child.complaints = "";
    child.stderr.on("data", (text) => (child.complaints += text));
    child.ended = once(child, "close");
    this.children.push(child);
    return child;
  }

  /** Returns its address. */
  async serve(port = "0") {
    const server = (this.server = this.start("serve", "--port", port));
    const [line] = await Promise.race([once(server.stdout, "data"), server.ended]);
    if (server.exitCode !== null) throw new Error(server.complaints);
    return String(line).trim();
  }

  async stop() {
    for (const child of this.children) child.kill("SIGINT");
    await Promise.all(this.children.map((child) => child.ended));
  }

  /** Throws if a process does not end as it should, which is how a sanitizer's finding shows. */
  async close() {
    await this.stop();
    fs.rmSync(this.folder, { recursive: true });
    const failed = this.children.find((child) => ![0, 130].includes(child.exitCode));
    if (failed) throw new Error(`${failed.spawnargs.join(" ")}: ${failed.complaints}`);
  }
}

/** For a case that needs a database of its own. */
export async function withArena(body) {
  const arena = new Arena();
  await body(arena).finally(() => arena.close());
}

/** The first of these programs on PATH, unless the environment's `variable` names another. */
export function findBrowser(variable, names) {
  const places = names.flatMap((name) =>
    process.env.PATH.split(":").map((folder) => path.join(folder, name)),
  );
  const found = process.env[variable] ?? places.find((file) => fs.existsSync(file));
  if (!found) throw new Error(`${names[0]} is not on PATH; install it, or set $${variable}`);
  return found;
}
