// The figures of an experiment's measures.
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
  // Published figures are drawn only in the directions that were measured.
  const measured = new Set(placed(series.filter((one) => !sources.includes(one))).map((p) => p.panel));
  const points = placed(series).filter((p) => measured.size === 0 || measured.has(p.panel))
    .reverse().sort((a, b) => a.x - b.x);
  const faint = placed(subjects);
  const limits = { x: 1.15 * largest(points.map((p) => p.x)), y: 1.35 * largest(points.map((p) => p.y)) };
  const labels = { x: ratio.over_label, y: report.measures.find((m) => m.name === ratio.of).label };
  panels(parent, groupBy(points, (p) => p.panel).sort(([a], [b]) => a.localeCompare(b)).map(
    ([panel, its]) => ratioPanel(panel, labels, limits, its, faint.filter((p) => p.panel === panel))));
}

function fitTable(parent, measure, fits) {
  if (fits.length === 0) return;
  const names = ["width", "slope", "guess_rate", "lapse", "overdispersion"].filter((name) => name in fits[0].fit);
  const text = (name, numbers) => {
    const [value, low, high] = numbers.map((x) => (["width", "slope"].includes(name) ? figures(x) : x.toFixed(2)));
    return `${value} [${low}, ${high}]`;
  };
  const verdict = (p) => (p === undefined ? "too few trials" : p < 0.001 ? "< 0.001" : p.toFixed(3));
  const details = add(parent, "details");
  const poor = fits.filter((f) => f.fit_p < 0.01).length;
  add(details, "summary", `Widths, lapses and goodness of fit${poor ? `: ${poor} of ${fits.length} fit poorly (p < 0.01)` : ""}`);
  table(details, [
    ["observer", "at", ...names.map((name) => (name === "width" && measure.log ? "width (log10)" : name)), "deviance", "fit p"],
    ...fits.map((f) => [f.key, describe(f.at), ...names.map((name) => text(name, f.fit[name])), f.deviance.toFixed(1), verdict(f.fit_p)])]);
}

function psychometricFigure(parent, measure, series) {
  const findings = gather(series, measure.name).filter((finding) => finding.data);
  const levels = findings.flatMap((finding) => finding.data.map(([level]) => level));
  const [low, high] = [smallest(levels), largest(levels)];
  const range = measure.log ? [low / 1.2, high * 1.2] : [low - (high - low) / 15, high + (high - low) / 15];
  panels(parent, groupBy(findings, (finding) => describe(finding.at)).map(([title, its]) => {
    const each = (field, make) => its.flatMap(({ key, colour, shape, dash, ...finding }) =>
      (finding[field] ?? []).map((row) => ({ key, colour, shape, dash, ...make(row) })));
    return psychometricPanel(title, measure, range,
      each("data", ([x, correct, n]) => ({ x, y: correct / n, n })),
      each("curve", ([x, y]) => ({ x, y })),
      its.filter((f) => "value" in f).map((f, i) => ({ ...f, y: f.crossing - 0.025 * i })));
  }));
  fitTable(parent, measure, findings.filter((finding) => finding.fit));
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
  const points = mainValues(series, measure).slice(0, 60).map((finding) => ({
    ...finding, x: finding.value, y: [finding.key, describe(finding.at)].filter(Boolean).join(": "),
  }));
  for (const [unit, its] of groupBy(points, (p) => unitOf(measure, p))) {
    plot(parent, intervalPanel(measure.label + unit, its));
  }
}

const ofKind = (kind) => report.measures.filter((measure) => measure.kind === kind);
const asSeries = (group, subject) => ({
  title: group.kind === "human" ? subject.name : `${subject.name}, ${group.kind}`,
  style: group.style,
  findings: subject.findings,
});

const unitOf = (measure, finding) => (!measure.is_time ? "" : finding.model_time ? " (model time)" : " (ms)");
const smallest = (numbers) => -largest(numbers.map((number) => -number));

