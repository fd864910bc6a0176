// This header brings in Asio, so only server.cc includes it.

#pragma once

#include <pthread.h>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <exception>
#include <functional>
#include <thread>
#include <utility>

namespace dynaloop::protocol::http {

namespace asio = boost::asio;

// While it lives, new threads start deaf to the signals that the host process expects on its own.
class SignalsBlocked {
 public:
  SignalsBlocked() {
    sigset_t blocked;
    sigfillset(&blocked);
    for (int own : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGPROF}) sigdelset(&blocked, own);
    pthread_sigmask(SIG_BLOCK, &blocked, &before_);
  }
  ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_;
};

// A thread with an event loop of its own.
class EventLoop {
 public:
  // Opens the loop's descriptors now, while a failure still loses no connection.
  EventLoop() { const asio::steady_timer opener(io_); }
  ~EventLoop() { Stop(); }

  // `arm` starts what must always be pending. It runs first, and again after memory has run out.
  void Start(std::function<void()> arm = [] {}) {
    const SignalsBlocked blocked;
    thread_ = std::thread([this, arm = std::move(arm)] { Run(arm); });
  }

  void Stop() {
    io_.stop();
    if (thread_.joinable()) thread_.join();
  }

  // Once it has started, other threads may only post to it.
  asio::io_context& io() { return io_; }

 private:
  void Run(const std::function<void()>& arm) {
    const auto keep_running = asio::make_work_guard(io_);
    while (!io_.stopped()) {
      try {
        arm();
        io_.run();
      } catch (const std::exception&) {
        continue;  // Out of memory. Unwinding has closed the one connection concerned.
      }
    }
  }

  asio::io_context io_{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};
  std::thread thread_;
};

}  // namespace dynaloop::protocol::http
