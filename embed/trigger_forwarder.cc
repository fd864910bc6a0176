#include "embed/trigger_forwarder.h"

#include <algorithm>
#include <exception>
#include <stdexcept>
#include <utility>

#include "emulator/core/nearest.h"
#include "emulator/core/utf8.h"
#include "emulator/engine/engine.h"
#include "emulator/engine/triggers.h"
#include "emulator/features/triggers/filter_rule.h"
#include "protocol/http/client.h"
#include "protocol/json_codec.h"
#include "protocol/trigger_routes.h"

namespace dynaloop::embed {
namespace {

constexpr std::chrono::milliseconds kPollInterval{100};
constexpr std::chrono::milliseconds kLongestBackOff{2000};
// Beyond the function's own timeout, for a container's cold start.
constexpr int kColdStartSeconds = 60;
constexpr int64_t kLongestFunctionSeconds = 900;

// A function that no template has may yet be defined by hand, unless it looks like a slip.
void RefuseMisspelling(const emulator::Stack& stack, const std::string& function) {
  if (!stack.FindFunctions(function).empty()) return;
  for (const emulator::Stack::Function& declared : stack.functions) {
    if (!declared.triggers.empty() && function.size() > 3 &&
        emulator::EditDistance(function, declared.logical_id) <= 2) {
      throw std::runtime_error(Cat("--trigger: there is no function ", function, ". Did you mean ",
                                   declared.logical_id, "?"));
    }
  }
}

// The runtime interface emulator sets no header, and shows a failure only by its body.
bool ShowsFunctionError(const protocol::http::Client::Response& response, storage::Value payload) {
  using emulator::triggers::MemberOf;
  return response.function_error || response.body.starts_with("Task timed out") ||
         (MemberOf(payload, "errorMessage") && MemberOf(payload, "errorType"));
}

}  // namespace

TriggerForwarder::TriggerForwarder(emulator::Engine& engine, std::string_view setting,
                                   std::function<void(std::string_view)> warn)
    : engine_(engine), warn_(std::move(warn)) {
  constexpr std::string_view kScheme = "http://";
  const size_t equals = std::min(setting.find('='), setting.size());
  function_ = setting.substr(0, equals);
  url_ = setting.substr(std::min(equals + 1, setting.size()));
  if (function_.empty() || !url_.starts_with(kScheme) || url_.size() == kScheme.size() ||
      url_[kScheme.size()] == '/' || url_[kScheme.size()] == ':') {
    throw std::runtime_error(
        Cat("--trigger takes FUNCTION=http://HOST:PORT/PATH, not \"", setting, "\""));
  }
  if (url_.find('/', kScheme.size()) == std::string::npos)
    url_ += Cat("/2015-03-31/functions/", function_, "/invocations");
  RefuseMisspelling(engine.stack(), function_);
  const auto declared = engine.stack().FindFunctions(function_);
  const int64_t seconds = declared.empty() ? kLongestFunctionSeconds : declared[0]->timeout_seconds;
  timeout_seconds_ = kColdStartSeconds +
                     static_cast<int>(std::clamp<int64_t>(seconds, 0, kLongestFunctionSeconds));
  const protocol::http::Client checks_url(url_, timeout_seconds_);
}

TriggerForwarder::~TriggerForwarder() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  stopped_.notify_all();
  thread_.reset();
}

void TriggerForwarder::Start() {
  if (!thread_) thread_.emplace([this] { Run(); });
}

// It polls, as Lambda does, since a window ends and an item expires with no request to show it.
void TriggerForwarder::Run() {
  std::chrono::milliseconds back_off{0};
  std::chrono::milliseconds pause{0};
  std::unique_lock lock(mutex_);
  while (!stopped_.wait_for(lock, pause, [this] { return stopping_; })) {
    lock.unlock();
    Progress best = Progress::kIdle;
    try {
      for (const auto& database : engine_.List()) {
        if (!emulator::IsMadeUpName(database->name())) best = std::max(best, Forward(*database));
      }
    } catch (const std::exception& error) {
      WarnOnce(said_unusable_, error.what());
    }
    back_off = best == Progress::kFailed
                   ? std::clamp(back_off * 2, kPollInterval / 4, kLongestBackOff)
                   : std::chrono::milliseconds(0);
    pause = best == Progress::kIdle ? kPollInterval : back_off;
    lock.lock();
  }
}

TriggerForwarder::Progress TriggerForwarder::Forward(emulator::Database& database) {
  emulator::Triggers triggers(database, protocol::JsonCodec(), "");
  auto invocation = triggers.Next(function_);
  if (!invocation.ok()) {
    WarnOnce(said_unusable_, invocation.status().error().message);
    return Progress::kIdle;
  }
  return *invocation ? Post(triggers, protocol::EventOf(**invocation)) : Progress::kIdle;
}

TriggerForwarder::Progress TriggerForwarder::Post(emulator::Triggers& triggers,
                                                  const std::string& event) {
  constexpr size_t kShownBytes = 300;
  protocol::http::Client::Response response;
  std::string trouble;
  try {
    // A kept connection would fail once the target had restarted.
    protocol::http::Client client(url_, timeout_seconds_);
    response =
        client.Send("POST", client.path(),
                    "Content-Type: application/json\r\nX-Amz-Invocation-Type: RequestResponse\r\n"
                    "Connection: close\r\n",
                    event);
  } catch (const std::runtime_error& error) {
    trouble = error.what();
  }
  const storage::OwnedValue payload =
      protocol::JsonCodec()
          .Parse(response.body)
          .value_or(
              storage::OwnedValue(storage::Type::kString, emulator::Printable(response.body)));
  if (trouble.empty() && response.status / 100 != 2 && !response.function_error)
    trouble = Cat(url_, " answered with status ", response.status, " ",
                  response.body.substr(0, kShownBytes));
  if (!trouble.empty()) {
    // As when Lambda throttles: the function did not run, so no retry is used up.
    std::ignore = triggers.Withdraw(function_);
    WarnOnce(said_unreachable_, Cat(trouble, ". Its records wait until it answers."));
    return Progress::kFailed;
  }
  said_unreachable_ = false;

  emulator::triggers::FunctionReply reply{.response = payload.view()};
  if (ShowsFunctionError(response, payload.view()))
    reply.error = {storage::Type::kString, response.body};
  auto failure = triggers.Reply(function_, reply);
  if (!failure.ok()) return Progress::kFailed;  // The database was reset meanwhile.
  if (failure->empty()) {
    said_failure_ = false;
    return Progress::kDone;
  }
  WarnOnce(said_failure_, Cat("an invocation failed: ", *failure));
  return Progress::kFailed;
}

void TriggerForwarder::WarnOnce(bool& said, std::string_view line) const {
  if (!std::exchange(said, true) && warn_) warn_(Cat("--trigger ", function_, ": ", line));
}

}  // namespace dynaloop::embed
