// The report's plots, as Vega specifications. Every datum carries its own colour and shape.
"use strict";

const at = (scale, field) => ({ scale, field });
const own = (field) => ({ field });
const is = (value) => ({ value });

function frame(title, width, height, scales, axes, data, marks) {
  return {
    width, height, scales, axes, marks,
    padding: 4,
    title: title ? { text: title, fontSize: 12, fontWeight: 600, frame: "group" } : undefined,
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

// A threshold against the length that its ratio divides by. `faint` are single subjects.
function ratioPanel(title, labels, limits, points, faint) {
  return frame(title, 195, 190,
    [{ name: "x", domain: [0, limits.x], range: "width" },
     { name: "y", domain: [0, limits.y], range: "height", nice: true }],
    [{ scale: "x", orient: "bottom", title: labels.x, tickCount: 4 },
     { scale: "y", orient: "left", title: labels.y, tickCount: 5, grid: true }],
    { points, faint: faint.filter((p) => p.y <= limits.y), bars: points.filter((p) => "low" in p) },
    [symbols("faint", { size: is(14), opacity: is(0.25) }),
     lines("points"),
     mark("rule", "bars", {
       x: at("x", "x"), y: at("y", "low"), y2: at("y", "high"), stroke: own("colour"),
       strokeWidth: is(1.5),
     }),
     symbols("points")]);
}

// Proportion correct against level: the data, the fitted function and the threshold's interval.
function psychometricPanel(title, label, [low, high], points, curves, thresholds) {
  const steps = high / low > 300 ? [1] : high / low > 4 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 7];
  const values = [];
  for (let power = Math.floor(Math.log10(low)); 10 ** power <= high; power++) {
    values.push(...steps.map((s) => s * 10 ** power).filter((v) => v >= low && v <= high));
  }
  return frame(title, 195, 140,
    [{ name: "x", type: "log", domain: [low, high], range: "width" },
     { name: "y", domain: [0, 1], range: "height" },
     { name: "area", domain: [0, Math.max(20, ...points.map((p) => p.n))], range: [8, 170] }],
    [{ scale: "x", orient: "bottom", title: label, values, encode: {
       labels: { update: { text: { signal: "format(datum.value, '~g')" } } } } },
     { scale: "y", orient: "left", title: "Proportion correct", tickCount: 5, grid: true }],
    { points, curves, thresholds },
    [symbols("points", { size: at("area", "n"), opacity: is(0.45) }),
     lines("curves"),
     acrossBars("thresholds", 3)]);
}

// One row for each estimate.
function intervalPanel(label, points) {
  const rows = [...new Set(points.map((p) => p.y))];
  return frame("", 360, 22 * rows.length,
    [{ name: "x", domain: [0, Math.max(...points.map((p) => p.high ?? p.x))], range: "width", nice: true },
     { name: "y", type: "point", domain: rows, range: "height", padding: 0.5 }],
    [{ scale: "x", orient: "bottom", title: label, tickCount: 6, grid: true },
     { scale: "y", orient: "left", labelLimit: 420, minExtent: 300, ticks: false, labelPadding: 6 }],
    { points, bars: points.filter((p) => "low" in p) },
    [acrossBars("bars", 2), symbols("points")]);
}
