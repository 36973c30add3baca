// All that chooses what is on show is in the address, after the #. So a view can be sent, reloaded and left
// by Back.

const filterNames = ['search', 'show', 'severity', 'module', 'differ', 'devices'];
// Each of these opens a page of its own over the list.
const readerNames = ['result', 'problem', 'finding'];

const currentAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const without = names => Object.fromEntries(names.map(name => [name, '']));
const isFiltered = address => filterNames.some(name => address[name]);

// The address of the present list, with `changes`.
function addressWith(changes = {}) {
  const parts = Object.entries({...currentAddress(), ...without(readerNames), ...changes});
  const query = new URLSearchParams(parts.filter(([, value]) => value));
  return `#${String(query).replace(/%2F|%2C/g, decodeURIComponent)}`;
}

// The address has their places in the run, such as 0,2.
function chosenDevices({devices = ''}) {
  const chosen = run.devices.filter((_, place) => devices.split(',').includes(String(place)));
  return chosen.length > 0 ? chosen : run.devices;
}
