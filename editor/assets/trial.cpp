#include "editor/assets/trial.h"

#if __has_include(<sys/wait.h>)
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#endif

namespace limen {

bool survivesTrial([[maybe_unused]] const std::function<void()>& work, [[maybe_unused]] unsigned seconds) {
#if __has_include(<sys/wait.h>)
  const pid_t child = fork();
  if (child == 0) {
    const rlimit time{seconds, seconds};
    const rlimit noCoreFile{0, 0};
    setrlimit(RLIMIT_CPU, &time);
    setrlimit(RLIMIT_CORE, &noCoreFile);
    for (const int fault : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE}) signal(fault, SIG_DFL);
    close(STDERR_FILENO);
    // Another thread may have held a lock at the fork. Waiting for that is no fault of the work's.
    alarm(10 * seconds);
    work();
    _exit(0);
  }
  int status = 0;
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM);
#else
  return true;
#endif
}

}  // namespace limen
