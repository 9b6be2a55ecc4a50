// Starting cortado-lab and Chromium. CORTADO_BUILD names the build folder (default: build).
import { execFile, execFileSync, spawn } from "node:child_process";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const lab = path.resolve(root, process.env.CORTADO_BUILD ?? "build", "bin/cortado-lab");

export function runLab(...args) {
  return promisify(execFile)(lab, args, { cwd: root });
}

/** Returns the file's URL. */
export async function exportRun(file, ...args) {
  await runLab("export", "-o", file, ...args);
  return pathToFileURL(file).href;
}

export async function startView(...args) {
  const child = spawn(lab, ["view", ...args], { cwd: root, stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(child.stdout)) {
    if (line.startsWith("http")) return { child, url: new URL(line) };
  }
  throw new Error("cortado-lab view printed no address");
}

export function startBrowser() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
