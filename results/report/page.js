// Lays out the report from its data. Users' text only ever becomes text nodes.
const report = JSON.parse(document.getElementById("data").textContent);
const main = document.querySelector("main");

// The palette of Okabe and Ito, which colour-blind readers can tell apart; shapes differ as well.
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
const SHAPES = { circle: "●", square: "■", "triangle-up": "▲", "triangle-down": "▼" };
const MOST_PANELS = 24;

report.groups.forEach((group, i) => {
  const shape = Object.keys(SHAPES)[i % 4];
  group.style = { colour: COLOURS[i % COLOURS.length], shape, glyph: SHAPES[shape], dash: [] };
});
const sources = [...new Set(report.published.map((figure) => figure.source))].map((source) => ({
  title: `${source}, published`,
  style: { colour: "#444", shape: "diamond", glyph: "◆", dash: [4, 3] },
  findings: report.published.filter((figure) => figure.source === source),
}));

function add(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

function plot(parent, spec) {
  const container = add(parent, "div", "", "plot");
  new vega.View(vega.parse(spec), { renderer: "svg", container }).runAsync();
}

function table(parent, rows) {
  const element = add(add(parent, "div", "", "scroll"), "table");
  rows.forEach((row, i) => {
    const line = add(element, "tr");
    row.forEach((cell) => add(line, i === 0 ? "th" : "td", cell));
  });
}

function legend(parent, series) {
  const box = add(parent, "div", "", "legend");
  for (const { title, style } of series) {
    const entry = add(box, "span");
    add(entry, "b", style.glyph).style.color = style.colour;
    entry.append(title);
  }
}

function panels(parent, specs) {
  const box = add(parent, "div", "", "panels");
  specs.slice(0, MOST_PANELS).forEach((spec) => plot(box, spec));
  if (specs.length > MOST_PANELS) {
    add(parent, "p", `${specs.length - MOST_PANELS} more panels are not drawn; see the table.`, "note");
  }
}

const describe = (place) => Object.entries(place)
  .map(([key, value]) => (typeof value === "string" ? value : `${key} ${value}`)).join(", ");
const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), -Infinity);
const figures = (number) => number.toPrecision(3);

// Each series' findings for one measure, marked with the series' style.
function gather(series, measure) {
  return series.flatMap(({ title, style, findings }) => findings
    .filter((finding) => finding.measure === measure)
    .map((finding) => ({ ...finding, ...style, key: title })));
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return [...groups];
}

function directionName(vector) {
  if (vector.length !== 2) return "";
  const angle = (Math.round(Math.atan2(vector[1], vector[0]) * 180 / Math.PI) + 360) % 360;
  return { 0: "Right", 90: "Up", 180: "Left", 270: "Down" }[angle] ?? `Towards ${angle}°`;
}

function ratioFigure(parent, ratio, series, subjects) {
  const place = (finding) => {
    const vector = ratio.over.map((key) => finding.at[key] ?? 0);
    const rest = Object.fromEntries(Object.entries(finding.at).filter(([key]) => !ratio.over.includes(key)));
    const panel = [directionName(vector), describe(rest)].filter(Boolean).join(", ");
    return { ...finding, panel, x: Math.hypot(...vector), y: finding.value };
  };
  const placed = (list) => gather(list, ratio.of).filter((f) => "value" in f).map(place);
  const points = placed(series).reverse().sort((a, b) => a.x - b.x);
  const faint = placed(subjects);
  const limits = { x: 1.15 * largest(points.map((p) => p.x)), y: 1.35 * largest(points.map((p) => p.y)) };
  const labels = { x: ratio.over_label, y: report.measures.find((m) => m.name === ratio.of).label };
  panels(parent, groupBy(points, (p) => p.panel).sort(([a], [b]) => a.localeCompare(b)).map(
    ([panel, its]) => ratioPanel(panel, labels, limits, its, faint.filter((p) => p.panel === panel))));
}

function psychometricFigure(parent, measure, series) {
  const findings = gather(series, measure.name).filter((finding) => finding.data);
  const levels = findings.flatMap((finding) => finding.data.map(([level]) => level));
  const range = [-largest(levels.map((level) => -level)) / 1.2, largest(levels) * 1.2];
  panels(parent, groupBy(findings, (finding) => describe(finding.at)).map(([title, its]) => {
    const each = (field, make) => its.flatMap(({ key, colour, shape, dash, ...finding }) =>
      (finding[field] ?? []).map((row) => ({ key, colour, shape, dash, ...make(row) })));
    return psychometricPanel(title, measure.of, range,
      each("data", ([x, correct, n]) => ({ x, y: correct / n, n })),
      each("curve", ([x, y]) => ({ x, y })),
      its.filter((f) => "value" in f).map((f, i) => ({ ...f, y: measure.correct - 0.025 * i })));
  }));
  for (const [why, its] of groupBy(findings.filter((f) => f.why_not), (f) => `${f.key}: ${f.why_not}`)) {
    add(parent, "p", `No threshold for ${why} (${its.map((f) => describe(f.at)).join("; ")}).`, "note");
  }
}

