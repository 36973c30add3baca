// Shows the run that html.cpp put in the page. A driver's or a test's text only ever becomes a text node.
"use strict";

const kinds = ["unexpected", "expected", "flaky", "skipped", "passed"];
const statuses = ["fail", "crash", "timeout"];
const pageSize = 100;

const byId = id => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const duration = seconds => (seconds >= 120 ? `${(seconds / 60).toFixed(0)} min` : `${Number(seconds).toFixed(3)} s`);

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter(Boolean));
  return element;
}
const span = (className, text) => make("span", { className }, text);

function entryOf(map, key, makeNew) {
  if (!map.has(key)) map.set(key, makeNew());
  return map.get(key);
}

// The run

function kindOf({ status, verdict = "plain" }) {
  if (verdict === "expected_failure") return "expected";
  if (verdict.endsWith("flake")) return "flaky";
  if (verdict !== "plain" || statuses.includes(status)) return "unexpected";
  return status === "skip" ? "skipped" : "passed";
}

function readRun() {
  const [header, ...records] = JSON.parse(byId("run").textContent);
  const run = { header, results: [], attempts: new Map(), files: new Map() };
  for (const record of records) {
    if (Array.isArray(record)) {
      const [id, device, seconds] = record;
      run.results.push({ id, device: header.devices[device].name, seconds, status: "pass", kind: "passed" });
    } else if (record.type === "result") {
      run.results.push(Object.assign(record, { kind: kindOf(record) }));
    } else if (record.type === "problem") {
      run.results.push({ ...record, id: "ocltst/run/problem", device: "", status: "crash", kind: "unexpected" });
    } else if (record.type === "attempt") {
      entryOf(run.attempts, `${record.id} ${record.device}`, () => []).push(record);
    } else if (record.type === "file") {
      run.files.set(record.name, record);
    } else {
      run.totals = record;
    }
  }
  run.devices = [...new Set([...header.devices.map(device => device.name), ...run.results.map(result => result.device)])]
    .filter(Boolean);
  return run;
}
const run = readRun();

// Lists

// Builds only what is on show, so that a page of any size opens at once.
function pagedList(items, show) {
  const list = make("div", { className: "list" });
  const addPage = first => {
    list.append(...items.slice(first, first + pageSize).map(show));
    const left = items.length - first - pageSize;
    if (left <= 0) return;
    const more = make("button", {}, `Show more (${left.toLocaleString("en")} left)`);
    more.onclick = () => {
      more.remove();
      addPage(first + pageSize);
      list.children[first + pageSize].querySelector("summary").focus();
    };
    list.append(more);
  };
  addPage(0);
  return list;
}

function disclosure(className, heading, contents) {
  const details = make("details", { className }, make("summary", {}, heading));
  details.addEventListener("toggle", () => details.append(make("div", { className: "inside" }, contents())), { once: true });
  return details;
}

// One result

const block = (title, text) => (text ? [make("h3", {}, title), make("pre", {}, text)] : []);

function commandBlock(title, command) {
  if (!command) return [];
  const text = make("pre", {}, command);
  const copy = make("button", {}, "Copy");
  copy.onclick = () => {
    getSelection().selectAllChildren(text);
    navigator.clipboard?.writeText(command);
  };
  return [make("h3", {}, title), make("div", { className: "command" }, text, copy)];
}

function lastCalls(death) {
  return (death?.threads ?? [])
    .map(({ thread, finished, in_flight }) =>
      [`thread ${thread}`, ...finished, ...in_flight.map(call => `${call}   ← in flight`)].join("\n  "))
    .join("\n");
}

function attachments(names = []) {
  const files = names.map(name => run.files.get(name) ?? { name });
  const baseName = file => file.name.split("/").pop();
  const pictures = files.filter(file => file.picture).map(file =>
    make("figure", {}, make("img", { src: file.picture, alt: baseName(file) }),
      make("figcaption", { className: "quiet" }, baseName(file))));
  return [
    pictures.length > 0 && make("div", { className: "pictures" }, pictures),
    ...files.filter(file => baseName(file) !== "stacks.txt").flatMap(file => block(baseName(file), file.text)),
    ...block("In the run folder", files.filter(file => !file.picture && !file.text).map(file => file.name).join("\n")),
  ];
}

