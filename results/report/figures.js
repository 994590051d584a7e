// The report's plots, as Vega specifications. Every datum carries its own colour and shape.
"use strict";

const at = (scale, field) => ({ scale, field });
const own = (field) => ({ field });
const is = (value) => ({ value });

function frame(title, width, height, scales, axes, data, marks) {
  return {
    width, height, scales, axes, marks,
    padding: 4,
    title: title.length > 0 ? { text: title, limit: width + 50, fontSize: 12, fontWeight: 600, frame: "group" } : undefined,
    data: Object.entries(data).map(([name, values]) => ({ name, values })),
    config: {
      axis: { labelFontSize: 11, titleFontSize: 12, titleFontWeight: 400, gridColor: "#eceff2" },
    },
  };
}

const mark = (type, data, enter) => ({ type, from: { data }, clip: type === "rule", encode: { enter } });

const symbols = (data, more) => mark("symbol", data, {
  x: at("x", "x"), y: at("y", "y"), shape: own("shape"), fill: own("colour"), size: is(55), ...more,
});

function lines(data) {
  return {
    type: "group",
    clip: true,
    encode: { enter: { width: { signal: "width" }, height: { signal: "height" } } },
    from: { facet: { name: "line", data, groupby: "key" } },
    marks: [mark("line", "line", {
      x: at("x", "x"), y: at("y", "y"), stroke: own("colour"), strokeWidth: is(1.8),
      strokeDash: own("dash"),
    })],
  };
}

const acrossBars = (data, width) => mark("rule", data, {
  x: at("x", "low"), x2: at("x", "high"), y: at("y", "y"), stroke: own("colour"), strokeWidth: is(width),
});

// A threshold against the length that its ratio divides by. Series stand a little apart, with `faint`
// single subjects beside them. An arrow ends an interval that runs off the top.
function ratioPanel(title, labels, limits, found, faint) {
  const keys = [...new Set(found.map((p) => p.key))].reverse();
  const step = limits.x * Math.min(0.022, 0.1 / keys.length);
  const moved = (p, place) => ({ ...p, x: p.x + step * (place - (keys.length - 1) / 2) });
  const points = found.map((p) => moved(p, keys.indexOf(p.key)));
  return frame(title, 195, 190,
    [{ name: "x", domain: [0, limits.x], range: "width" },
     { name: "y", domain: [0, limits.y], range: "height" }],
    [{ scale: "x", orient: "bottom", title: labels.x, tickCount: 4 },
     { scale: "y", orient: "left", title: labels.y, tickCount: 5, grid: true }],
    { points,
      faint: faint.filter((p) => p.y <= limits.y).map((p) => moved(p, -1.5)),
      bars: points.filter((p) => "low" in p),
      cut: points.filter((p) => p.high > limits.y) },
    [symbols("faint", { size: is(16), opacity: is(0.4) }),
     symbols("cut", { y: is(3), shape: is("triangle"), size: is(110) }),
     lines("points"),
     mark("rule", "bars", {
       x: at("x", "x"), y: at("y", "low"), y2: at("y", "high"), stroke: own("colour"),
       strokeWidth: is(1.5),
     }),
     symbols("points")]);
}

// Proportion correct against level: the data, the fitted function and the threshold's interval.
function psychometricPanel(title, measure, [low, high], points, curves, thresholds) {
  const steps = high / low > 300 ? [1] : high / low > 4 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 7];
  const values = [];
  for (let power = Math.floor(Math.log10(low)); measure.log && 10 ** power <= high; power++) {
    values.push(...steps.map((s) => s * 10 ** power).filter((v) => v >= low && v <= high));
  }
  return frame(title, 195, 140,
    [{ name: "x", type: measure.log ? "log" : "linear", zero: false, domain: [low, high], range: "width" },
     { name: "y", domain: [0, 1], range: "height" },
     { name: "area", domain: [0, Math.max(20, ...points.map((p) => p.n))], range: [8, 170] }],
    [{ scale: "x", orient: "bottom", title: measure.of, ...(values.length > 1 ? { values } : { tickCount: 5 }), encode: {
       labels: { update: { text: { signal: "format(datum.value, '~g')" } } } } },
     { scale: "y", orient: "left", title: measure.answer ? `Proportion "${measure.answer}"` : "Proportion correct", tickCount: 5, grid: true }],
    { points, curves, thresholds },
    [symbols("points", { size: at("area", "n"), opacity: is(0.45) }),
     lines("curves"),
     acrossBars("thresholds", 3)]);
}