// A measure's main values: for a ratio, its mean over places.
function mainValues(series, measure) {
  return gather(series, measure.name).filter((finding) => "value" in finding &&
    (measure.kind !== "ratio" || measure.over.every((key) => !(key in finding.at))));
}

function intervalFigure(parent, measure, series) {
  const points = mainValues(series, measure).slice(0, 200).map((finding) => ({
    ...finding, x: finding.value, y: [finding.key, describe(finding.at)].filter(Boolean).join(": "),
  }));
  if (points.length > 0) plot(parent, intervalPanel(measure.label, points));
}

const ofKind = (kind) => report.measures.filter((measure) => measure.kind === kind);
const asSeries = (group, subject) => ({
  title: group.kind === "human" ? subject.name : `${subject.name}, ${group.kind}`,
  style: group.style,
  findings: subject.findings,
});

function opening() {
  document.title = report.title;
  add(main, "h1", report.title);
  const everyone = [...report.groups, ...sources];
  const measure = [...ofKind("ratio"), ...report.measures].find((m) => mainValues(report.groups, m).length);
  if (!measure) return add(main, "p", "There are too few scored trials to measure anything.", "lead");
  const place = describe(mainValues(report.groups, measure)[0].at);
  const parts = mainValues(everyone, measure).filter((f) => describe(f.at) === place).map((f) =>
    `${figures(f.value)}${"low" in f ? ` [${figures(f.low)}, ${figures(f.high)}]` : ""} for ${f.key}` +
    (f.caveat ? ` (${f.caveat})` : ""));
  add(main, "p", `${measure.label}${place && ` (${place})`}: ${parts.join("; ")}.`, "lead");
  for (const note of report.notes) add(main, "p", note, "note");
  legend(main, everyone);
  const people = report.groups.filter((group) => group.kind === "human" && group.subjects.length > 1)
    .flatMap((group) => group.subjects.map((subject) => asSeries(group, subject)));
  for (const ratio of ofKind("ratio")) ratioFigure(main, ratio, everyone, people);
  add(main, "p", "Brackets and bars are 95% intervals: over subjects for a group of people, and " +
    "otherwise over trials. A model's interval shows simulation error only." +
    (people.length ? " Faint points are single people." : ""), "note");
  for (const other of report.measures) {
    if (!ofKind("ratio").some((ratio) => ratio.of === other.name)) intervalFigure(main, other, everyone);
  }
}

// Each person with the models yoked to them, then each fresh simulated subject.
function subjects() {
  if (ofKind("threshold").length === 0) return;
  add(main, "h2", "Psychometric functions");
  add(main, "p", "Points are the data in bins, with area for the number of trials. Curves are " +
    "fitted Weibull functions, and thick bars the thresholds' 95% intervals.", "note");
  const all = report.groups.flatMap((group) => group.subjects.map((subject) => ({ group, subject })));
  const followers = new Map(groupBy(all, ({ subject }) => subject.follows));
  const leaders = followers.get("") ?? [];
  leaders.forEach((leader, i) => {
    const series = [leader, ...(followers.get(leader.subject.name) ?? [])]
      .map(({ group, subject }) => asSeries(group, subject));
    const section = add(main, "details");
    add(section, "summary", series.map(({ title }) => title).join("  ·  "));
    section.addEventListener("toggle", () => {
      legend(section, series);
      for (const measure of ofKind("threshold")) psychometricFigure(section, measure, series);
      for (const ratio of ofKind("ratio")) ratioFigure(section, ratio, series, []);
    }, { once: true });
    section.open = i === 0 || leader.group.subjects[0] === leader.subject;
  });
}

function samples() {
  add(main, "h2", "Sample stimuli");
  add(main, "p", `From the trials of ${report.sampled}, cropped, each to its own scale.` +
    (report.groups[0].counts[1] > 0 ? " What was not logged is reconstructed." : ""), "note");
  const box = add(main, "div", "", "panels samples");
  for (const { image, caption } of report.samples) {
    const figure = add(box, "figure");
    Object.assign(add(figure, "img"), { src: image, alt: caption });
    add(figure, "figcaption", caption);
  }
}

function closing() {
  add(main, "h2", "Estimates");
  table(main, report.table);
  add(main, "h2", "Trials");
  table(main, [
    ["observer", "origin", "used", "of which reconstructed", "practice", "invalid", "unscored", "parameters"],
    ...report.groups.map((group) => [group.title, group.origin, ...group.counts, group.params]),
  ]);
  const citations = new Set(report.published.map((figure) => `Published figures: ${figure.citation}.`));
  for (const note of [...citations, `Made by Yoke ${report.version}.`]) {
    add(main, "p", note, "note");
  }
}

opening();
samples();
subjects();
closing();
