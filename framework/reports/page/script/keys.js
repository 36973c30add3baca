// The keys that the foot of the page lists. The rest is the browser's, since rows are links.

function focusRow(step) {
  /** @type {any[]} */
  const rows = [...document.querySelectorAll('main:not([hidden]) .row')];
  const next = rows[Math.max(0, rows.indexOf(document.activeElement) + step)];
  next?.focus({preventScroll: true});
  next?.scrollIntoView({block: 'nearest'});
}

function leaveReader() {
  if (!byId('reader').hidden) location.assign(addressWith());
}

function focusSearch() {
  leaveReader();
  showAddress();
  searchBox.focus();
  searchBox.select();
}

// Letters belong to the search box and to the menus while they have the focus.
function actionsAt(target) {
  const [down, up] = [() => focusRow(1), () => focusRow(-1)];
  if (target === searchBox) return {Enter: down, ArrowDown: down};
  if (target.matches('select')) return {'/': focusSearch};
  return {'/': focusSearch, 'j': down, 'k': up, 'Escape': leaveReader};
}

function handleKey(event) {
  const action = actionsAt(event.target)[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  event.preventDefault();
  // A key can come before the page has followed the last one.
  showAddress();
  action();
}
