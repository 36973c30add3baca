// Modules against devices; or one module's tests, when the filter names it.

function tallies(results = []) {
  const byKind = groupBy(results, result => result.kind);
  const present = kinds.filter(kind => byKind.has(kind));
  const size = kind => byKind.get(kind).length;
  return [
    span('meter', present.map(kind => make('span', {className: kind, style: `flex: ${size(kind)}`}))),
    present.map(kind => span(`tally ${kind}`, `${number(size(kind))} ${kind}`)),
  ];
}

function modulesView(results, address) {
  const devices = chosenDevices(address);
  const groups = groupBy(results, ({id}) => (address.module ? testOf(id) : moduleOf(id)));
  const toTests = module => ({module});
  const toResults = test => ({view: 'results', search: joined([address.search, `${test}/`], ' ')});
  const target = address.module ? toResults : toTests;
  const showGroup = name => {
    const byDevice = groupBy(groups.get(name), result => result.device);
    return row('across', addressWith(target(name)), span('id', name),
        devices.map(device => span('cell tallies', span('device', device), tallies(byDevice.get(device)))));
  };
  const list = pagedList([...groups.keys()].sort(), showGroup);
  return results.length > 0 && deviceTable(address.module ? 'Test' : 'Module', devices, list);
}
