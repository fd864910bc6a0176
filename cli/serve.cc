#include "cli/serve.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <exception>
#include <string>
#include <string_view>
#include <thread>

#include "cli/printer.h"
#include "embed/runtime.h"

namespace dynaloop::cli {
namespace {

using std::chrono::milliseconds;
using std::chrono::steady_clock;

// The process's output, and its one way out.
class Console {
 public:
  void Say(std::string_view line) { out_.Print(std::string(line) + "\n"); }

  void Complain(std::string_view line) {
    EndProgress();
    errors_.Print("dynaloop: " + std::string(line) + "\n");
  }

  void ShowProgress(uint64_t items, uint64_t bytes_read, uint64_t bytes_total) {
    if (steady_clock::now() < next_progress_) return;
    next_progress_ = steady_clock::now() + milliseconds(100);
    const uint64_t percent = bytes_read * 100 / std::max({bytes_total, bytes_read, uint64_t{1}});
    errors_.Print("\rloading: " + std::to_string(percent) + "%, " + std::to_string(items) +
                  " items");
    showing_progress_ = true;
  }

  void EndProgress() {
    if (showing_progress_.exchange(false)) errors_.Print("\r\x1b[K");
  }

  void FinishLoading() {
    EndProgress();
    errors_.Flush();
  }

  // Nothing is torn down: every acknowledged write is already as safe as a kill would leave it.
  [[noreturn]] void Exit(int code) {
    errors_.Flush();
    out_.Flush();
    _exit(code);
  }

 private:
  Printer out_{STDOUT_FILENO};
  Printer errors_{STDERR_FILENO};
  steady_clock::time_point next_progress_ = steady_clock::now() + milliseconds(200);
  std::atomic<bool> showing_progress_ = false;
};

constexpr std::array kStopSignals = {SIGTERM, SIGINT};

// A handler, where the default action would not, stops a long load even as PID 1.
void ExitAtOnceOnSignals() {
  for (const int signal : kStopSignals) std::signal(signal, [](int) { _exit(0); });
}

// From here on a signal leaves time for the output to be written.
void AwaitSignal() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : kStopSignals) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  int received = 0;
  sigwait(&signals, &received);
}

// Linux's PR_SET_PDEATHSIG would fire when the parent's thread ends, which in Go, Java and Python
// can be long before the parent does.
void ExitWithParent(Console& console) {
  std::thread([&console, parent = getppid()] {
    while (getppid() == parent) std::this_thread::sleep_for(milliseconds(100));
    console.Exit(0);
  }).detach();
}

// Were a standard stream closed, the next file or socket would take its number, and the output.
void FillClosedStreams() {
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; ++fd) {
    if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
}

// The usual soft limit of 1,024 is less than a parallel test suite's connections.
void RaiseDescriptorLimit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, 65536));
  setrlimit(RLIMIT_NOFILE, &limit);
}

void ConnectToConsole(ServeCommand& command, Console& console) {
  embed::RuntimeOptions& options = command.runtime;
  options.on_warning = [&console](std::string_view line) { console.Complain(line); };
  options.on_hint = [&console](std::string_view line) { console.Say(line); };
  if (command.log_requests) options.on_request = options.on_hint;
  if (isatty(STDERR_FILENO) != 0) {
    options.on_progress = [&console](uint64_t items, uint64_t read, uint64_t total) {
      console.ShowProgress(items, read, total);
    };
  }
}

}  // namespace

void Serve(ServeCommand command) {
  FillClosedStreams();
  RaiseDescriptorLimit();
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);  // A data file at its size limit fails the write instead.
  ExitAtOnceOnSignals();
  Console console;
  try {
    if (command.exit_with_parent) ExitWithParent(console);
    ConnectToConsole(command, console);

    embed::Runtime runtime(command.runtime);
    console.FinishLoading();
    embed::ListenOptions listen = command.listen;
    if (command.local && listen.cors.empty()) listen.cors = "*";
    const embed::Endpoint endpoint = runtime.Listen(listen);

    const std::string banner = command.local ? LocalBanner(*command.local, command.runtime,
                                                           endpoint.port, command.listen.cors)
                                             : "";
    WriteAll(STDOUT_FILENO, banner + "dynaloop listening on " + endpoint.url + "\n");
    AwaitSignal();
    console.Exit(0);
  } catch (const std::exception& error) {
    console.Complain(error.what());
    console.Exit(1);
  }
}

}  // namespace dynaloop::cli
