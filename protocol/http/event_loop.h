// An event loop and its thread. While that thread is busy with slow work, another can stand in for
// it. Only one thread has the loop at a time, so what the loop serves needs no locks.

#pragma once

#include <absl/functional/function_ref.h>

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <list>
#include <mutex>
#include <optional>

#include "port/thread.h"
#include "protocol/http/socket.h"

namespace dynaloop::protocol::http {

class EventLoop {
 public:
  // Opens the loop's descriptors now, while a failure still loses no connection.
  EventLoop() { const Timer opener(io_); }
  ~EventLoop() { Stop(); }

  // `arm` starts what must always be pending. It runs first, and again after a step has thrown.
  void Start(std::function<void()> arm = [] {});
  // Waits for work that runs aside. REQUIRES: nobody calls Relieve any more.
  void Stop();

  asio::io_context& io() { return io_; }

  // For a step of the loop: lets go of the loop, runs `work`, and takes the loop back. Other steps
  // may have run meanwhile, so `work` must touch nothing that they do.
  void RunAside(absl::FunctionRef<void()> work);

  // For another thread to call at intervals. If the same work has run aside since the last call, a
  // new thread takes the loop. Returns false if nothing has run aside since then.
  bool Relieve();

 private:
  struct Runner {
    bool ended = false;
    std::optional<port::Thread> thread;
  };

  // These two need `mutex_`.
  void AddRunner();
  void LetGo();

  void RunSteps();
  void TakeBack();
  void DismissIfWanted();

  asio::io_context io_;
  std::function<void()> arm_;

  std::mutex mutex_;  // Guards the rest.
  std::condition_variable vacant_;
  bool taken_ = false;
  int waiting_ = 0;  // Threads that want the loop back.
  uint64_t times_let_go_ = 0;
  uint64_t times_seen_ = 0;  // By Relieve.
  std::list<Runner> runners_;
};

}  // namespace dynaloop::protocol::http