// One row for each estimate.
function intervalPanel(label, points, { title = "", width = 360, room = 300 } = {}) {
  const rows = [...new Set(points.map((p) => p.y))];
  const domain = [Math.min(0, ...points.map((p) => p.low ?? p.x)), Math.max(0, ...points.map((p) => p.high ?? p.x))];
  return frame(title, width, 22 * rows.length,
    [{ name: "x", domain, range: "width", nice: true },
      { name: "y", type: "point", domain: rows, range: "height", padding: 0.5 }],
    [{ scale: "x", orient: "bottom", title: label, tickCount: 6, grid: true },
      { scale: "y", orient: "left", labelLimit: 420, minExtent: room, ticks: false, labelPadding: 6 }],
    { points, bars: points.filter((p) => "low" in p) },
    [acrossBars("bars", 2), symbols("points")]);
}

// A key inside the plot, so that a saved figure stands alone.
function withKey(spec, entries, orient = "bottom") {
  if (entries.length === 0) return spec;
  const scale = (name, pick) => ({ name, type: "ordinal", domain: entries.map((e) => e.title), range: entries.map(pick) });
  spec.scales.push(scale("colours", (e) => e.style.colour), scale("shapes", (e) => e.style.shape));
  return { ...spec, legends: [{ fill: "colours", shape: "shapes", orient, offset: 8, labelFontSize: 11, symbolStrokeWidth: 0 }] };
}

// A measure over the values of one key: lines if they are numbers, and otherwise bars. An axis is
// logarithmic if its values go up by a constant factor, or if its domain leaves out zero.
function conditionPanel(title, labels, xs, domain, points, key) {
  const numeric = typeof xs[0] === "number";
  const decades = Array.from({ length: 13 }, (_, i) => Number(`1e${i - 6}`));
  const inRatio = numeric && xs.length > 4 && xs[0] > 0 && xs.slice(1).every((x, i) => Math.abs(x / xs[i] / (xs[1] / xs[0]) - 1) < 0.05) && xs[1] / xs[0] > 1.3;
  const within = (share) => ({ signal: `scale('x', datum.x) + bandwidth('x') * (${share})` });
  // Series stand a little apart, or their bars would hide each other.
  const middle = numeric ? { signal: "scale('x', datum.x) + 4 * (datum.from + datum.to - 1)" } : within("datum.from / 2 + datum.to / 2");
  const whiskers = mark("rule", "bars", {
    x: middle, y: at("y", "low"), y2: at("y", "high"), stroke: numeric ? own("colour") : is("#1c2229"), strokeWidth: is(1.2),
  });
  const columns = mark("rect", "points", {
    x: within("datum.from"), x2: within("datum.to"), y: at("y", "y"), y2: { scale: "y", value: 0 },
    fill: own("colour"), stroke: is("#fff"),
  });
  const slot = Math.max(66, ...xs.map((x) => 8 * String(x).length));
  return withKey(frame(title, numeric ? 160 : Math.min(900, Math.max(160, slot * xs.length)), 170,
    [numeric ? { name: "x", type: inRatio ? "log" : "linear", domain: [xs[0], xs.at(-1)], range: "width", padding: 8, zero: false }
      : { name: "x", type: "band", domain: xs, range: "width", padding: 0.2 },
    { name: "y", type: domain[0] > 0 ? "log" : "linear", domain, range: "height", nice: true }],
    [{ scale: "x", orient: "bottom", title: labels.x, labelOverlap: numeric, ...(numeric && xs.length < 12 ? { values: xs, format: ".6~g" } : {}) },
      { scale: "y", orient: "left", title: labels.y, grid: true,
        ...(domain[0] > 0 ? { values: decades, format: ".6~g" } : { tickCount: 5 }) }],
    { points, bars: points.filter((p) => "low" in p) },
    numeric ? [lines("points"), whiskers, symbols("points", { x: middle, size: is(40) })] : [columns, whiskers]), key);
}

