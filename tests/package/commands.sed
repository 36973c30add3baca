# Prints a page's commands, one a line: those of its blocks of sh and yaml, indented lines that start as a command
# does, and whole commands within a sentence.
/^```sh$/,/^```$/ {
  /^```/d
  b fit
}
/^```yaml$/,/^```$/ {
  s/^ +(- )?(run: )?(ocltst )/\3/
  t fit
  d
}
/^[^|].*`((ocltst [a-z]+ [a-z0-9 ]*-|cc |scripts\/bench )[-a-z0-9 .\/=_A-Z]*)`.*/ {
  s//\1/
  /FORMAT|FILE| A B/d
  b fit
}
/^    git bisect/ {
  N
  s/\n/;/
}
/^    (\$ )?([A-Z_]+=\S+ +)*(ocltst( |$)|xvfb-run|man |source |git |scripts\/bench -|\.\/|PROGRAM)/!d
s/^    (\$ )?//

:fit
# docs.sh builds this example, and runs it.
/libstrict/d

# What the reader fills in.
s/-p acme/--wrap fault:call=clEnqueueReadBuffer,action=corrupt,how=invert/
s/-p suspect/--wrap .\/libmiscompiler.so:wrong=rotate/
s/-p (amd|nvidia|oclgrind)/-p pocl/
s/OCLTST_NAME=\S+//
s/NAME\S*key=value(,…\])?/check/
s/libNAME/libcheck/
s/PROGRAM/.\/program/
s/\.\/app( input\.bin)?/.\/app compute/
s/-t hostptr/-t device/
s/PREFIX\///
s/\S*piglit\/generated_tests\/cl/tests\/kerneltests\/verdicts/
s/scripts\/bench( --peer \S+)?/scripts\/bench --no-build/

# One sub-test of a large module is enough.
s/inputs=(all|[0-9]+)/inputs=1000/
s/-t 0-3$/-t 0 --limit 1/
s/-m (accuracy|reduction) +(#|--)/-m \1 -t 0 \2/
s/^ocltst fuzz( --time [0-9]+)?/ocltst fuzz --time 5 -t Calls --seed 1 --param without=command_buffer,sub_buffer,view_1d,migrate/
s/-m night\/findings/-m regressions/
s/-m fuzz +#/-m fuzz -t 2 #/
s/count=50000/count=10/
# The checks of features do not say what they wanted, so they get no reproducer.
s/^ocltst reduce run --out found/& -a DeviceFeatures/
s/-m perf /&-t LaunchLatency /
s/(-m (lib)?gltexture(.so)?) +(#|--|$)/\1 -t 3 \4/
p
