// Linked into the training build of scripts/build-profiled. GCC writes a profile only at exit(),
// but the program leaves by _exit(), which the link redirects here, and the floor by SIGTERM.

#include <gcov.h>
#include <signal.h>
#include <unistd.h>

_Noreturn void __real__exit(int code);

_Noreturn void __wrap__exit(int code) {
  __gcov_dump();
  __real__exit(code);
}

__attribute__((constructor)) static void ExitOnSigterm(void) { signal(SIGTERM, _exit); }