// The share of each expected answer's trials that got each response.
function confusionPanel(title, cells) {
  const names = [...new Set(cells.map((cell) => cell.y))].sort();
  const side = Math.min(22, 420 / names.length) * names.length;
  const axis = (name, range) => ({ name, type: "band", domain: names, range });
  const most = Math.max(0.01, ...cells.filter((cell) => cell.x !== cell.y).map((cell) => cell.share));
  const spec = frame(title, side, side,
    [axis("x", "width"), axis("y", "height"),
      { name: "shade", domain: [0, most], range: ["#fff", "#003b5c"], clamp: true }],
    [{ scale: "x", orient: "bottom", title: "Response", ...(names.some((n) => n.length > 2) ? { labelAngle: -90, labelAlign: "right", labelBaseline: "middle" } : {}) },
      { scale: "y", orient: "left", title: "Expected" }],
    { cells: cells.filter((cell) => cell.x !== cell.y && names.includes(cell.x)) },
    [mark("rect", "cells", {
      x: at("x", "x"), y: at("y", "y"), width: { scale: "x", band: 1 }, height: { scale: "y", band: 1 }, fill: at("shade", "share"),
    })]);
  return { ...spec, legends: [{ fill: "shade", type: "symbol", symbolType: "square", symbolStrokeColor: "#ccd2d8", title: "Errors", tickCount: 4 }] };
}

// A measure over two keys, as shaded cells that carry their values.
function mapPanel(title, labels, xs, ys, domain, cells) {
  const side = Math.min(26, 300 / Math.max(xs.length, ys.length));
  const middle = (name) => ({ scale: name, field: name, band: 0.5 });
  const digits = domain[1] - domain[0] > 20 ? 0 : domain[1] - domain[0] > 2 ? 1 : 2;
  return frame(title, side * xs.length, side * ys.length,
    [{ name: "x", type: "band", domain: xs, range: "width" },
      { name: "y", type: "band", domain: ys, range: "height", reverse: true },
      { name: "shade", domain, range: ["#f3f7fa", "#003b5c"], zero: false }],
    [{ scale: "x", orient: "bottom", title: labels.x, labelOverlap: true }, { scale: "y", orient: "left", title: labels.y, labelOverlap: true }],
    { cells: cells.map((cell) => ({ ...cell, text: side > 20 ? cell.value.toFixed(digits) : "", ink: 2 * cell.value > domain[0] + domain[1] ? "#fff" : "#1c2229" })) },
    [mark("rect", "cells", {
      x: at("x", "x"), y: at("y", "y"), width: { scale: "x", band: 1 }, height: { scale: "y", band: 1 }, fill: at("shade", "value"),
    }),
    mark("text", "cells", {
      x: middle("x"), y: middle("y"), text: own("text"), fill: own("ink"), fontSize: is(10), align: is("center"), baseline: is("middle"),
    })]);
}

// A model's activities over its own time.
function tracePanel(step, traces) {
  const points = traces.flatMap(({ name, values, colour }, i) =>
    values.map((y, x) => ({ key: name, x: x + 1, y, colour, dash: i < 6 ? [] : [4, 3] })));
  return withKey(frame("", 640, 130,
    [{ name: "x", domain: [0, Math.max(...traces.map((t) => t.values.length))], range: "width" },
      { name: "y", domain: [0, 1.02], range: "height" }],
    [{ scale: "x", orient: "bottom", title: step, tickMinStep: 1 }, { scale: "y", orient: "left", title: "Activity", tickCount: 4, grid: true }],
    { points }, [lines("points")]),
  traces.map(({ name, colour }) => ({ title: name, style: { colour, shape: "square" } })), "right");
}
