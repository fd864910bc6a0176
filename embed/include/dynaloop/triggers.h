// What Database::Trigger and Database::Drain take and give.

#ifndef DYNALOOP_TRIGGERS_H_
#define DYNALOOP_TRIGGERS_H_

#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dynaloop/internal/json.h"
#include "dynaloop/internal/path.h"

namespace dynaloop {

// Takes Lambda's event as JSON. Returns the response as JSON, or the empty text for none.
using Handler = std::function<std::string(const std::string& event)>;

struct DrainOptions {
  bool redeliver = false;  // Gives each batch that succeeds a second time, as Lambda may.
  // Treats a handler's std::exception as Lambda does, where it would otherwise reach the caller.
  bool retry = false;
  bool as_role = false;  // Holds the requests made while a handler runs to its function's role.
};

struct TriggerStatus {
  std::int64_t invocations = 0;
  std::int64_t waiting = 0;   // Records that pass the filter and are not yet done.
  std::int64_t filtered = 0;  // Records that the filter has dropped.
  // As JSON: the records that Lambda gave up on, for their retries or their age, and the messages
  // that an on-failure destination would have got.
  std::vector<std::string> discarded{};
  std::vector<std::string> failures{};
  std::string explanation{};  // Why the filter dropped the last records, and what holds others up.
};

namespace internal {

inline std::string TriggerRoute(std::string_view function) {
  return "triggers/" + PathSegment(function);
}

inline TriggerStatus ReadTriggerStatus(std::string_view json) {
  const auto count = [json](std::string_view name) {
    return JsonCount(JsonMember(json, name)).value_or(0);
  };
  const auto list = [json](std::string_view name) {
    const std::vector<std::string_view> parts = JsonParts(JsonMember(json, name));
    return std::vector<std::string>(parts.begin(), parts.end());
  };
  return {count("invocations"), count("waiting"), count("filtered"),
          list("discarded"),    list("failures"), JsonText(JsonMember(json, "explanation"))};
}

// One database's, which it runs on the invocations that the engine gives out.
class Handlers {
 public:
  using Route = std::function<std::string(const char* method, const std::string& body)>;

  void Set(std::string_view function, Handler handler) {
    const std::lock_guard lock(mutex_);
    by_function_[std::string(function)] = std::make_shared<Handler>(std::move(handler));
  }

  std::map<std::string, Handler> All() {
    const std::lock_guard lock(mutex_);
    std::map<std::string, Handler> all;
    for (const auto& [function, handler] : by_function_) all.emplace(function, *handler);
    return all;
  }

  // Returns how many times it ran one, or -1 if a drain is already under way.
  std::int64_t Drain(const Route& route, std::string_view region, DrainOptions options) {
    if (SetDraining(true)) return -1;
    const struct Ending {
      ~Ending() { handlers->SetDraining(false); }
      Handlers* handlers;
    } ending{this};
    try {
      return Run(route, region, options);
    } catch (...) {
      if (options.as_role) route("DELETE", "");
      throw;
    }
  }

 private:
  std::int64_t Run(const Route& route, std::string_view region, DrainOptions options) {
    std::string reply;
    for (std::int64_t invocations = 0;; ++invocations) {
      const std::string step =
          route("POST", R"({"region":)" + JsonString(region) + R"(,"redeliver":)" +
                            (options.redeliver ? "true" : "false") + R"(,"asRole":)" +
                            (options.as_role ? "true" : "false") + R"(,"functions":[)" + Names() +
                            "]" + reply + "}");
      const std::string event = JsonText(JsonMember(step, "event"));
      if (event.empty()) return invocations;
      const std::string_view count = JsonMember(step, "count");
      reply = R"(,"count":)" + std::string(count);
      try {
        const std::string response = (*Find(JsonText(JsonMember(count, "function"))))(event);
        if (!response.empty()) reply += R"(,"response":)" + response;
      } catch (const std::exception& error) {
        if (!options.retry) throw;
        reply += R"(,"error":)" + JsonString(error.what());
      }
    }
  }

  bool SetDraining(bool draining) {
    const std::lock_guard lock(mutex_);
    return std::exchange(draining_, draining);
  }

  std::string Names() {
    const std::lock_guard lock(mutex_);
    std::string names;
    for (const auto& entry : by_function_)
      names += (names.empty() ? "" : ",") + JsonString(entry.first);
    return names;
  }

  // Not a copy, which would lose what a handler keeps between invocations. It may be replaced
  // while it runs.
  std::shared_ptr<Handler> Find(const std::string& function) {
    const std::lock_guard lock(mutex_);
    return by_function_.at(function);
  }

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Handler>> by_function_;
  bool draining_ = false;
};

}  // namespace internal
}  // namespace dynaloop

#endif  // DYNALOOP_TRIGGERS_H_
