// Chooses where a step breaks into slides, as a typesetter chooses where lines break: each break
// and each slide has a cost, and the cheapest way through the whole step wins.
/* exported contextFor, standsBeside, slidesOf */

/** What a break costs. Below zero, it is welcome. */
const BREAK = {
  required: -1000,
  afterSlip: -40,
  newIdea: -14,
  betweenSentences: 4,
  withinWorking: 12,
  beforeConclusion: 16,
  beforeVerdict: 18,
  beforeOwnPicture: 22,
  withinFrame: 26,
  afterLead: 120,
  afterHeading: 1000,
};
/** Shares of a slide's height, at the ordinary size of type. */
const FILL = { leastWords: 0.36, leastWorking: 0.27, mostWords: 0.4, withContext: 0.68, comfortable: 0.75, most: 1.22 };
/** What each whole slide's height costs, past those limits. */
const PER_SLIDE = { empty: 260, wordy: 130, crowded: 110, shrunk: 240 };
/** A repeated sentence is set smaller, and one beside a chart in a narrow column. */
const HEIGHT_AS = { reminder: 0.7, beside: 2.9 };
/** On a screen at least this much wider than tall, words can stand beside a chart. */
const WIDESCREEN = 1.55;

/** @param {Unit} unit */
function isFigure(unit) {
  return unit.kind === "chart" || unit.kind === "picture";
}

/** @param {Unit} unit */
function isAsk(unit) {
  return unit.kind === "ask";
}

/** @param {Unit} unit */
function isWords(unit) {
  return unit.kind === "prose" || unit.kind === "verdict";
}

/** @param {{ height: number }[]} parts */
function totalHeight(parts) {
  return parts.reduce((sum, part) => sum + part.height, 0);
}

/**
 * @param {Unit} before
 * @param {Unit} after
 * @param {Unit | undefined} next The unit after both.
 */
function breakCost(before, after, next) {
  const isAnswer = before.frame !== after.frame && before.frame?.element.matches(".question");
  if (before.kind === "heading") return BREAK.afterHeading;
  // A verdict that would otherwise stand alone may open the slide that asks about a slip.
  if (before.kind === "verdict" && after.element.matches(".puzzle")) return BREAK.newIdea;
  if (before.kind === "ask" || after.kind === "ask" || isAnswer) return BREAK.required;
  if (after.kind === "heading") return BREAK.afterSlip;
  if (before.frame !== after.frame) {
    const isSlip = [before, after].some((unit) => unit.frame?.element.matches(".wrong"));
    return isSlip ? BREAK.afterSlip : BREAK.newIdea;
  }
  const framed = before.frame ? BREAK.withinFrame : 0;
  if (before.kind === "prose" && before.element.textContent?.endsWith(":")) return framed + BREAK.afterLead;
  if (after.kind === "verdict") return framed + BREAK.beforeVerdict;
  if (after.kind === "working") return framed + (before.kind === "prose" ? BREAK.afterLead : BREAK.withinWorking);
  if (isFigure(after)) return framed + (before.kind === "prose" ? BREAK.beforeOwnPicture : BREAK.newIdea);
  const introduces = next && next.frame === after.frame && (next.kind === "working" || isFigure(next));
  if (before.kind === "prose") return framed + BREAK.betweenSentences;
  return framed + (introduces ? BREAK.newIdea : BREAK.beforeConclusion);
}

/**
 * What a slide repeats from earlier ones, so that it makes sense alone.
 * @param {Unit[]} units
 */
function remindersFor(units) {
  const [first] = units;
  if (units.some(isAsk)) return [];
  const subject = units.every(isWords) ? first.subject : undefined;
  return [first.heading, first.lead, subject].flatMap((unit) => (unit && unit !== first ? [unit] : []));
}

/** @param {Unit[]} units */
function standsBeside(units) {
  const others = units.filter((unit) => unit.kind !== "chart");
  const areWords = others.every((unit) => unit.kind === "heading" || unit.kind === "prose");
  const isFramed = units.some((unit) => unit.frame);
  const hasBoth = others.length > 0 && others.length < units.length;
  return innerWidth >= WIDESCREEN * innerHeight && hasBoth && areWords && !isFramed;
}

/**
 * The reminders, and the working before this slide's if there is room to spare for it.
 * @param {Unit[]} units
 */
function contextFor(units) {
  const [reminders, { subject }] = [remindersFor(units), units[0]];
  if (!subject || reminders.includes(subject) || units.some(isFigure) || units.some(isAsk)) return reminders;
  return slideHeight(units) + subject.height <= FILL.withContext ? [...reminders, subject] : reminders;
}

/** @param {Unit[]} units */
function slideHeight(units) {
  const frames = [...new Set(units.flatMap((unit) => unit.frame ?? []))];
  const repeated = remindersFor(units).map((unit) => ({ height: unit.height * (isWords(unit) ? HEIGHT_AS.reminder : 1) }));
  const height = totalHeight([...units, ...frames, ...repeated]);
  if (!standsBeside(units)) return height;
  const chart = totalHeight(units.filter(isFigure));
  return Math.max(chart, HEIGHT_AS.beside * (height - chart));
}

/** @param {Unit[]} units */
function slideCost(units) {
  const fill = slideHeight(units);
  if (units.length > 1 && (fill > FILL.most || units.filter(isFigure).length > 1)) return Infinity;
  // Anything more could give the answer away.
  if (units.some(isAsk) && units.some((unit) => !isAsk(unit) && (unit.kind !== "verdict" || unit.frame))) return Infinity;
  const hasWorking = [...remindersFor(units), ...units].some((unit) => unit.kind === "working");
  const least = hasWorking ? FILL.leastWorking : FILL.leastWords;
  const past = (/** @type {number} */ amount) => Math.max(0, amount);
  const crowding = units.some(isFigure) ? 0 : PER_SLIDE.crowded * past(fill - FILL.comfortable);
  const wordiness = PER_SLIDE.wordy * past(totalHeight(units.filter(isWords)) - FILL.mostWords);
  return PER_SLIDE.empty * past(least - fill) + wordiness + crowding + PER_SLIDE.shrunk * past(fill - 1);
}

/**
 * @param {Unit[]} units
 * @returns {Unit[][]}
 */
function slidesOf(units) {
  /** For each number of units, the cheapest way to set that many, and where its last slide starts. */
  const best = [{ cost: 0, start: 0 }];
  for (let end = 1; end <= units.length; end += 1) {
    best.push({ cost: Infinity, start: end - 1 });
    for (let start = end - 1; start >= 0; start -= 1) {
      const slide = slideCost(units.slice(start, end));
      if (slide === Infinity) break;
      const cut = start > 0 ? breakCost(units[start - 1], units[start], units[start + 1]) : 0;
      const cost = best[start].cost + cut + slide;
      if (cost < best[end].cost) best[end] = { cost, start };
    }
  }
  const slides = [];
  for (let end = units.length; end > 0; end = best[end].start) slides.unshift(units.slice(best[end].start, end));
  return slides;
}
