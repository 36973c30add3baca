// Numbers and lists as words.

const number = count => count.toLocaleString('en');
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
const joined = (parts, separator = ' · ') => parts.filter(Boolean).join(separator);
const distinct = values => [...new Set(values)].filter(Boolean);
const shortened = line => (line.length > 240 ? `${line.slice(0, 220)}…` : line);

function duration(seconds) {
  if (seconds >= 120) return `${Math.round(seconds / 60)} min`;
  return seconds >= 1 ? `${seconds.toFixed(1)} s` : `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
}

// A message's first line, less the place in the test's source and the calls before a crash.
function gist(message = '') {
  return shortened(message.split('\n', 1)[0].split('; calls before: ')[0].replace(/^\S+\.[ch]pp:\d+: /, ''));
}
