"use strict";

// Users' text only ever becomes text nodes, so it cannot become markup.
const data = JSON.parse(document.getElementById("data").textContent);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter((child) => child !== false && child !== undefined));
  return node;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const count = (number) => number.toLocaleString("en-US");
const brief = (number) => number.toLocaleString("en-US", { notation: "compact" });
const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function duration(seconds) {
  if (seconds < 120) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

const situationHits = () =>
  Object.values(data.targets).flatMap((target) => Object.values(target.situations).flat().map(([, hits]) => hits));

function heading() {
  const open = data.findings.length;
  const hits = situationHits();
  const figures = [
    [count(data.cases), "cases"],
    [duration(sum(data.workers.map((worker) => worker.cpu_seconds))), "of CPU time"],
    [`${hits.filter(Boolean).length} of ${hits.length}`, "situations reached"],
    [count(sum(Object.values(data.targets).map((target) => target.corpus))), "cases in the corpus"],
  ];
  const hasTested = data.score || data.cases + data.fixed.length + data.ignored.length > 0;
  const quiet = data.score && !data.cases ? scoreInWords() : hasTested ? "Nothing found" : "Nothing was tested";
  const title = open ? plural(open, "finding") : quiet;
  document.title = `${title}: ${data.program} report`;
  return [
    html("h1", { class: open || !hasTested ? "bad" : "good" }, title),
    html("p", { class: "faint" },
      `${data.program} ${data.release}, ${new Date(data.written * 1000).toLocaleString()}`),
    // A folder that only `check` has used holds findings, and no counts.
    html("div", { class: "row figures" }, data.cases > 0 && figures.map(([figure, label]) =>
      html("div", { class: "card" }, html("div", { class: "figure" }, figure),
        html("div", { class: "faint" }, label)))),
    ...data.damaged.map((message) => html("p", { class: "bad" }, `Not counted: ${message}`)),
  ];
}

const moveAt = (marks, row, column) => (marks?.some(([r, c]) => r === row && c === column) ? " move" : "");

function grid(title, lines, others, marks) {
  const widest = Math.max(0, ...lines.map((line) => line.length));
  const isText = lines.some((line) => (line && line.length !== widest) || line.includes(" "));
  const hasColours = /^[.RGBPY]*$/.test(lines.join(""));
  const hasBothCases = /[a-z]/.test(lines.join("")) && /[A-Z]/.test(lines.join(""));
  const shade = (character) => (hasBothCases && /[A-Z]/.test(character) ? "marked light " : "marked ");
  const cell = (character, row, column) => html("span", {
    "data-cell": hasColours ? character : "",
    class: (!isText && !".0".includes(character) ? shade(character) : "") +
      (others && others[row]?.[column] !== character ? "wrong" : "") + moveAt(marks, row, column),
  }, character);
  return html("div", {}, html("p", { class: "faint" }, title),
    html("div", { class: `grid ${isText ? "text" : widest > 20 ? "large" : ""}` },
      lines.length === 0 && "(nothing)",
      lines.map((line, row) =>
        html("div", {}, [...line].map((character, column) => cell(character, row, column))))));
}

// Both sides get the same widths, so that a cell is in the same place in each.
function numbers(title, lines, others, wrong, marks) {
  const [own, other] = [lines, others ?? []].map((rows) => rows.map((line) => (line ? line.split(" ") : [])));
  const width = (column) => Math.max(...[...own, ...other].map((cells) => cells[column]?.length ?? 0));
  const cell = (row, column) => html("span", {
    style: `width: ${width(column) + 1}ch`,
    class: (wrong && own[row]?.[column] !== other[row]?.[column] ? "wrong" : "") + moveAt(marks, row, column),
  }, own[row]?.[column] ?? "");
  const upTo = (a, b) => [...Array(Math.max(a?.length ?? 0, b?.length ?? 0)).keys()];
  return html("div", {}, html("p", { class: "faint" }, title),
    html("div", { class: "grid numbers" }, lines.length === 0 ? "(nothing)" : upTo(own, other).map((row) =>
      html("div", {}, upTo(own[row], other[row]).map((column) => cell(row, column))))));
}

// Amounts go from dark to light. A difference is blue below zero and red above, and a cell that is no finite number is magenta.
function heatMaps(frame, names) {
  const { top, left, layer_rows: layerRows } = frame.heat;
  const [want, got] = [frame.expected, frame.actual ?? []].map((lines) => lines.filter(Boolean).map((line) => line.split(" ")));
  const finite = (rows) => rows.flat().map(Number).filter(Number.isFinite);
  const all = finite([...want, ...got]);
  const [least, most] = [Math.min(...all), Math.max(...all)];
  const minus = (a, b) => (/^-?\d+$/.test(a) && /^-?\d+$/.test(b) && a + b !== "-00" && a + b !== "0-0"
    ? String(BigInt(a) - BigInt(b)) : String(Number((Number(a) - Number(b)).toPrecision(3))));
  const errors = want.map((row, r) => row.map((cell, c) => (got[r]?.[c] === cell ? "" : minus(got[r]?.[c], cell))));
  const worst = Math.max(0, ...finite(errors).map(Math.abs));
  const odd = "background: #d015c8; color: #fff";
  const amount = (text) => {
    const share = most > least ? (text / 2 - least / 2) / (most / 2 - least / 2) : 0.5;
    return Number.isFinite(share + Number(text))
      ? `background: hsl(${270 - 215 * share} 65% ${22 + 43 * share}%); color: ${share > 0.4 ? "#111" : "#fff"}` : odd;
  };
  const error = (text) => (text === "" ? "" : !Number.isFinite(Number(text)) ? odd
    : `background: hsl(${text < 0 ? 220 : 4} 80% ${84 - 18 * (Math.abs(text) / worst || 0)}%); color: #111`);
  const widest = Math.max(1, ...[...want, ...got, ...errors].flat().map((text) => text.length));
  const hasText = (widest + 1) * Math.max(...want.map((row) => row.length)) <= 40;
  const layerOf = (row) => (layerRows ? Math.floor((top + row) / layerRows) : 0);
  const place = (row, column) =>
    `${frame.item}${layerRows ? `[${layerOf(row)}][${(top + row) % layerRows}]` : `[${top + row}]`}[${left + column}]`;
  const map = (title, rows, layer, paint) => html("div", {},
    html("p", { class: "faint" }, title),
    html("div", { class: hasText ? "grid heat" : "grid heat dense" }, rows.map((cells, row) => layerOf(row) === layer &&
      html("div", {}, cells.map((text, column) => html("span", {
        style: `${hasText ? `width: ${widest + 1}ch; ` : ""}${paint(text)}`,
        class: frame.wrong && paint === amount && errors[row]?.[column] ? "wrong" : "",
        title: `${place(row, column)}: ${text || "no difference"}`,
      }, hasText ? text : ""))))));
  const of = (layer) => (layerRows ? `${frame.item}[${layer}]` : frame.item);
  return html("div", {},
    [...new Set(want.map((_, row) => layerOf(row)))].map((layer) => html("div", { class: "sides" },
      map(frame.wrong ? `${of(layer)} in ${names[0]}` : of(layer), want, layer, amount),
      frame.wrong && [map(`${of(layer)} in ${names[1]}`, got, layer, amount), map("the difference", errors, layer, error)])),
    all.length > 0 && html("p", { class: "faint" }, `From ${least}, dark, to ${most}, light. Point at a cell for its place and value.`));
}

const side = (title, frame, lines, others) =>
  frame.by_cell ? numbers(title, lines, others, frame.wrong, frame.marks)
    : grid(title, lines, frame.wrong && others, frame.marks);

const values = (title, lines, wrong) =>
  html("div", {}, html("p", { class: "faint" }, title), html("pre", { class: wrong ? "case bad" : "case" }, lines.join("\n")));

// The brackets around a cell mark a place.
const drawnCase = (lines) =>
  html("div", {}, html("p", { class: "faint" }, "the case"),
    html("pre", { class: "case" }, lines.map((line) => line.slice(2)).join("\n").split(/((?<!moves )[a-z+]?(?:\[\S+?\]|\(\S+?\)))/)
      .map((piece, index) => (index % 2 ? html("mark", {}, piece) : piece))));

// The arrow keys step through the finding that has the focus, or else the first that is in sight.
const steppers = [];
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || event.altKey || event.ctrlKey || event.metaKey) return;
  const card = ({ sides }) => sides.closest(".finding");
  const isInSight = (each) => card(each).getBoundingClientRect().bottom > 100;
  (steppers.find((each) => card(each).contains(document.activeElement)) ?? steppers.find(isInSight))?.step(by);
});

