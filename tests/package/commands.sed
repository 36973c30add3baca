# Prints a page's commands: the lines of blocks of sh, and indented lines that start as a command does.
/^```sh$/,/^```$/ {
  /^```/d
  b fit
}
/^    (\$ )?([A-Z_]+=\S+ +)*(ocltst( |$)|xvfb-run|man |source |\.\/|PROGRAM)/!d
s/^    (\$ )?//

:fit
# Other tests run these, which need a cluster, a terminal, a history or an example that is built. Piglit is not installed.
/ocltst submit|gdb|--bisect|libstrict|piglit/d

# What the reader fills in.
s/-p acme/--wrap fault:call=clEnqueueReadBuffer,action=corrupt,how=invert/
s/-p (amd|nvidia|oclgrind)/-p pocl/
s/OCLTST_NAME=\S+//
s/NAME\S*key=value(,…\])?/check/
s/libNAME/libcheck/
s/PROGRAM/.\/app/
s/PREFIX\///
s/event#8/queue#1/

# One sub-test of a large module is enough.
s/inputs=(all|[0-9]+)/inputs=1000/
s/-t 0-3$/-t 0 --limit 1/
s/-m (accuracy|reduction) +(#|--)/-m \1 -t 0 \2/
s/-m perf /&-t LaunchLatency /
s/(-m (lib)?gltexture(.so)?) +(#|--|$)/\1 -t 3 \4/
p