function story(result) {
  const attempts = run.attempts.get(`${result.id} ${result.device}`) ?? [];
  const figure = number => Number(Number(number).toPrecision(5));
  const measured = ({ name, value, spread, unit }) =>
    `${name}: ${figure(value ?? NaN)}${spread ? ` ± ${figure(spread)}` : ""} ${unit}`;
  return [
    make("p", { className: "quiet" }, [result.device, result.expected && `the baseline says ${result.expected}`].filter(Boolean).join(" · ")),
    block("Message", result.message),
    block("Warnings", result.warnings?.join("\n")),
    block("Notes", result.notes?.join("\n")),
    block("Measurements", result.measurements?.map(measured).join("\n")),
    attachments(result.attachments),
    block("Last calls", lastCalls(result.death)),
    block("Stacks", result.death?.stacks),
    block("Output", result.output),
    block("Earlier attempts", attempts.map(({ status, message }) => `${status}: ${message}`).join("\n")),
    commandBlock("Run it again", result.rerun),
  ].flat();
}

function showResult(result) {
  const remarks = [
    result.verdict?.replace("_", " "),
    result.emulated && `emulated ${result.emulated.join(", ")}`,
    result.warnings && counted(result.warnings.length, "warning"),
    run.devices.length > 1 && result.device,
    result.seconds !== undefined && duration(result.seconds),
  ];
  return disclosure(`result ${result.kind}`,
    [span("badge", result.status), span("name", result.id), span("quiet", remarks.filter(Boolean).join(" · "))],
    () => story(result));
}

// Failures by cause

const firstLine = result => (result.message || (result.verdict ?? "").replace("_", " ")).split("\n", 1)[0].slice(0, 300);

// Messages that differ only in their values have one cause. A place in a source file is no value.
function causeOf(result) {
  const words = firstLine(result).replace(/(\.\w+:\d+)|-?\b(?:0x[\da-f]+|\d[\d.]*(?:e[-+]?\d+)?|nan|inf)\b/gi,
    (_, place) => place ?? "#");
  return `${result.status} ${result.verdict} ${words.replace(/#(, #)+/g, "#")}`;
}

function showCauses(section, results) {
  const causes = new Map();
  for (const result of results) entryOf(causes, causeOf(result), () => []).push(result);
  const showCause = group => disclosure(`cause ${group[0].kind}`,
    [span("badge", group[0].status), span("name", firstLine(group[0])),
      span("quiet", group.length === 1 ? group[0].id : counted(group.length, "result"))],
    () => (group.length === 1 ? story(group[0]) : pagedList(group, showResult)));
  section.append(pagedList([...causes.values()].sort((a, b) => b.length - a.length), showCause));
  section.hidden = results.length === 0;
}

// Search and filters

const filters = Object.fromEntries(["search", "kind", "device", "order"].map(name => [name, byId(name)]));

function showFound() {
  const words = filters.search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const [kind, device] = [filters.kind.value, filters.device.value];
  const hasWords = result => {
    result.text ??= [`/${result.id}`, result.message, result.output, result.warnings].join("\n").toLowerCase();
    return words.every(word => result.text.includes(word));
  };
  const found = run.results.filter(result =>
    (!kind || result.kind === kind || result.status === kind) && (!device || result.device === device) &&
    (words.length === 0 || hasWords(result)));
  found.sort(filters.order.value
    ? (a, b) => (b.seconds ?? 0) - (a.seconds ?? 0)
    : (a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind));
  byId("count").textContent = counted(found.length, "result");
  byId("found").replaceChildren(pagedList(found, showResult));
}

function find({ search = "", kind = "", device = "" }) {
  [filters.search.value, filters.kind.value, filters.device.value] = [search, kind, device];
  showFound();
  byId("all").scrollIntoView();
  filters.search.focus();
}

