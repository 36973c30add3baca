#!/usr/bin/env bash
# The man page and the completion have each command and option that --help has.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

PATH=$build/bin:$PATH
# shellcheck source=framework/package/completion/ocltst
source "$build/share/bash-completion/completions/ocltst"

# offers WORD...    What completes the last of the words after "ocltst".
offers() {
  COMP_WORDS=(ocltst "$@") COMP_CWORD=$#
  _ocltst ocltst "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
  echo "${COMPREPLY[*]}"
}

expect_lines "$(offers dev)" <<<devices
expect_lines "$(offers --module-)" <<<--module-file
expect_lines "$(offers new -)" <<<'--wrapper -h --help'
expect_lines "$(offers -m libgltex)" <<<libgltexture.so
expect_lines "$(offers sweep -m gltex)" <<<gltexture
expect_lines "$(offers exec --wrap glsh)" <<<glshare
expect_lines "$(offers replay --threads f)" <<<free
expect_lines "$(offers -m gltexture -t OCL)" <<<OCLGLTexture
expect_lines "$(offers -m gltexture -t gltexture/OCLGLTexture/rgba16-s)" <<<gltexture/OCLGLTexture/rgba16-shorts
expect_lines "$(offers exec -- program --wr)" <<<''

page=$(MANWIDTH=2000 LC_ALL=C man --warnings -l "$build/share/man/man1/ocltst.1" 2>warnings)
expect_lines "$(cat warnings)" <<<''
grep -qE -- '^ +-m, --module MODULE' <<<"$page"
grep -qF "ocltst -t '*rgba8*'" <<<"$page"
for command in '' $(offers ''); do
  section=${command:+OCLTST ${command^^}}
  text=$(sed -n "/^${section:-OPTIONS}\$/,/^[A-Z]/p" <<<"$page")
  offered=$(offers ${command:+"$command"} --)
  for option in $(ocltst ${command:+"$command"} --help | grep -oP '^  (-. \[ )?\K--[\w-]+'); do
    expect 0 '' grep -qwF -- "$option" <<<"$text"
    expect 0 '' grep -qwF -- "$option" <<<"$offered"
  done
done