function stepper(finding) {
  const { frames, top, left, drawing } = finding.trace;
  const sides = html("div", { class: "sides", "aria-live": "polite" });
  // A step of a model has a frame for each thing that it shows.
  const steps = [];
  for (const frame of frames) {
    if (steps.length > 1 && finding.step !== undefined && steps.at(-1)[0].label === frame.label) steps.at(-1).push(frame);
    else steps.push([frame]);
  }
  const isWrong = (step) => step.some((frame) => frame.wrong);
  const buttons = steps.map((step, index) => html("button", { class: isWrong(step) ? "bad" : "" },
    index === 0 && finding.step !== undefined ? "the case" : step[0].label));
  const names = finding.kind === "property" && finding.signature.endsWith(" symmetry")
    ? ["the case as given", "the case turned and back"] : [finding.reference ?? "reference", finding.subject];
  const pair = (frame) => {
    const title = (who) => (frame.item ? `${frame.item} in ${who}` : who);
    const isOfModel = finding.step !== undefined;
    const draw = (heading, lines, others) =>
      (isOfModel && !frame.item ? values(heading, lines, frame.wrong) : side(heading, frame, lines, others));
    if (frame.heat) return heatMaps(frame, names);
    if (isOfModel && !frame.wrong) return html("div", { class: "sides" }, draw(frame.item ?? "", frame.expected));
    return html("div", { class: "sides" },
      draw(title(names[0]), frame.expected, frame.actual),
      frame.actual && draw(title(names[1]), frame.actual, frame.expected));
  };
  let shown = 0;
  const show = (index) => {
    shown = index;
    buttons.forEach((button, each) => button.setAttribute("aria-pressed", each === index));
    sides.replaceChildren(drawing ? drawnCase(drawing) : side("the case", frames[0], frames[0].expected));
    if (index > 0) sides.append(html("div", {}, steps[index].map(pair)));
  };
  buttons.forEach((button, index) => {
    button.onclick = () => show(index);
  });
  steppers.push({ sides, step: (by) => {
    const next = buttons[shown + by];
    next?.focus({ preventScroll: true });
    next?.click();
  } });
  show(steps.some(isWrong) ? steps.findIndex(isWrong) : finding.step === undefined ? 0 : steps.length - 1);
  return [
    html("div", { class: "steps" }, frames.length > 1 && buttons),
    sides,
    finding.trace.hides_rounding &&
      html("p", { class: "faint" }, "Numbers within the tolerance are drawn as the reference's."),
    top + left > 0 && html("p", { class: "faint" }, `A part, from row ${top + 1} and column ${left + 1}.`),
  ];
}

