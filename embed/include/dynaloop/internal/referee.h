// Runs a race's functions one at a time, and lets their requests go as the engine says. Not part of
// the interface.

#ifndef DYNALOOP_INTERNAL_REFEREE_H_
#define DYNALOOP_INTERNAL_REFEREE_H_

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "dynaloop/error.h"
#include "dynaloop/internal/json.h"

namespace dynaloop::internal {

// A thread that hangs is left running, so each thread shares in owning this.
class Referee : public std::enable_shared_from_this<Referee> {
 public:
  using Work = std::function<void()>;
  // Posts to one of the fork's control routes.
  using Post = std::function<std::string(const char* route, std::string_view body)>;

  // While it lives, the requests to one database go through the referee.
  class Appointment {
   public:
    Appointment(std::string database, std::shared_ptr<Referee> referee)
        : database_(std::move(database)) {
      const std::lock_guard lock(Roster().mutex);
      Roster().referees[database_] = std::move(referee);
      Roster().any = true;
    }
    Appointment(const Appointment&) = delete;
    Appointment& operator=(const Appointment&) = delete;
    ~Appointment() {
      const std::lock_guard lock(Roster().mutex);
      Roster().referees.erase(database_);
      Roster().any = !Roster().referees.empty();
    }

   private:
    std::string database_;
  };

  // Null unless the database has a race, or is a race's fork.
  static std::shared_ptr<Referee> Of(const std::string& database) {
    if (!Roster().any) return nullptr;
    const std::lock_guard lock(Roster().mutex);
    const auto found = Roster().referees.find(database);
    return found == Roster().referees.end() ? nullptr : found->second;
  }

  Referee(std::string fork, std::vector<Work> functions, Work check,
          std::chrono::duration<double> timeout)
      : fork_(std::move(fork)),
        functions_(std::move(functions)),
        check_(std::move(check)),
        timeout_(std::min<std::chrono::duration<double>>(timeout, std::chrono::hours(24))) {}

  // Gives the engine's answer to the end of the last run, and what that run threw first, if
  // anything.
  std::pair<std::string, std::exception_ptr> Search(const Post& post) {
    std::unique_lock lock(mutex_);
    std::string end;
    try {
      do {
        end = Run(lock, post);
      } while (JsonMember(end, "again") == "true");
    } catch (const Error& error) {
      const std::string earlier = DescribeFailure();
      Stop(lock);
      throw Error(error.what() + earlier);
    } catch (...) {
      Stop(lock);
      throw;
    }
    Stop(lock);
    return {end, failure_};
  }

  // Calls `send` with the fork's name when it is this request's turn. False if the race has
  // stopped.
  bool Call(const std::function<void(const std::string&)>& send) {
    std::unique_lock lock(mutex_);
    const auto held = std::make_shared<Held>(Held{running_, running_ == functions_.size()});
    requests_.push_back(held);
    changed_.notify_all();
    changed_.wait(lock, [&] { return held->granted || over_; });
    if (over_) return false;
    // Nobody sees this before the lock is let go, which is after the request is served.
    held->done = true;
    changed_.notify_all();
    send(fork_);
    return true;
  }

 private:
  struct Held {
    size_t sender;
    bool granted;
    bool done = false;
  };

  struct Appointments {
    std::atomic<bool> any = false;
    std::mutex mutex;
    std::map<std::string, std::shared_ptr<Referee>> referees;
  };

  static Appointments& Roster() {
    static auto& roster = *new Appointments;  // A static Database may outlive any destructor.
    return roster;
  }

  std::string Run(std::unique_lock<std::mutex>& lock, const Post& post) {
    if (!Interleave(lock, post)) {
      return post("race-end", R"({"hung":)" + std::to_string(running_) + R"(,"seconds":)" +
                                  JsonNumber(timeout_.count()) + "}");
    }
    return post("race-end", failure_ ? R"({"failed":)" + std::to_string(failed_) + "}" : "{}");
  }

  // A function that hangs may be waiting for one that threw.
  std::string DescribeFailure() const {
    if (!failure_) return "";
    try {
      std::rethrow_exception(failure_);
    } catch (const std::exception& failure) {
      return std::string("\nBefore that, a function threw: ") + failure.what();
    } catch (...) {
      return "\nBefore that, a function threw.";
    }
  }

  // Refuses the requests that wait, and gives their functions a moment to end.
  void Stop(std::unique_lock<std::mutex>& lock) {
    over_ = true;
    changed_.notify_all();
    changed_.wait_for(lock, std::min(timeout_, std::chrono::duration<double>(1)),
                      [&] { return std::count(ended_.begin(), ended_.end(), false) == 0; });
    ReleaseThreads();
  }

  // Each of these three is false if the running function hangs.
  bool Interleave(std::unique_lock<std::mutex>& lock, const Post& post) {
    ReleaseThreads();
    requests_.clear();
    ended_.clear();
    for (const Work& function : functions_) {
      if (!Start(lock, function)) return false;
    }
    for (size_t told = 0;;) {
      std::string sent;
      for (; told < requests_.size(); ++told)
        sent += (sent.empty() ? "" : ",") + std::to_string(requests_[told]->sender);
      const std::string turn = post("race-turn", R"({"sent":[)" + sent + "]}");
      const std::string_view next = JsonMember(turn, "request");
      if (next.empty()) return !check_ || failure_ || Start(lock, check_);
      const std::shared_ptr<Held> held = requests_.at(static_cast<size_t>(JsonDouble(next)));
      running_ = held->sender;
      held->granted = true;
      changed_.notify_all();
      if (!Settle(lock, held.get())) return false;
    }
  }

  bool Start(std::unique_lock<std::mutex>& lock, const Work& work) {
    running_ = ended_.size();
    threads_.emplace_back(
        [self = shared_from_this(), number = running_, &work] { self->Perform(number, work); });
    ended_.push_back(false);
    return Settle(lock, nullptr);
  }

  bool Settle(std::unique_lock<std::mutex>& lock, const Held* granted) {
    const auto waits = [&](const auto& held) { return held->sender == running_ && !held->granted; };
    return changed_.wait_for(lock, timeout_, [&] {
      return (granted == nullptr || granted->done) &&
             (ended_[running_] || std::any_of(requests_.begin(), requests_.end(), waits));
    });
  }

  void Perform(size_t number, const Work& work) {
    std::exception_ptr thrown;
    try {
      work();
    } catch (...) {
      thrown = std::current_exception();
    }
    const std::lock_guard lock(mutex_);
    if (thrown && !failure_) {
      failure_ = thrown;
      failed_ = number;
    }
    ended_[number] = true;
    changed_.notify_all();
  }

  void ReleaseThreads() {
    for (size_t i = 0; i < threads_.size(); ++i) {
      if (ended_[i]) {
        threads_[i].join();
      } else {
        threads_[i].detach();
      }
    }
    threads_.clear();
  }

  const std::string fork_;
  const std::vector<Work> functions_;
  const Work check_;
  const std::chrono::duration<double> timeout_;

  std::mutex mutex_;  // It guards all below. The check's number follows the functions'.
  std::condition_variable changed_;
  std::vector<std::thread> threads_;
  std::vector<std::shared_ptr<Held>> requests_;
  std::vector<bool> ended_;
  size_t running_ = 0;
  size_t failed_ = 0;
  std::exception_ptr failure_;
  bool over_ = false;
};

}  // namespace dynaloop::internal

#endif  // DYNALOOP_INTERNAL_REFEREE_H_
