// A row for each sub-test, with the devices side by side.

// The line that a search found, if the row would not show it anyway.
function lineAbout(result, terms) {
  const usual = gist(result.message);
  const unseen = terms.find(term => !`${result.id}\n${usual}`.toLowerCase().includes(term));
  const found = unseen && textOf(result).split('\n').find(line => line.toLowerCase().includes(unseen));
  return (found && shortened(found.trim())) || usual || gist(result.warnings?.[0]) ||
      result.measurements?.map(measured).join(', ');
}

function resultCell(result, device, terms) {
  const name = span('device', device);
  if (!result) return span('cell', name, span('status quiet', 'no result'));
  return span('cell', [
    name,
    statusLabel(result),
    result.severity && severityLabel(result),
    result.emulated && tag('emulated'),
    result.warnings && tag('warning'),
    result.unlisted_extension && tag('unlisted'),
    span('about', lineAbout(result, terms)),
    span('time', result.seconds > 0 && duration(result.seconds)),
  ]);
}

// `list` has rows of a name and a cell for each device.
function deviceTable(heading, devices, list) {
  const hasSeveral = devices.length > 1;
  const heads = hasSeveral && div('across heads', [heading, ...devices].map(name => span('', name)));
  const className = hasSeveral ? 'table several' : 'table';
  return make('div', {className, style: `--devices: ${devices.length}`}, heads, list);
}

function subtestList(results, address) {
  const devices = chosenDevices(address);
  const terms = termsOf(address.search);
  const showRow = (id, cells) => row('across', addressWith({result: id}), span('id', id), cells);
  const showAlone = result => showRow(result.id, resultCell(result, result.device, terms));
  const showAcross = id =>
      showRow(id, devices.map(device => resultCell(resultOn(device, id), device, terms)));
  const list = devices.length > 1 ? pagedList(idsOf(results), showAcross) : pagedList(results, showAlone);
  return deviceTable('Sub-test', devices, list);
}

function resultsView(results, address) {
  const orders = {
    '': {label: 'worst first', compare: worstFirst},
    slowest: {label: 'slowest first', compare: (a, b) => b.seconds - a.seconds},
    run: {label: 'as run', compare: () => 0},
  };
  const chosen = orders[address.order] ?? orders[''];
  const choice = ([order, offer]) =>
      make('a', {href: addressWith({order}), ariaCurrent: String(offer === chosen)}, offer.label);
  return results.length > 0 && [
    make('p', {className: 'orders'}, `${counted(idsOf(results).length, 'sub-test')}:`,
        Object.entries(orders).map(choice)),
    subtestList([...results].sort(chosen.compare), address),
  ];
}
