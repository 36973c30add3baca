// The search box and the filters. They only change the address, and show what it says.

const filters = byId('filters');
const searchBox = filters.elements.search;
const deviceBoxes =
    run.devices.map((_, place) => make('input', {type: 'checkbox', name: 'devices', value: place}));

function applyFilter({target}) {
  const ticked = deviceBoxes.filter(box => box.checked).map(box => box.value);
  const changes =
      {[target.name]: target.value, devices: ticked.length < deviceBoxes.length ? ticked.join() : ''};
  if ((target.name === 'differ' && target.value) || currentAddress().view === 'run') changes.view = 'results';
  // A search is one step for Back, however many letters it has.
  const goesOnTyping = target === searchBox && currentAddress().search;
  location[goesOnTyping ? 'replace' : 'assign'](addressWith(changes));
}

function setUpFilters() {
  const {show, severity, module, differ} = filters.elements;
  show.append(...Object.entries(shows).map(([name, {label}]) => new Option(label, name)));
  severity.append(...severities.map(name => new Option(name, name)));
  module.append(
      ...distinct(run.results.map(({id}) => moduleOf(id))).sort().map(name => new Option(name, name)));
  byId('devices').append(...deviceBoxes.map((box, place) => make('label', {}, box, run.devices[place])));
  differ.hidden = byId('devices').hidden = run.devices.length < 2;
  searchBox.oninput = applyFilter;
  filters.onchange = event => event.target === searchBox || applyFilter(event);
  filters.onsubmit = () => false;
}

function showFilters(address) {
  for (const control of filters.querySelectorAll('select, [type=search]')) {
    const value = address[control.name] ?? '';
    if (control.value !== value) control.value = value;
    control.classList.toggle('set', value !== '');
  }
  const chosen = chosenDevices(address);
  deviceBoxes.forEach((box, place) => (box.checked = chosen.includes(run.devices[place])));
  Object.assign(byId('clear'), {href: addressWith(without(filterNames)), hidden: !isFiltered(address)});
}
