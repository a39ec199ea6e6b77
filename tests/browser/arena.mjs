// The real `congkak`, in a folder of its own.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const BUILD = path.resolve(process.env.CONGKAK_BUILD ?? "build");
const CONGKAK = path.join(BUILD, "bin/congkak");
export const SCRIPTED_BOT = path.join(BUILD, "tests/bin/scripted-bot");

export class Arena {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "congkak-browser-"));
  options = { cwd: this.folder, env: { ...process.env, CONGKAK_DB: this.path("arena.db") } };
  children = [];

  path(name) {
    return path.join(this.folder, name);
  }

  congkak(...words) {
    return execFileSync(CONGKAK, words, { ...this.options, stdio: "pipe", encoding: "utf8" });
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

  start(...words) {
    const child = spawn(CONGKAK, words, this.options);
    child.complaints = "";
    child.stderr.on("data", (text) => (child.complaints += text));
    child.ended = once(child, "close");
    this.children.push(child);
    return child;
  }

  /** Returns its address. */
  async serve() {
    const server = this.start("serve", "--port", "0");
    const [line] = await Promise.race([once(server.stdout, "data"), server.ended]);
    if (server.exitCode !== null) throw new Error(server.complaints);
    return String(line).trim();
  }

  /** Throws if a process does not end as it should, which is how a sanitizer's finding shows. */
  async close() {
    for (const child of this.children) child.kill("SIGINT");
    await Promise.all(this.children.map((child) => child.ended));
    fs.rmSync(this.folder, { recursive: true });
    const failed = this.children.find((child) => ![0, 130].includes(child.exitCode));
    if (failed) throw new Error(`${failed.spawnargs.join(" ")}: ${failed.complaints}`);
  }
}
