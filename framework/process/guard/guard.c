// ocltst-guard LIFELINE apart|terminal COMMAND...
//
// Runs COMMAND and ends as it ends. When it does, or when the other end of the socket LIFELINE closes, every
// process that COMMAND left is killed. The kernel closes that end however the runner dies, and hands the
// guard all orphans, so nothing escapes by forking twice or by starting a session.
// With "terminal", COMMAND stays in the runner's process group, where it may use the terminal.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum { cannot_run = 127 };

static pid_t parent_of(pid_t process) {
  char text[512];
  snprintf(text, sizeof text, "/proc/%d/stat", process);
  const int file = open(text, O_RDONLY | O_CLOEXEC);
  if (file < 0) return 0;
  const ssize_t size = read(file, text, sizeof text - 1);
  close(file);
  text[size > 0 ? size : 0] = '\0';
  // "pid (name) S parent ...", where the name may hold anything.
  const char* name_end = strrchr(text, ')');
  return name_end ? atoi(name_end + strlen(") S")) : 0;
}

static void kill_children(void) {
  DIR* processes = opendir("/proc");
  if (!processes) return;
  for (const struct dirent* entry = readdir(processes); entry; entry = readdir(processes)) {
    const pid_t process = atoi(entry->d_name);
    if (process > 0 && parent_of(process) == getpid()) kill(process, SIGKILL);
  }
  closedir(processes);
}

// The children of a killed child become ours, so this repeats until there are none.
static void kill_descendants(void) {
  for (pid_t ended = 0; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;) {
    if (ended > 0) continue;
    kill_children();
    waitpid(-1, NULL, 0);
  }
}

static pid_t start(char** command, bool on_terminal) {
  const pid_t guard = getpid();
  const pid_t child = fork();
  if (child != 0) return child;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != guard) _exit(cannot_run);
  // A group of its own, so that a signal which it sends to its group misses the guard.
  if (!on_terminal) setpgid(0, 0);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  execvp(command[0], command);
  fprintf(stderr, "cannot run %s: %s\n", command[0], strerror(errno));
  _exit(cannot_run);
}

static int wait_for(pid_t child, int lifeline, int child_signals) {
  struct pollfd watched[] = {{lifeline, POLLIN, 0}, {child_signals, POLLIN, 0}};
  for (;;) {
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == child) return status;
    }
    poll(watched, 2, -1);
    if (watched[0].revents) {
      kill(child, SIGKILL);
      watched[0].fd = -1;
    }
    struct signalfd_siginfo taken;
    if (watched[1].revents && read(child_signals, &taken, sizeof taken) < 0) perror("ocltst-guard");
  }
}

static int end_like(int status) {
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  prctl(PR_SET_DUMPABLE, 0);  // The command's core file is the one that matters.
  signal(WTERMSIG(status), SIG_DFL);
  sigset_t fatal;
  sigemptyset(&fatal);
  sigaddset(&fatal, WTERMSIG(status));
  sigprocmask(SIG_UNBLOCK, &fatal, NULL);
  raise(WTERMSIG(status));
  return 128 + WTERMSIG(status);
}

int main(int count, char** arguments) {
  if (count < 4) {
    fputs("ocltst-guard is a part of ocltst, which starts it\n", stderr);
    return cannot_run;
  }
  const int lifeline = atoi(arguments[1]);
  fcntl(lifeline, F_SETFD, FD_CLOEXEC);

  // The guard must outlast whatever ends the runner: Ctrl-C, or a signal to its whole group.
  sigset_t signals;
  sigfillset(&signals);
  sigprocmask(SIG_BLOCK, &signals, NULL);
  const bool on_terminal = strcmp(arguments[2], "terminal") == 0;
  if (!on_terminal) setsid();
  struct termios modes;
  const bool has_terminal =
      on_terminal && tcgetpgrp(STDIN_FILENO) == getpgrp() && tcgetattr(STDIN_FILENO, &modes) == 0;
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  const int child_signals = signalfd(-1, &signals, SFD_CLOEXEC);
  const pid_t child = child_signals < 0 ? -1 : start(arguments + 3, on_terminal);
  if (child < 0) {
    perror("cannot start a process");
    return cannot_run;
  }
  const int status = wait_for(child, lifeline, child_signals);
  kill_descendants();
  // A debugger that was killed has had no chance to give the terminal back.
  if (has_terminal && WIFSIGNALED(status)) {
    if (kill(-tcgetpgrp(STDIN_FILENO), 0) != 0) tcsetpgrp(STDIN_FILENO, getpgrp());
    if (tcgetpgrp(STDIN_FILENO) == getpgrp()) tcsetattr(STDIN_FILENO, TCSANOW, &modes);
  }
  return end_like(status);
}
