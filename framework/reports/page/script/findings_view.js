// The reproducers that `ocltst fuzz` and `ocltst reduce` left in the run folder.

function findingRow(finding) {
  const {Message, Symptom, Rule, Checked, Unreliable, Unfinished} = finding.fields;
  const name = baseName(finding.name);
  const title = div('title', gist(Message) || finding.cause || name, Unreliable && tag('unreliable'),
      Unfinished && tag('unfinished'));
  const about = facts([['Symptom', Symptom], ['Rule', Rule], ['Checked', Checked]]);
  // Those of a fuzz run have no severity.
  const label =
      finding.severity ? severityLabel(finding) : span('severity', name.endsWith('.cl') ? 'kernel' : 'calls');
  return row('cause', addressWith({finding: finding.name}), label, div('what', title, about),
      div('where', span('id', name)));
}

function findingsView(_results, address) {
  const terms = termsOf(address.search);
  const found = run.findings.filter(
      ({name, text}) => terms.every(term => `${name}\n${text}`.toLowerCase().includes(term)));
  return found.length > 0 &&
      section('Findings', counted(found.length, 'reproducer'), pagedList(found, findingRow));
}