const folded = (title, text) =>
  Boolean(text) && html("details", {}, html("summary", {}, title), html("pre", {}, text));

function leads({ suspect_lines: lines, masked_case: masked, input }) {
  const dimmed = (character, index) =>
    (masked[index] === "?" && character !== "?" ? html("span", { class: "free" }, character) : character);
  return [
    Boolean(masked) && [html("p", { class: "faint" }, "It still failed with other values in place of those that are dimmed."),
      html("pre", {}, input.split("").map(dimmed))],
    lines && html("p", { class: "faint" }, lines.length ? "Suspect lines, likeliest first" : "No line stands out."),
    lines?.length > 0 && html("pre", {}, lines.flatMap(({ file, line, text, hint }) =>
      [`${file}:${line}: ${text}\n`, Boolean(hint) && html("span", { class: "faint" }, `    ${hint}\n`)])),
  ].flat();
}

function findingCard(finding) {
  const subjects = finding.differing?.length ? finding.differing.join(", ") : finding.subject;
  return html("section", { class: "card finding" },
    html("h3", {}, html("span", { class: "chip bad" }, finding.kind), " ", finding.id),
    html("p", {}, finding.reference && finding.kind === "mismatch" ? finding.summary : `In ${subjects}: ${finding.summary}`),
    finding.agreement && html("p", {}, finding.agreement),
    html("p", { class: "faint" },
      `Found by ${finding.engine}${finding.machine ? ` on ${finding.machine}` : ""}. `,
      finding.url?.startsWith("https://") && html("a", { href: finding.url }, "Open the board")),
    finding.trace && stepper(finding),
    leads(finding),
    html("pre", {}, finding.repro),
    folded(`${finding.reproducer}, which needs no gridfuzz`, finding.program),
    folded("The case as text", finding.input),
    folded("Its standard error", finding.log));
}

function plot(title, column) {
  const series = data.machines.map((machine) => machine.points).filter((points) => points?.length);
  const end = Math.max(1, ...series.flat().map((point) => point[0]));
  const peak = Math.max(1, ...series.flat().map((point) => point[column]));
  const x = (seconds) => 52 + (400 * seconds) / end;
  const y = (value) => 150 - (140 * value) / peak;
  const line = (points) => points.map((point) => `${x(point[0])},${y(point[column])}`).join(" ");
  return html("div", { class: "card plot" }, html("h3", {}, title),
    svg("svg", { viewBox: "0 0 476 176", role: "img", "aria-label": `${title} over time` },
      [0, 0.5, 1].flatMap((part) => [
        svg("line", { x1: x(0), x2: x(end), y1: y(part * peak), y2: y(part * peak) }),
        svg("text", { x: 44, y: y(part * peak) + 4, "text-anchor": "end" }, brief(Math.round(part * peak))),
        svg("text", { x: x(part * end), y: 170, "text-anchor": "middle" }, part ? duration(part * end) : "0"),
      ]),
      series.map((points) => svg("polyline", { points: `${x(0)},${y(0)} ${line(points)}` }))));
}

