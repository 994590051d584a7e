// Lays out the report, section by section.
const everyone = [...report.groups, ...sources];
const singlePeople = report.groups.filter((group) => group.kind === "human" && group.subjects.length > 1)
  .flatMap((group) => group.subjects.map((subject) => asSeries(group, subject)));

// The main measure: its one value for each observer, or else where the first observer's is most and least.
function headline() {
  const measure = [...ofKind("ratio"), ...report.measures].find((m) => mainValues(report.groups, m).length);
  if (!measure) return "There are too few scored trials to measure anything.";
  const said = (f) => `${figures(f.value)}${"low" in f ? ` [${figures(f.low)}, ${figures(f.high)}]` : ""}` +
    `${unitOf(measure, f)}${f.caveat ? ` (${f.caveat})` : ""}`;
  const found = mainValues(everyone, measure);
  const own = found.filter((f) => f.key === found[0].key).sort((a, b) => a.value - b.value);
  if (own.length > 1) {
    const [least, most] = [own[0], own.at(-1)].map((f) => `${said(f)} at ${describe(f.at)}`);
    return `${measure.label}, for ${own[0].key}, runs from ${least} to ${most}.`;
  }
  const place = describe(own[0].at);
  const parts = found.filter((f) => describe(f.at) === place).map((f) => `${said(f)} for ${f.key}`);
  return `${measure.label}${place && ` (${place})`}: ${parts.slice(0, 8).join("; ")}.`;
}

function contents() {
  if (pages.length === 1) return;
  const links = add(main, "nav");
  pages.forEach((page, i) => { add(links, "a", page.name, page === report ? "here" : "").href = `#${i}`; });
  addEventListener("hashchange", () => location.reload());
}

function opening() {
  document.title = report.title;
  add(main, "h1", report.title);
  add(main, "p", report.verdict || headline(), "lead");
  measureFigures(main, everyone, singlePeople, (i) => i === 0);
  if (report.verdict) add(main, "p", headline());
  add(main, "p", "Brackets and bars are 95% intervals: over people and items for a group of people, and " +
    "otherwise over trials. The interval of a model's own measure shows simulation error only." +
    (singlePeople.length && ofKind("ratio").length ? " Faint points are single people." : "") +
    (ofKind("ratio").length ? " Series are drawn a little apart, and an arrow marks a bar that is cut." : ""), "note");
  for (const note of report.notes) add(main, "p", note, "note");
  measureFigures(main, everyone, singlePeople, (i) => i > 0);
}

// Each person with the models yoked to them, then each fresh simulated subject.
function subjects() {
  add(main, "h2", "Each subject");
  if (ofKind("threshold").length > 0) {
    add(main, "p", "Points are the data in bins, with area for the number of trials. Curves are " +
      "the fitted functions, and thick bars the thresholds' 95% intervals.", "note");
  }
  const all = report.groups.flatMap((group) => group.subjects.map((subject) => ({ group, subject })));
  const followers = new Map(groupBy(all, ({ subject }) => subject.follows));
  const list = add(main, "div", "", "subjects");
  (followers.get("") ?? []).forEach((leader, i) => {
    const series = [leader, ...(followers.get(leader.subject.name) ?? [])]
      .map(({ group, subject }) => asSeries(group, subject));
    const section = add(list, "details");
    add(section, "summary", series.map(({ title }) => title).join("  ·  "));
    section.addEventListener("toggle", () => {
      if (ofKind("threshold").length > 0) legend(section, series);
      for (const measure of ofKind("threshold")) psychometricFigure(section, measure, series);
      measureFigures(section, series, [], (position) => position < Math.max(1, report.figures.length));
      if (!section.querySelector(".panels > *")) add(section, "p", "There are too few trials to draw.", "note");
    }, { once: true });
    section.open = i === 0;
  });
  if (report.groups.some((group) => group.size > group.subjects.length)) {
    add(main, "p", "Only the first subjects of a large group are drawn.", "note");
  }
}

function agreement() {
  const confused = report.groups.filter((group) => group.confusions.some((cell) => cell.x !== cell.y));
  if (report.agreements.length + confused.length === 0) return;
  add(main, "h2", "Agreement");
  if (report.agreements.length > 0) {
    add(main, "p", "The noise ceiling is what a perfect model could expect, given how people differ " +
      "from each other. Intervals and ranks resample the people and the items (or, with under three " +
      "people, the conditions), and add each model's " +
      "own error. More simulation removes only that.", "note");
    const styleOf = (row) => (row.ceiling ? { colour: "#444", shape: "diamond" }
      : report.groups.find((group) => group.name === row.name).style);
    panels(main, report.agreements.filter(({ ranked, rows }) => ranked && rows.length > 0).map(({ label, versus, rows }) =>
      intervalPanel(`${label[0].toUpperCase()}${label.slice(1)}`,
        rows.map((row) => ({ ...row, ...styleOf(row), y: row.ceiling ? "noise ceiling" : row.name })),
        { title: `Against ${versus}`, width: 330, room: 130 })));
    table(main, report.agreement_table);
  }
  if (confused.length === 0) return;
  add(main, "h3", "Confusions");
  panels(main, confused.map((group) => confusionPanel(group.title, group.confusions)));
}

