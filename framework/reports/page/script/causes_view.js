// Failures by cause, most severe first.

// Results that are noteworthy and did not fail have a verdict for their cause.
const otherCauses = {
  unexpected_pass: 'Passed, though the baseline expects otherwise',
  unexpected_skip: 'Skipped, though it was expected to run',
  flake: 'Failed, then passed on a retry',
  known_flake: 'Failed, then passed on a retry',
};

const causeSections = {
  unexpected: 'Unexpected',
  tolerated: 'Tolerated by --fail-on',
  expected: 'Failed as expected',
  flaky: 'Flaky'
};
const causeOf = result => result.cause ?? result.verdict;

// Each is a list of results, the worst first.
function causesAmong(results) {
  const rank = result => run.causeRanks.get(result.cause) ?? run.causeRanks.size;
  const sorted = [...results].sort(
      (a, b) => severityRank(a) - severityRank(b) || rank(a) - rank(b) || a.index - b.index);
  return [...groupBy(sorted, causeOf).values()];
}

const valuesAmong = (results, read) => distinct(results.map(read));
const firstOf = texts => (texts.length > 1 ? `${texts[0]} (and ${number(texts.length - 1)} more)` : texts[0]);

function causeTags(results) {
  const tags =
      results.flatMap(result => [result.unlisted_extension && `${result.unlisted_extension} is not listed`,
                          result.kind === 'unexpected' && result.cause && verdictOf(result),
                          result.emulated && 'emulated',
  ]);
  return distinct([...tags, findingOf(results[0]) && 'reproducer']).map(tag);
}

function causeExtent(results) {
  const ids = idsOf(results);
  const devices = valuesAmong(results, result => result.device);
  const size = results.length > 1 && counted(results.length, 'result');
  const place =
      run.devices.length > 1 && (devices.length > 1 ? counted(devices.length, 'device') : devices[0]);
  const name = ids.length > 1 ? firstOf(valuesAmong(ids, testOf)) : ids[0];
  return div('where', span('id', name), span('size', joined([size, place], ' on ')));
}

function causeRow(results) {
  const [first] = results;
  const words = first.cause ? gist(first.message) : otherCauses[first.verdict];
  const title = div('title', statusLabel(first), ' ', words, causeTags(results));
  const why = facts([
    ['Rule', firstOf(valuesAmong(results, result => result.rule))],
    ['Baseline', firstOf(valuesAmong(results, result => result.baseline_comment))],
  ]);
  return row('cause', addressWith({result: first.id}), severityLabel(first), div('what', title, why),
      causeExtent(results));
}

function problemRow(problem) {
  return row('cause', addressWith({problem: String(problem.place)}), severityLabel(problem),
      div('what', div('title', statusLabel(problem), ' ', gist(problem.message))));
}

function causesView(results, address) {
  const problems = matching(run.problems, address);
  const byKind = groupBy(results, result => (result.kind in causeSections ? result.kind : 'rest'));
  const sections = Object.entries(causeSections).filter(([kind]) => byKind.has(kind)).map(([kind, title]) => {
    const causes = causesAmong(byKind.get(kind));
    return section(title, `${counted(byKind.get(kind).length, 'result')}, ${counted(causes.length, 'cause')}`,
        pagedList(causes, causeRow));
  });
  // A search finds what it finds, whichever view it is typed in.
  const rest = (isFiltered(address) || sections.length === 0) && byKind.get('rest');
  return [
    problems.length > 0 &&
        section('Outside any sub-test', counted(problems.length, 'problem'), pagedList(problems, problemRow)),
    sections,
    rest && section('Passed or skipped', counted(rest.length, 'result'), subtestList(rest, address)),
  ];
}
