// Starting cortado-lab and the browsers. CORTADO_BUILD names the build folder (default: build).
import { execFile, execFileSync, spawn } from "node:child_process";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import playwright from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const lab = path.resolve(root, process.env.CORTADO_BUILD ?? "build", "bin/cortado-lab");

/** A first argument that is an object holds options for the process, such as `cwd`. */
function split(args) {
  return typeof args[0] === "object" ? [{ cwd: root, ...args[0] }, args.slice(1)] : [{ cwd: root }, args];
}

export function runLab(...args) {
  const [options, words] = split(args);
  return promisify(execFile)(lab, words, options);
}

/** Returns the file's URL. */
export async function exportRun(file, ...args) {
  const [options, words] = split(args);
  await runLab(options, "export", "-o", file, ...words);
  return pathToFileURL(file).href;
}

export async function startView(...args) {
  const [options, words] = split(args);
  const child = spawn(lab, ["view", ...words], { ...options, stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(child.stdout)) {
    if (line.startsWith("http")) return { child, url: new URL(line) };
  }
  throw new Error("cortado-lab view printed no address");
}

function pathOf(command) {
  return execFileSync("sh", ["-c", `command -v ${command}`], { encoding: "utf8" }).trim();
}

export function startBrowser() {
  return playwright.chromium.launch({ executablePath: pathOf("chromium"), args: ["--disable-gpu", "--disable-quic"] });
}

/** Playwright's `firefox` is a patched one. This drives a stock one, and keeps it from calling home. */
export function startFirefox() {
  return playwright._bidiFirefox.launch({ executablePath: pathOf("firefox-esr"), firefoxUserPrefs: { "network.dns.disabled": true } });
}
