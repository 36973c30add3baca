// Shows what the address says, at the start and whenever it changes.

const views = {
  causes: {label: 'Causes', show: causesView},
  results: {label: 'Results', show: resultsView},
  modules: {label: 'Modules', show: modulesView},
  ...(run.findings.length > 0 &&
      {findings: {label: `Findings (${number(run.findings.length)})`, show: findingsView}}),
  run: {label: 'Run', show: runView},
};
const firstView = run.header.command[1] === 'fuzz' && views.findings ? 'findings' : 'causes';
const runTitle = `${document.querySelector('h1').textContent} · ocltst`;

// The list stays built behind the reader, so that coming back finds it as it was left.
const onShow = {
  address: null,
  list: null,
  top: 0,
  focus: null
};

function showList(address) {
  const view = views[address.view] ?? views[firstView];
  const results = matching(run.results, address);
  const tab = ([name, offer]) =>
      make('a', {href: addressWith({view: name}), ariaCurrent: String(offer === view)}, offer.label);
  const hadFocus = byId('tabs').contains(document.activeElement);
  showFilters(address);
  byId('tabs').replaceChildren(...Object.entries(views).map(tab));
  if (hadFocus) byId('tabs').querySelector('[aria-current=true]').focus();
  byId('count').textContent = counted(results.length, 'result');
  const list = div('', view.show(results, address));
  byId('list').replaceChildren(
      list.hasChildNodes() ? list : make('p', {className: 'empty'}, 'Nothing matches.'));
}

function showAddress() {
  if (onShow.address === location.hash) return;
  onShow.address = location.hash;
  const address = currentAddress();
  const reads = readerNames.some(name => address[name]);
  const wasReading = !byId('reader').hidden;
  if (reads && !wasReading) Object.assign(onShow, {top: scrollY, focus: document.activeElement});
  byId('reader').hidden = !reads;
  byId('browser').hidden = byId('summary').hidden = reads;
  if (reads) return showReader(address);

  document.title = runTitle;
  if (onShow.list !== addressWith()) {
    onShow.list = addressWith();
    showList(address);
    if (byId('browser').getBoundingClientRect().top < 0) byId('browser').scrollIntoView();
  } else if (wasReading) {
    onShow.focus?.focus({preventScroll: true});
    scrollTo(0, onShow.top);
  }
}

byId('plain').remove();
byId('keys').hidden = false;
setUpFilters();
showAddress();
addEventListener('hashchange', showAddress);
addEventListener('keydown', handleKey);
