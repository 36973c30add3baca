// All that is known of one result.

function statusLabel(result) {
  const ending = endingOf(result);
  return span(
      `status ${result.kind}`, ending === result.status ? ending : `${result.status}, then ${ending}`);
}

const severityLabel = ({severity}) => span(`severity ${severity ?? ''}`, severity);

// What the expectations make of it.
function verdictOf({verdict, expected}) {
  const known = {
    expected_failure: 'as expected',
    flake: 'passed on a retry',
    known_flake: 'a known flake',
    tolerated: 'tolerated by --fail-on',
  };
  if (!verdict || verdict in known) return known[verdict];
  return expected ? `the baseline says ${expected}` : 'unexpected under --fail-on-skip';
}

function lastCalls(death) {
  const inFlight = call => `${call}   ← in flight`;
  const lines =
      calls => [`thread ${calls.thread}`, ...calls.finished, ...calls.in_flight.map(inFlight)].join('\n  ');
  return death?.threads.map(lines).join('\n');
}

function measured({name, value, spread, unit}) {
  const figure = real => Number(Number(real).toPrecision(5));
  return `${name}: ${figure(value ?? NaN)}${spread ? ` ± ${figure(spread)}` : ''} ${unit}`;
}

// The frames of ocltst and of the C library step back, so that the driver's stand out.
function stacks(text) {
  const isOurs = line => /ocltst::|\((ocltst-worker|libc\.so)[^ ]*\+0x|\(inlined\)$/.test(line);
  const frames = text?.split(/^/m).map(line => (isOurs(line.trim()) ? span('quiet', line) : line));
  return text && div('lines', copyable('Stacks', text, frames));
}

function reasons(result) {
  const finding = findingOf(result);
  const extension = result.unlisted_extension;
  return facts([
    ['Rule', result.rule],
    ['Baseline', result.baseline_comment],
    ['Extension', extension && `The driver does not list ${extension}.`],
    ['Emulated', result.emulated && `A wrapper stood in for the driver's ${result.emulated.join(', ')}.`],
    ['Cause', result.cause && make('code', {}, result.cause)],
    ['Reproducer', finding && link(addressWith({finding: finding.name}), finding.name)],
  ]);
}

function deviceHeading(name) {
  const device = run.header.devices.find(other => other.name === name);
  return make('h2', {}, name, ' ', span('quiet', device && `${device.platform} ${device.driver_version}`));
}

function story(result) {
  const files = filesOf(result);
  const lines = items => items?.join('\n');
  const remarks = span('quiet', joined([verdictOf(result), result.seconds > 0 && duration(result.seconds)]));
  return make('article', {className: 'story'}, [
    result.device && deviceHeading(result.device),
    div('outcome', result.severity && severityLabel(result), statusLabel(result), remarks),
    reasons(result),
    copyable('Message', result.message),
    copyable('Warnings', lines(result.warnings)),
    copyable('Notes', lines(result.notes)),
    copyable('Measurements', lines(result.measurements?.map(measured))),
    pictures(files),
    copyable('Run it again', result.rerun),
    stacks(result.death?.stacks),
    copyable('Last calls', lastCalls(result.death)),
    copyable('Output', result.output),
    files.map(file => copyable(baseName(file.name), file.text)),
    copyable('Earlier attempts', lines(attemptsBefore(result).map(one => `${one.status}: ${one.message}`))),
    copyable('In the run folder', lines(result.attachments)),
  ]);
}
