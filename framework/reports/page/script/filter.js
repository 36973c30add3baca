// Which results an address asks for.

const ofKind = (kind, label) => ({label, test: result => result.kind === kind});
const shows = {
  unexpected: ofKind('unexpected', 'Unexpected'),
  tolerated: ofKind('tolerated', 'Tolerated by --fail-on'),
  expected: ofKind('expected', 'Failed as expected'),
  flaky: ofKind('flaky', 'Flaky'),
  skipped: ofKind('skipped', 'Skipped'),
  passed: ofKind('passed', 'Passed'),
  fail: {label: 'Fail', test: result => result.status === 'fail'},
  crash: {label: 'Crash', test: result => endingOf(result) === 'crash'},
  timeout: {label: 'Time-out', test: result => endingOf(result) === 'timeout'},
  warning: {label: 'With a warning', test: result => result.warnings},
  emulated: {label: 'Emulated', test: result => result.emulated},
  unlisted: {label: 'Unlisted extension', test: result => result.unlisted_extension},
};

// Words, and phrases in double quotes.
const termsOf = (search = '') =>
    distinct([...search.toLowerCase().matchAll(/"([^"]*)"?|\S+/g)].map(([word, phrase]) => phrase ?? word));

// All that is known of a result, with the words that the page shows beside it.
function textOf(result) {
  if (!result.type) return result.id;
  const texts = [
    result.id,
    result.message,
    result.severity,
    result.cause,
    result.rule,
    result.baseline_comment,
    result.unlisted_extension && `unlisted extension ${result.unlisted_extension}`,
    result.emulated && `emulated ${result.emulated.join(', ')}`,
    result.warnings?.map(warning => `warning: ${warning}`),
    result.notes,
    result.measurements?.map(({name}) => name),
    result.death?.stacks,
    result.output,
    attemptsBefore(result).map(({message}) => message),
    filesOf(result).map(({text}) => text),
  ];
  return joined(texts.flat(), '\n');
}

function hasTerms(result, terms) {
  result.searched ??= textOf(result).toLowerCase();
  return terms.every(term => result.searched.includes(term));
}

// Two failures with different causes differ too, and so does a result that is missing.
function differs(id, devices, skipsAside) {
  const outcomes = devices.map(device => {
    const result = resultOn(device, id);
    return result ? joined([result.status, result.cause]) : 'none';
  });
  return distinct(outcomes.filter(outcome => !skipsAside || outcome !== 'skip')).length > 1;
}

function matching(results, address) {
  const {show, severity, module, differ} = address;
  const terms = termsOf(address.search);
  const devices = chosenDevices(address);
  const tests = [
    shows[show]?.test,
    severity && (result => result.severity === severity),
    module && (result => moduleOf(result.id) === module),
    address.devices && (result => !result.device || devices.includes(result.device)),
    terms.length > 0 && (result => hasTerms(result, terms)),
    differ && (result => differs(result.id, devices, differ === 'ran')),
  ].filter(Boolean);
  return results.filter(result => tests.every(test => test(result)));
}
