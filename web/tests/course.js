// A simulated class: its list, and the work that it hands in for a set.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const QUESTION = readFileSync(new URL("../../docs/samples/question.toml", import.meta.url), "utf8");

/** @param {number} size */
export function classList(size) {
  const row = (_, k) => `Student,Ñ${k + 1},${1001 + k},s${k + 1}@example.org,-\n`;
  return `First name,Last name,ID number,Email address,Week 3\n${Array.from({ length: size }, row).join("")}`;
}

/**
 * Zips a sheet for each key, named as Moodle names them. The second cannot be read, the third is a
 * scan, and every fourth has a slip.
 * @param {string} keys
 * @param {string} folder
 */
export function handIn(keys, folder) {
  readdirSync(keys).forEach((name, k) => {
    let sheet = readFileSync(join(keys, name), "utf8").replace(/^\[marking\][^]*/m, "");
    if (k === 1) sheet = sheet.replace(/^u1 = .*/m, 'u1 = "see the back of the page"');
    if (k % 4 === 3) sheet = sheet.replace(/^eigenvalues = .*/m, 'eigenvalues = "1000 3"');
    const own = join(folder, "work", `Student Ñ${k + 1}_${770001 + k}_assignsubmission_file`);
    mkdirSync(own, { recursive: true });
    writeFileSync(join(own, k === 2 ? "scan.pdf" : name), k === 2 ? "%PDF-1.4" : sheet);
  });
  execFileSync("python3", ["-m", "zipfile", "-c", "../download.zip", ...readdirSync(join(folder, "work"))], { cwd: join(folder, "work") });
  return join(folder, "download.zip");
}
