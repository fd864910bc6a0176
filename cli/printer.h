// Writes to a descriptor from a thread of its own, so that a reader who is slow, or never reads at
// all, holds up nobody. Safe across threads.

#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <string>
#include <string_view>

namespace dynaloop::cli {

// Writes on this thread, for as long as that takes. It gives up silently on an error.
void WriteAll(int fd, std::string_view text);

// Its thread never ends, so a printer must last until the process does.
class Printer {
 public:
  explicit Printer(int fd) : fd_(fd) {}

  // Drops the text when a megabyte is already waiting, and later says how much was dropped.
  void Print(std::string_view text);

  // Waits a moment, at most, for what has been printed to be written.
  void Flush();

 private:
  [[noreturn]] void Run();

  const int fd_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::string waiting_;
  size_t dropped_lines_ = 0;
  bool started_ = false;
  bool writing_ = false;
};

}  // namespace dynaloop::cli