function showFilters() {
  filters.kind.append(...[...kinds, ...statuses].map(kind => new Option(kind)));
  for (const device of run.devices) filters.device.append(new Option(device, device));
  filters.device.hidden = run.devices.length < 2;
  Object.assign(byId("filters"), { oninput: showFound, onchange: event => event.target === filters.search || showFound(), onsubmit: () => false });
  document.onkeydown = event => {
    if (event.key !== "/" || event.target === filters.search) return;
    event.preventDefault();
    filters.search.focus();
  };
  showFound();
}

// The grid

function tallyByModule() {
  const newRow = () => ({ cells: new Map(), tests: new Map() });
  const modules = new Map();
  for (const { id, device, kind } of run.results) {
    if (!device) continue;
    const module = entryOf(modules, id.slice(0, id.indexOf("/") + 1), newRow);
    for (const row of [module, entryOf(module.tests, id.slice(0, id.lastIndexOf("/") + 1), newRow)]) {
      const cell = entryOf(row.cells, device, () => ({}));
      cell[kind] = (cell[kind] ?? 0) + 1;
    }
  }
  return modules;
}

function gridCells(prefix, row) {
  return run.devices.map(device => {
    const cell = row.cells.get(device);
    if (!cell) return make("td");
    const present = kinds.filter(kind => cell[kind]);
    return make("td", {}, make("button", { onclick: () => find({ search: `/${prefix}`, device }) },
      present.map(kind => span(`tally ${kind}`, `${cell[kind].toLocaleString("en")} ${kind}`)),
      make("span", { className: "bar" }, present.map(kind => make("span", { className: kind, style: `flex: ${cell[kind]}` })))));
  });
}

function gridModule([prefix, module]) {
  const toggle = make("button", { ariaExpanded: "false" }, prefix.slice(0, -1));
  const heading = make("tr", {}, make("th", { scope: "row" }, toggle), gridCells(prefix, module));
  const body = make("tbody", {}, heading);
  toggle.onclick = () => {
    const opens = toggle.ariaExpanded === "false";
    toggle.ariaExpanded = String(opens);
    while (heading.nextSibling) heading.nextSibling.remove();
    for (const [test, row] of opens ? module.tests : []) {
      body.append(make("tr", { className: "test" },
        make("th", { scope: "row" }, test.slice(prefix.length, -1)), gridCells(test, row)));
    }
  };
  return body;
}

function showGrid() {
  const headings = ["Module and test", ...run.devices].map(name => make("th", { scope: "col" }, name));
  byId("grid").append(make("div", { className: "list" },
    make("table", {}, make("thead", {}, make("tr", {}, headings)), [...tallyByModule()].map(gridModule))));
}

// The top of the page

function showSummary(ofKind) {
  const { header, totals } = run;
  const troubles = [
    ofKind.unexpected.length > 0 && counted(ofKind.unexpected.length, "unexpected result"),
    totals.not_run > 0 && `${counted(totals.not_run, "sub-test")} not run`,
  ].filter(Boolean);
  const headline = troubles.join(", ") || "Nothing unexpected";
  document.title = `${headline} · ocltst`;
  Object.assign(byId("headline"), { textContent: headline, className: troubles.length > 0 ? "unexpected" : "passed" });
  byId("when").textContent = [`ocltst ${header.ocltst}`, header.started, header.host,
    header.shard && `shard ${header.shard.number}/${header.shard.of}`,
    header.merged && counted(header.merged.shards, "shard")].filter(Boolean).join(" · ");
  byId("tiles").append(...kinds.map(kind => make("button", { className: ofKind[kind].length > 0 ? kind : "", onclick: () => find({ kind }) },
    make("b", {}, ofKind[kind].length.toLocaleString("en")), kind === "expected" ? "failed as expected" : kind)));
  const describe = ({ name, ...facts }) => block(name, Object.entries(facts).map(fact => fact.join(": ")).join("\n"));
  byId("about").append(...header.devices.flatMap(describe), ...block("Command", header.command.join(" ")));
}

const ofKind = Object.fromEntries(kinds.map(kind => [kind, run.results.filter(result => result.kind === kind)]));
showSummary(ofKind);
showCauses(byId("unexpected"), ofKind.unexpected);
showCauses(byId("known"), ofKind.expected.concat(ofKind.flaky));
showGrid();
showFilters();
