# Turns the output of --help into roff. A line "@command NAME" starts that command's.

function escaped(text,    parts, count, i, out) {
  count = split(text, parts, "")
  for (i = 1; i <= count; i++) out = out (parts[i] in escapes ? escapes[parts[i]] : parts[i])
  return "\\&" out
}

# A heading waits for something to go under it.
function start(macro) {
  if (heading != "") print ".SS " escaped(heading)
  heading = ""
  print macro
}

function end_block() {
  if (block == "verbatim") print ".fi"
  if (block == "option") {
    gsub(/ +/, " ", description)
    gsub(/^ | $/, "", description)
    if ((names, description) in described) {
      repeated = repeated (repeated == "" ? "" : ", ") long_name
    } else {
      described[names, description] = 1
      start(".TP")
      print "\\fB" escaped(names) "\\fR" (value == "" ? "" : " \\fI" escaped(value) "\\fR")
      print escaped(description)
    }
  }
  block = ""
}

function end_command() {
  end_block()
  if (repeated != "") print ".PP\nAs above: " escaped(repeated) "."
  repeated = heading = ""
}

BEGIN {
  escapes["\\"] = "\\e"
  escapes["-"] = "\\-"
  escapes["'"] = "\\(aq"
  escapes["\""] = "\\(dq"
  print ".TH OCLTST 1 \"\" \"" version "\"\n.nh\n.ad l"
}

NR == 1 {
  print ".SH NAME\nocltst \\- " tolower(substr($0, 1, 1)) substr($0, 2, length($0) - 2) "\n.SH SYNOPSIS"
  next
}

/^@command / {
  end_command()
  print ".SH OCLTST " toupper($2)
  next
}

/^ *$/ {
  end_block()
  next
}

/^[^ ].*:$/ {
  end_block()
  heading = substr($0, 1, length($0) - 1)
  next
}

# "  -m [ --module ] MODULE   description", where all but one name may be missing.
/^  --?[A-Za-z0-9]/ {
  end_block()
  if (!options++) print ".SH OPTIONS"
  block = "option"
  long_name = $2 == "[" ? $3 : $1
  names = $2 == "[" ? $1 ", " $3 : $1
  description = substr($0, $2 == "[" ? index($0, "]") + 1 : length($1) + 3)
  value = match(description, /^ ([^ a-z][^ ]*|[^ ]*\|[^ ]*)/) ? substr(description, 2, RLENGTH - 1) : ""
  description = substr(description, length(value) + 2)
  next
}

block == "option" && /^   / {
  description = description $0
  next
}

{
  kind = /^ / ? "verbatim" : "text"
  if (kind != block) {
    end_block()
    start(kind == "verbatim" ? ".PP\n.nf" : ".PP")
    block = kind
  }
  print escaped($0)
}

END {
  end_command()
  print ".SH SEE ALSO\nThe manual in\n.IR share/doc/ocltst ."
}
