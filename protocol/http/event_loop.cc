#include "protocol/http/event_loop.h"

#include <absl/cleanup/cleanup.h>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <cassert>
#include <exception>
#include <new>
#include <utility>

namespace dynaloop::protocol::http {
namespace {

constexpr size_t kMaxRunners = 64;

// Asio has no other way to end one thread's run and not the loop.
struct Dismissal {};

}  // namespace

void EventLoop::Start(std::function<void()> arm) {
  arm_ = std::move(arm);
  const std::lock_guard lock(mutex_);
  AddRunner();
}

void EventLoop::Stop() {
  io_.stop();
  for (Runner& runner : runners_) runner.thread.reset();
}

void EventLoop::RunAside(absl::FunctionRef<void()> work) {
  {
    const std::lock_guard lock(mutex_);
    LetGo();
  }
  const absl::Cleanup take_back = [this] { TakeBack(); };
  work();
}

bool EventLoop::Relieve() {
  const std::lock_guard lock(mutex_);
  runners_.remove_if([](const Runner& runner) { return runner.ended; });
  const bool moved_on = std::exchange(times_seen_, times_let_go_) != times_let_go_;
  try {
    if (waiting_ > 0) {
      DismissIfWanted();
    } else if (!taken_ && !moved_on && runners_.size() < kMaxRunners) {
      AddRunner();
    }
  } catch (const std::exception&) {
    return true;  // The process has run out of threads or memory, so the next call tries again.
  }
  return moved_on || !taken_ || runners_.size() > 1;
}

void EventLoop::AddRunner() {
  std::list<Runner> added(1);
  added.front().thread.emplace([this, &runner = added.front()] {
    RunSteps();
    const std::lock_guard lock(mutex_);
    LetGo();
    runner.ended = true;
  });
  runners_.splice(runners_.end(), added);
  taken_ = true;
}

void EventLoop::LetGo() {
  taken_ = false;
  ++times_let_go_;
  if (waiting_ > 0) vacant_.notify_one();
}

// When a step throws, unwinding closes the one connection concerned, and the others go on.
void EventLoop::RunSteps() {
  const auto keep_running = asio::make_work_guard(io_);
  { const std::lock_guard added(mutex_); }  // The loop is ours once AddRunner has returned.
  while (!io_.stopped()) {
    try {
      arm_();
      io_.run();
    } catch (const Dismissal&) {
      return;
    } catch (const std::bad_alloc&) {
      continue;
    } catch (const boost::system::system_error&) {
      continue;  // The system refused something that a socket needs.
    } catch (const std::exception&) {
      assert(false && "Only a bug throws anything else, but a release must not end its host.");
    }
  }
}

void EventLoop::TakeBack() {
  std::unique_lock lock(mutex_);
  if (taken_ || waiting_ > 0) {
    ++waiting_;
    try {
      DismissIfWanted();
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): Relieve asks again.
    }
    vacant_.wait(lock, [this] { return !taken_; });
    --waiting_;
  }
  taken_ = true;
}

// Whichever thread has the loop ends at this step, if another is still waiting by then.
void EventLoop::DismissIfWanted() {
  asio::post(io_, [this] {
    const std::lock_guard lock(mutex_);
    if (waiting_ > 0) throw Dismissal();
  });
}

}  // namespace dynaloop::protocol::http
