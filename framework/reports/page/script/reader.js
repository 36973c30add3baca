// The page of one sub-test, problem or finding.

// Each of these gives a title, a body and the causes that it is about, or nothing if the run has no such
// thing.
const readerPages = {
  result(id, devices) {
    const results = devices.map(device => resultOn(device, id)).filter(Boolean);
    return results.length > 0 &&
        {title: id, body: div('stories', results.map(story)), causes: distinct(results.map(causeOf))};
  },

  problem(place) {
    const problem = run.problems.find(other => String(other.place) === place);
    return problem && {title: 'A problem outside any sub-test', body: story(problem), causes: []};
  },

  finding(name) {
    const finding = run.findings.find(other => other.name === name);
    if (!finding) return null;
    const source = finding.is_cut ?
        [make('p', {}, 'Only its start is here. The run folder has it all.'), make('pre', {}, finding.text)] :
        copyable(baseName(name), finding.text);
    return {title: name, body: div('story finding', source), causes: distinct([finding.cause])};
  },
};

// A list of the other results, and a button that goes down to it.
function sameCause(causes, address) {
  const devices = chosenDevices(address);
  const isAlike = result => causes.includes(causeOf(result)) && devices.includes(result.device);
  const others = run.results.filter(result => isAlike(result) && result.id !== address.result);
  if (others.length === 0) return [];
  const size = counted(others.length, 'result');
  const list =
      section('With the same cause', size, subtestList(others.sort(worstFirst), {devices: address.devices}));
  const goDown = () => {
    list.scrollIntoView();
    list.querySelector('.row').focus({preventScroll: true});
  };
  return [list, make('button', {onclick: goDown}, `${size} with the same cause ↓`)];
}

function showReader(address) {
  const name = readerNames.find(other => address[other]);
  const missing = {
    title: address[name],
    body: make('p', {className: 'empty'}, 'This report does not have it.'),
    causes: []
  };
  const {title, body, causes} = readerPages[name](address[name], chosenDevices(address)) || missing;
  const [others, toOthers] = sameCause(causes, address);
  const ways = make('nav', {}, link(addressWith(), '← Back to the list'), toOthers);
  byId('reader').replaceChildren(div('', ways, make('h1', {className: 'id'}, title), body, others));
  document.title = `${title} · ocltst`;
  scrollTo(0, 0);
  byId('reader').focus({preventScroll: true});
}