function situationCard([name, target]) {
  const chip = ([label, hits]) =>
    html("span", { class: hits ? "chip" : "chip bad", title: plural(hits, "case") }, hits ? label : `missed: ${label}`);
  return html("section", { class: "card" },
    html("h3", {}, target.subject ? `${target.sim}: ${target.subject}` : name),
    html("table", {}, Object.entries(target.situations).map(([feature, values]) =>
      html("tr", {}, html("th", {}, feature), html("td", {}, values.map(chip))))));
}

function sourceCard({ file, source, counts }) {
  const runs = new Map(counts);
  const missed = counts.filter(([, times]) => times === 0).length;
  const row = (text, index) => html("div", { class: runs.get(index + 1) === 0 ? "missed" : "" },
    html("span", { class: "faint" }, String(index + 1)),
    html("span", { class: "faint" }, runs.has(index + 1) ? brief(runs.get(index + 1)) : ""), text);
  return html("details", missed ? { class: "card", open: "" } : { class: "card" },
    html("summary", {}, `${file}: ${counts.length - missed} of ${plural(counts.length, "line")} ran`),
    html("pre", { class: "source" }, source.replace(/\n$/, "").split("\n").map(row)));
}

function scoreInWords() {
  const { killed, total } = data.score.mutants;
  return `${count(killed)} of ${plural(total, "mutant")} killed`;
}

function survivorCard({ file, source }) {
  const survivors = data.score.mutants.survivors.filter((mutant) => mutant.file === file);
  const remarks = { "no effect": " (it never changed a value)", "not tried": " (not tried)" };
  const note = ({ column, change, state }) => html("div", { class: "survivor" }, html("span", {}),
    `${" ".repeat(Math.max(0, column - 1))}^ ${change}${remarks[state] ?? ""}`);
  const rows = (text, index) => {
    const here = survivors.filter((mutant) => mutant.line === index + 1);
    const ran = here.filter((mutant) => mutant.state !== "never ran");
    const unrun = here.length - ran.length;
    return [html("div", { class: unrun ? "missed" : "" }, html("span", { class: "faint" }, String(index + 1)),
      text.replaceAll("\t", " "), unrun > 0 && html("i", {}, `  ${plural(unrun, "mutant")} never ran`)), ...ran.map(note)];
  };
  return html("details", survivors.length ? { class: "card", open: "" } : { class: "card" },
    html("summary", {}, `${file}: ${plural(survivors.length, "survivor")}`),
    html("pre", { class: "source" }, source.replace(/\n$/, "").split("\n").flatMap(rows)));
}

// The last two columns hold numbers.
function table(headings, rows) {
  const cells = (tag, texts) => html("tr", {}, texts.map((text, index) =>
    html(tag, { class: index >= texts.length - 2 ? "number" : "" }, text)));
  return html("div", { class: "card" }, html("table", {}, cells("th", headings), rows.map((row) => cells("td", row))));
}

const section = (title, shown, ...parts) => (shown ? [html("h2", {}, title), ...parts.flat()] : []);

document.querySelector("main").replaceChildren(
  ...heading(),
  ...section("Findings", data.findings.length, data.findings.map(findingCard)),
  ...[["Ignored", data.ignored], ["Fixed", data.fixed]].flatMap(([title, findings]) =>
    section(title, findings.length, html("div", { class: "card" }, findings.map((finding) =>
      html("p", {}, html("span", { class: "chip" }, finding.id), finding.summary))))),
  ...section(data.machines.length > 1 ? "Over time, a line per machine" : "Over time", data.cases,
    html("div", { class: "row" }, plot("Cases", 1), plot("Situations reached", 2))),
  ...section("Mutants that survived", data.score, data.score ? [
    html("p", { class: "faint" }, `${scoreInWords()}. Some survivors may be equivalent to the original, so that no case can kill them.`),
    ...(data.score.files ?? []).map(survivorCard)] : []),
  ...section("Lines, with how often each ran in a sample of the cases", data.lines, (data.lines ?? []).map(sourceCard)),
  ...section("Situations", data.cases, Object.entries(data.targets).map(situationCard)),
  ...section("What ran", data.cases,
    table(["Target", "Engine", "Build", "Cases", "CPU time"], data.workers.map((worker) =>
      [worker.target, worker.engine, worker.build, count(worker.cases), duration(worker.cpu_seconds)])),
    table(["Machine", "State", "Cases", "Time"], data.machines.map((machine) =>
      [machine.name, machine.running ? "running" : "stopped", count(machine.cases), duration(machine.seconds)]))));