function timing() {
  add(main, "h2", "Timing");
  if (report.timing.length === 1) {
    add(main, "p", "Yoke showed none of these trials to a person, so it has no timing to report.", "note");
    return;
  }
  add(main, "p", "Trials with each kind of fault, as the frame clock logged them. They are invalid, " +
    "and no measure uses them.", "note");
  table(main, report.timing);
}

function trialBrowser() {
  if (report.trials.length === 0) return;
  add(main, "h2", "Single trials");
  const controls = add(main, "p");
  const [back, choice, on] = [add(controls, "button", "Previous"), add(controls, "select"), add(controls, "button", "Next")];
  choice.ariaLabel = "Trial";
  for (const { title } of report.trials) add(choice, "option", title);
  const view = add(main, "div", "", "panels browser");
  const show = (step) => {
    choice.selectedIndex = (choice.selectedIndex + step + report.trials.length) % report.trials.length;
    const { image, condition, answers } = report.trials[choice.selectedIndex];
    view.replaceChildren();
    picture(view, image, condition);
    table(view, answers);
  };
  [back.onclick, choice.onchange, on.onclick] = [-1, 0, 1].map((step) => () => show(step));
  show(0);
  add(main, "p", "Pictures are drawn again from the stored experiment, each cropped to its own scale." +
    (report.groups[0].counts[1] > 0 ? " What was not logged is reconstructed." : ""), "note");
}

// One moment of a model's run: its boxes and maps over the picture, and its levels.
function showMoment(view, stage, { caption, held, tried, maps, levels }) {
  view.replaceChildren();
  const over = (parent, text, className) => {
    const figure = add(parent, "figure");
    const frame = add(figure, "div", "", `stage ${className}`);
    Object.assign(add(frame, "img"), { src: stage, alt: text });
    add(figure, "figcaption", text);
    return frame;
  };
  const frame = over(view, caption, "main");
  for (const [className, boxes] of Object.entries({ tried, held })) {
    for (const [label, ...percents] of boxes) {
      const [left, top, width, height] = percents.map((percent) => `${percent}%`);
      const box = add(frame, "div", "", className);
      Object.assign(box.style, { left, top, width, height });
      add(box, "span", label);
    }
  }
  const heat = add(view, "div");
  for (const map of maps) Object.assign(add(over(heat, map.caption, "small"), "img", "", "map"), { src: map.image, alt: "" });
  const bars = add(view, "div", "", "levels");
  for (const [name, value] of levels) {
    add(bars, "span", name);
    Object.assign(add(bars, "meter"), { value, ariaLabel: name });
  }
}

function replayer({ stage, moments }) {
  const controls = add(main, "p", "", "replay-controls");
  const play = add(controls, "button", "Play");
  const slider = Object.assign(add(controls, "input"), { type: "range", max: moments.length - 1, ariaLabel: "Moment" });
  const view = add(main, "div", "", "panels replay");
  const show = (index) => {
    slider.value = index;
    showMoment(view, stage, moments[index]);
  };
  let timer = null;
  const stop = () => {
    clearInterval(timer);
    [timer, play.textContent] = [null, "Play"];
  };
  const advance = () => (slider.valueAsNumber < moments.length - 1 ? show(slider.valueAsNumber + 1) : stop());
  play.onclick = () => {
    if (timer) return stop();
    if (slider.valueAsNumber === moments.length - 1) show(0);
    [timer, play.textContent] = [setInterval(advance, 600), "Pause"];
  };
  slider.oninput = () => show(slider.valueAsNumber);
  show(moments.length - 1);
  add(main, "p", "Solid boxes are what the model holds, and dashed ones what it tried since the moment before. " +
    "Its maps are brightest where it is most likely to look.", "note");
}

function explanations() {
  for (const { title, condition, images, charts, replay } of report.explained) {
    add(main, "h3", `Inside ${title}`);
    add(main, "p", condition, "note");
    if (replay) replayer(replay);
    const box = add(main, "div", "", "panels browser");
    for (const { image, caption } of images) picture(box, image, caption);
    for (const { caption, step, traces } of charts) {
      const figure = add(main, "figure");
      plot(figure, tracePanel(step, traces.map(([name, values], i) => ({ name, values, ...styleAt(i) }))));
      add(figure, "figcaption", caption);
    }
  }
}

function closing() {
  const section = add(main, "details");
  add(section, "summary", "Every estimate");
  table(section, report.table);
  add(main, "h2", "Trials used and left out");
  table(main, [
    ["observer", "origin", "used", "of which reconstructed", "practice", "invalid", "unscored", "parameters"],
    ...report.groups.map((group) => [group.title, group.origin, ...group.counts, group.params]),
  ]);
  const citations = new Set(report.published.map((figure) => `Published figures: ${figure.citation}.`));
  for (const note of [...citations, `Made by Yoke ${report.version}.`]) add(main, "p", note, "note");
  add(main, "h2", "Methods");
  add(main, "p", report.methods);
}

[contents, opening, subjects, agreement, timing, trialBrowser, explanations, closing].forEach((section) => section());