// A figure that the experiment declares: a panel for each observer, on one scale for each unit.
function declaredFigure(parent, figure, series) {
  const measure = report.measures.find((m) => m.name === figure.measure);
  const wanted = ({ at }) => Object.entries(figure.only).every(([key, values]) => values.includes(at[key]));
  // Keys that the figure does not place, such as those of --by, part its rows too.
  const placed = [figure.x, figure.y, figure.series, ...Object.keys(figure.only)];
  const found = gather(series, measure.name).filter((f) => "value" in f && figure.x in f.at && wanted(f));
  const ownedByX = (key) => groupBy(found, (f) => f.at[figure.x])
    .every(([, its]) => new Set(its.map((f) => f.at[key])).size === 1);
  const others = [...new Set(found.flatMap((f) => Object.keys(f.at)))]
    .filter((key) => key === figure.rows || !(placed.includes(key) || ownedByX(key)));
  const rowOf = ({ at }) => others.filter((key) => key in at).map((key) => `${key} ${at[key]}`).join(", ");
  if (found.length === 0) return;
  const inOrder = (key) => {
    const present = [...new Set(found.map((f) => f.at[key]))];
    return (figure.only[key] ?? present.sort((a, b) => (a < b ? -1 : 1))).filter((v) => present.includes(v));
  };
  const names = figure.series ? inOrder(figure.series) : [];
  const styles = names.map((name, i) => ({ title: String(name), style: styleAt(i) }));
  const points = found.map((f) => {
    const place = names.indexOf(f.at[figure.series]);
    return { ...f, ...styles[place]?.style, observer: f.key, key: place, x: f.at[figure.x], y: f.value,
      from: Math.max(place, 0) / Math.max(names.length, 1), to: (Math.max(place, 0) + 1) / Math.max(names.length, 1) };
  }).sort((a, b) => (typeof a.x === "number" ? a.x - b.x : 0));
  add(parent, "h3", figure.title);
  const rows = groupBy(points, rowOf);
  if (figure.rows) rows.sort(([, a], [, b]) => inOrder(figure.rows).indexOf(a[0].at[figure.rows]) - inOrder(figure.rows).indexOf(b[0].at[figure.rows]));
  const drawn = rows.map(([row, its]) => {
    const observers = groupBy(its, (p) => p.observer);
    observers.sort(([a], [b]) => series.findIndex((s) => s.title === a) - series.findIndex((s) => s.title === b));
    return observers.map(([observer, own]) => {
      const alike = points.filter((p) => Boolean(p.model_time) === Boolean(own[0].model_time));
      const title = [...observer.split(/, (?=[^,]*$|yoked to)| (?=on coordinates$)/), row].filter(Boolean);
      if (figure.y) {
        const values = alike.map((p) => p.value);
        return mapPanel(title, { x: figure.x_label, y: figure.y }, inOrder(figure.x), inOrder(figure.y), [smallest(values), largest(values)],
          own.map((p) => ({ x: p.x, y: p.at[figure.y], value: p.value })));
      }
      const [least, most] = [smallest(alike.map((p) => p.low ?? p.y)), largest(alike.map((p) => p.high ?? p.y))];
      const wide = measure.kind === "threshold" && typeof own[0].x === "number" && least > 0 && most > 20 * least;
      const y = [wide ? least : Math.min(0, least), Math.max(0, most)];
      // A row has no empty place for a bar that none of its panels has, which would look like a zero.
      const xs = inOrder(figure.x).filter((x) => typeof x === "number" || its.some((p) => p.x === x));
      const labels = { x: figure.x_label, y: measure.label + unitOf(measure, own[0]) };
      return conditionPanel(title, labels, xs, y, own, styles);
    });
  });
  for (const line of drawn.every((specs) => specs.length === 1) ? [drawn.flat()] : drawn) panels(parent, line);
  const absent = series.filter((one) => !sources.includes(one) && !found.some((f) => f.key === one.title));
  if (absent.length > 0) add(parent, "p", `No estimate to draw for ${absent.map((one) => one.title).join("; ")}.`, "note");
}

// The figures of all the measures, or those whose positions `which` takes.
function measureFigures(parent, series, faint, which = () => true) {
  const drawn = [...report.figures.map((f) => f.measure), ...ofKind("ratio").map((ratio) => ratio.of)];
  [...report.figures.map((figure) => () => declaredFigure(parent, figure, series)),
    ...ofKind("ratio").map((ratio) => () => {
      if (gather(series, ratio.of).some((finding) => "value" in finding)) legend(parent, series);
      ratioFigure(parent, ratio, series, faint);
    }),
    ...report.measures.filter((m) => !drawn.includes(m.name)).map((m) => () => intervalFigure(parent, m, series)),
  ].filter((_, i) => which(i)).forEach((draw) => draw());
}
