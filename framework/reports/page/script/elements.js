// Builds the page's elements. A string only ever becomes a text node, so nothing in a run can be markup.

/** @returns {any} */
const byId = id => document.getElementById(id);

// Children may be nested arrays, and what is false or empty is left out.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

const span = (className, ...children) => make('span', {className}, children);
const div = (className, ...children) => make('div', {className}, children);
const link = (href, ...children) => make('a', {href}, children);
const tag = text => span('tag', text);

// What j and k move between.
const row = (className, href, ...children) => make('a', {className: `row ${className}`, href}, children);

function section(title, remark, ...children) {
  return make('section', {}, make('h2', {}, title, ' ', span('quiet', remark)), children);
}

// From pairs of a name and a value. Those with no value are left out.
function facts(pairs) {
  const given = pairs.filter(([, value]) => value);
  return given.length > 0 &&
      make('dl', {}, given.map(([name, value]) => [make('dt', {}, name), make('dd', {}, value)]));
}

// Builds only what is on show, so that a list of any length opens at once.
function pagedList(items, show) {
  const pageSize = 100;
  const list = div('list');
  const addPage = first => {
    list.append(...items.slice(first, first + pageSize).map(item => show(item)));
    const left = items.length - first - pageSize;
    if (left <= 0) return;
    const more = make('button', {className: 'row more'}, `Show more (${number(left)} left)`);
    more.onclick = () => {
      more.remove();
      addPage(first + pageSize);
      list.children[first + pageSize].focus();
    };
    list.append(more);
  };
  addPage(0);
  return list;
}
