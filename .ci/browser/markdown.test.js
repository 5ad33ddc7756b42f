// Reads the Markdown as GitHub does: the Markdown first, and then the mathematics that is left.
import assert from "node:assert/strict";
import { test } from "node:test";
import katex from "katex";
import MarkdownIt from "markdown-it";
import { PAGES, exported, saved } from "./pages.js";

const markdownIt = new MarkdownIt({ html: true });
const GUARDED = /(?<=^|[ (])\$`([^`]+)`\$(?!\w)/g;
const PLAIN = /^\$\$([^$]+)\$\$$|(?<=^|[ (])\$([^\s$](?:[^$]*[^\s$])?)\$(?!\w)/g;

/**
 * The formulas in a page. It fails if Markdown changes one, or if a dollar belongs to none.
 * @param {string} markdown
 */
function formulas(markdown) {
  const found = [];
  for (const { type, info, content, level } of markdownIt.parse(markdown, {})) {
    if (type === "fence" && info === "math") {
      assert.equal(level, 0, "a fence is set as mathematics only at the top level");
      found.push(content);
    }
    if (type !== "inline") continue;
    const take = (_, display, inline) => {
      const tex = display ?? inline;
      assert.equal(markdownIt.renderInline(`$${tex}$`), `$${tex}$`, "Markdown changes this formula");
      return found.push(tex);
    };
    const rest = content.replace(GUARDED, (_, tex) => found.push(tex)).replaceAll("<span>\\$</span>", "").replace(PLAIN, take);
    assert.doesNotMatch(rest, /\$/, "a stray dollar");
  }
  for (const tex of found) katex.renderToString(tex, { displayMode: true, strict: "error" });
  return found;
}

for (const [name, args] of Object.entries(PAGES).filter(([name]) => /^(lesson-|ex|eigen|check|practice)/.test(name))) {
  test(`the mathematics of ${name} follows GitHub's rules`, () => assert.ok(formulas(exported(args, "markdown")).length > 0));
}

test("per cent signs and blanks in an answer stay in its formula", () => {
  const sheet = saved("blanks.toml", 'title = "$5 or $6"\ngiven.matrix = "5 2; 2 2"\nanswers.eigenvalues = "6 _"\nanswers.explained = "85.7% 14.3%"');
  const found = formulas(exported(["check", sheet], "markdown")).join("\n");
  assert.match(found, /6, \\_/);
  assert.match(found, /85\.7\}?\\%/);
});

test("each broken rule is found", () => {
  const broken = ["$80\\%$", "a$x$", "$x$a", "$x_{1}$ costs $5", "$$a \\\\ b$$", "$`80%)\\right`$", "> ```math\n> x\n> ```", "$a *b* c$"];
  for (const markdown of broken) assert.throws(() => formulas(markdown), Error, markdown);
  assert.equal(formulas("$x_1$ and $`80\\%`$\n\n$$y$$\n\n```math\nz\n```").length, 4);
});
