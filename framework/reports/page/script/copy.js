// A block of text with a button that copies it.

function copyable(title, text, contents = [text]) {
  if (!text) return [];
  const shown = make('pre', {}, contents);
  const button = make('button', {className: 'copy', ariaLive: 'polite'}, 'Copy');
  button.onclick = () => {
    getSelection().selectAllChildren(shown);
    // A page that is served over plain http has no navigator.clipboard.
    const isCopied = document.execCommand('copy');
    if (isCopied) getSelection().removeAllRanges();
    button.textContent = isCopied ? 'Copied' : 'Press Ctrl+C';
  };
  button.onblur = () => (button.textContent = 'Copy');
  return div('block', div('caption', make('h3', {}, title), button), shown);
}
