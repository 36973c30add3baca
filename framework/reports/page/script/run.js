// The run, from the records that page_data.cpp put in the page.

// Both are worst first.
const kinds = ['unexpected', 'tolerated', 'expected', 'flaky', 'skipped', 'passed'];
const severities = ['critical', 'major', 'minor'];

// A map from each key to its items, in the order of their first.
function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// The first failure decides the status, so a sub-test that then crashed or hung is still a `fail`.
function endingOf({status, death}) {
  if (status !== 'fail' || !death) return status;
  return death.signal || 'exit_code' in death ? 'crash' : 'timeout';
}

const moduleOf = id => id.slice(0, id.indexOf('/'));
const testOf = id => id.slice(0, id.lastIndexOf('/'));
const idsOf = results => distinct(results.map(result => result.id));
const severityRank = ({severity}) => (severity ? severities.indexOf(severity) : severities.length);
const worstFirst = (a, b) =>
    kinds.indexOf(a.kind) - kinds.indexOf(b.kind) || severityRank(a) - severityRank(b);

// A finding begins with lines such as "// Cause: KEY, of 3 failures". A long one goes on after "//   ".
function withFields(finding) {
  const comment = finding.text.match(/^(\/\/.*\r?\n)*/)[0].replace(/\r?\n\/\/ {3}/g, ' ');
  const fields =
      Object.fromEntries([...comment.matchAll(/^\/\/ ([\w -]+): (.*)/gm)].map(line => line.slice(1)));
  const severity = severities.find(name => name === fields.Severity);
  return {...finding, fields, severity, cause: fields.Cause?.replace(/, of \d+ failures?$/, '')};
}

function readRun() {
  const records = JSON.parse(byId('run').textContent);
  const ofType = groupBy(records, record => record.type ?? 'result');
  const all = type => ofType.get(type) ?? [];
  const [{devices, causes}] = all('order');
  const plainPass = ([id, device, seconds]) =>
      ({id, device: devices[device], seconds, status: 'pass', kind: 'passed'});
  const results = all('result').map(record => (record.type ? record : plainPass(record)));
  return {
    header: records[0],
    devices,
    results,
    attempts: groupBy(all('attempt'), attempt => attempt.id),
    problems: all('problem').map(
        (problem, place) => ({...problem, place, id: '', status: 'crash', kind: 'unexpected'})),
    files: new Map(all('file').map(file => [file.name, file])),
    findings: all('finding').map(withFields).sort((a, b) => severityRank(a) - severityRank(b)),
    causeRanks: new Map(causes.map((cause, rank) => [cause, rank])),
  };
}

const run = readRun();

function resultOn(device, id) {
  // On first use, since a large run on one device opens faster without it.
  run.subtests ??= groupBy(run.results, result => result.id);
  return run.subtests.get(id)?.find(result => result.device === device);
}

const attemptsBefore = result =>
    (run.attempts.get(result.id) ?? []).filter(({device}) => device === result.device);
const filesOf = result => (result.attachments ?? []).map(name => run.files.get(name) ?? {name});
const findingOf = ({cause}) => cause && run.findings.find(finding => finding.cause === cause);
