// DynamoDB inside your process:
//
//   dynaloop::Emulator emulator({.load = {"infra/template.yaml", "seed/"}});
//   dynaloop::Database db = emulator.NewDatabase();
//   dynaloop::Response r = db.Call("GetItem", R"({"TableName": ...})");
//
// Every method is safe to call from many threads at once. A moved-from object may only be assigned
// to or destroyed. DynamoDB's own errors are Responses; a failure of anything else throws Error.

#ifndef DYNALOOP_DYNALOOP_H_
#define DYNALOOP_DYNALOOP_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <new>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "dynaloop/c.h"
#include "dynaloop/error.h"
#include "dynaloop/faults.h"
#include "dynaloop/internal/json.h"
#include "dynaloop/internal/path.h"
#include "dynaloop/internal/referee.h"
#include "dynaloop/race.h"
#include "dynaloop/recording.h"
#include "dynaloop/role.h"
#include "dynaloop/triggers.h"

namespace dynaloop {

struct Options {
  // Templates, table definitions and items, as files or folders. They make up the baseline, which
  // every new database starts from.
  std::vector<std::string> load{};
  std::map<std::string, std::string> parameters{};  // Values for the templates' parameters.
  std::string region = "us-east-1";  // Appears in the ARNs that Database::Call returns.
  std::string s3_dir{};              // The folder that stands for S3 in exports and imports.
  // A running server, such as "http://sidecar:8000", in place of the engine in this process. The
  // default is the variable DYNALOOP_URL, and "" is none. The server has its own files, so `load`,
  // `parameters` and `s3_dir` cannot go with it.
  std::optional<std::string> url{};

  bool operator==(const Options&) const = default;
};

struct Response {
  int status = 0;    // The HTTP status, or 0 when an injected fault dropped the connection.
  std::string body;  // DynamoDB's JSON, byte for byte what the server would send.
};

// One entry of a database's request log. Text that does not apply is empty.
struct LoggedRequest {
  std::string operation;
  std::string table;        // The first of `tables`.
  std::string error;        // The error's type, such as "ConditionalCheckFailedException".
  std::string message;      // The error's message.
  std::string explanation;  // Why it failed or found nothing, which DynamoDB would not tell.
  std::string request;      // The request's JSON, or a JSON string with its start if it was long.
  std::vector<std::string> tables{};  // Every table that it names.
  // How many items a Query, Scan or SELECT read, and how many of those it returned.
  std::optional<std::int64_t> read{};
  std::optional<std::int64_t> returned{};
  std::string text{};     // The entry as a failed test's report shows it.
  double read_units = 0;  // What AWS would bill for it.
  double write_units = 0;
  std::string role{};  // What it was held to, as AsRole was given it.
};

// A private database, dropped with this handle, after which its URL refuses requests. It keeps
// alive all that it needs, its URL included, so it may outlive both its Emulator and the Database
// it was forked from.
class Database {
 public:
  using Time = std::chrono::system_clock::time_point;

  Database(Database&&) = default;
  Database& operator=(Database&&) = default;

  // Answers one DynamoDB or DynamoDB Streams request with no socket. `operation` is a name such as
  // "GetItem", or a whole X-Amz-Target. Nothing is retried. An injected delay blocks the caller.
  Response Call(std::string_view operation, std::string_view body) const;

  // An endpoint for any SDK, with any credentials. The first use starts a listener on a free
  // loopback port, which all of the Emulator's databases share.
  [[nodiscard]] std::string Url() const;

  // The name of the table that has this name, logical id or CDK construct id. If none has, or
  // several have, it throws Error with the ids.
  [[nodiscard]] std::string TableName(std::string_view id) const;

  // The variables that a template gives the function with this name or logical id. If one has a
  // value only once deployed, it throws Error with the parameter that supplies it.
  [[nodiscard]] std::map<std::string, std::string> FunctionEnv(std::string_view id) const;

  // The same database, whose Call and Url are held to a role: one from SetRole, or the logical id
  // or name of a template's role or function. So are those of its forks. The database lasts as long
  // as either handle. An unknown role throws Error with the nearest name.
  [[nodiscard]] Database AsRole(std::string_view role) const;

  // Defines a role for AsRole, or replaces it. A policy that IAM would refuse throws Error.
  void SetRole(std::string_view name, const Role& role) {
    Control("PUT", ("roles/" + internal::PathSegment(name)).c_str(), internal::ToJson(role));
  }

  // A private copy of this database as it is now, with its clock but not its faults.
  [[nodiscard]] Database Fork() const;

  // Runs the race's functions on a fresh fork for each order of their requests that can matter.
  // Meanwhile Call on this database reaches the fork too. This database does not change. If a
  // function or the check throws, so does this: an Error with that order, and the exception nested.
  RaceResult Interleave(const Race& race) const;

  // Puts the database back to how it started, clock and faults included.
  void Reset() { Control("POST", "reset", "{}"); }

  // The database's own clock, which expiry, streams, tokens and faults follow. Whatever falls due
  // is done before SetClock or AdvanceClock returns. A frozen clock moves only through those two.
  // Once the database has been written to, SetClock throws Error for an earlier time.
  [[nodiscard]] Time Now() const;
  void SetClock(Time to);
  void AdvanceClock(std::chrono::duration<double> by);
  void FreezeClock() { Control("POST", "clock", R"({"frozen":true})"); }
  void ResumeClock() { Control("POST", "clock", R"({"frozen":false})"); }

  // Replaces the faults; SetFaults({}) clears them. An unknown operation or error throws Error with
  // the nearest valid name, and changes nothing.
  void SetFaults(const Faults& faults) { Control("PUT", "faults", internal::ToJson(faults)); }

  // How often each of the present rules has fired, in the rules' order.
  [[nodiscard]] std::vector<std::int64_t> FiredCounts() const;

  // Gives Drain the handler of a function, by its logical id in a template. `settings` is a JSON
  // object with members of Lambda's CreateEventSourceMapping. With "table" they define a trigger
  // for a function of any name; without it they replace the template's. A fork gets copies of
  // handlers.
  void Trigger(std::string_view function, Handler handler, std::string_view settings = {});

  // Runs handlers on this thread until no record waits, and returns how many times it ran one. It
  // throws what a handler throws, and Error for a poison record or an endless loop.
  std::int64_t Drain(DrainOptions options = {});

  // What the function's trigger has delivered, dropped and discarded, and what waits.
  [[nodiscard]] dynaloop::TriggerStatus TriggerStatus(std::string_view function) const;

  // The latest 200 requests, through Call and Url alike, oldest first, and how many came before.
  [[nodiscard]] std::vector<LoggedRequest> Requests() const;
  [[nodiscard]] std::int64_t DroppedRequests() const;

  // Starts to record the requests, through Call and Url alike. Recordings may overlap.
  [[nodiscard]] Recording Record() const;

 private:
  friend class DatabaseTest;
  friend class Emulator;

  // Forks the database named `from`, or the baseline when that is null.
  Database(std::shared_ptr<dynaloop_emulator> emulator, std::string region, const char* from);
  Database(const Database&) = default;
  std::string Control(const char* method, const char* route, std::string_view body) const;

  std::shared_ptr<dynaloop_emulator> emulator_;
  std::shared_ptr<dynaloop_database> handle_;
  std::string region_;
  std::string name_;
  std::string role_path_;  // Empty, or /as/ROLE.
  std::shared_ptr<internal::Handlers> handlers_ = std::make_shared<internal::Handlers>();
};

// Holds the baseline. It starts no thread and opens no socket until a Database's Url is asked for;
// both end when the Emulator and all its Databases are gone. Emulators share nothing.
class Emulator {
 public:
  // Reads the files in `options.load`. A bad one throws Error with its name, line and cause, as
  // does a server that gives no answer.
  explicit Emulator(const Options& options = {});
  // Settles `Emulator({})`, which could otherwise also mean a copy.
  explicit Emulator(std::nullptr_t) : Emulator() {}

  // A fork of the baseline. The cost does not depend on how much was loaded.
  [[nodiscard]] Database NewDatabase() const { return {handle_, region_, nullptr}; }

  // New databases start as `database`, one of this Emulator's, is now. On a running server,
  // everyone's do.
  void SetBaseline(const Database& database);

 private:
  std::shared_ptr<dynaloop_emulator> handle_;
  std::string region_;
};

// The interface ends here. The rest adapts the C functions, which are all that the library exports.

namespace internal {

using OwnedReply = std::unique_ptr<dynaloop_reply, void (*)(dynaloop_reply*)>;

inline OwnedReply Own(dynaloop_reply* reply) {
  if (reply == nullptr) throw std::bad_alloc();
  return {reply, dynaloop_reply_free};
}

inline std::string BodyOrThrow(dynaloop_reply* raw) {
  const OwnedReply reply = Own(raw);
  std::string body(reply->body, reply->size);
  if (reply->status == 200) return body;
  const std::string message = JsonText(JsonMember(body, "message"));
  throw Error(message.empty() ? body : message);
}

inline std::string Control(dynaloop_emulator* emulator, const char* method,
                           const std::string& route, std::string_view body) {
  const std::string path = "/_dynaloop/" + route;
  return BodyOrThrow(
      dynaloop_request(emulator, method, path.c_str(), nullptr, nullptr, body.data(), body.size()));
}

}  // namespace internal

inline Emulator::Emulator(const Options& options) : region_(options.region) {
  std::vector<std::string> assignments;
  assignments.reserve(options.parameters.size());
  std::vector<dynaloop_option> list;
  for (const auto& [name, value] : options.parameters) {
    list.push_back({"parameter", assignments.emplace_back(name).append("=").append(value).c_str()});
  }
  for (const std::string& path : options.load) list.push_back({"load", path.c_str()});
  if (!options.s3_dir.empty()) list.push_back({"s3-dir", options.s3_dir.c_str()});
  // NOLINTNEXTLINE(concurrency-mt-unsafe): there is no other way to read a variable.
  list.push_back({"url", options.url ? options.url->c_str() : std::getenv("DYNALOOP_URL")});
  dynaloop_emulator* handle = nullptr;
  dynaloop_reply* reply = dynaloop_open(list.data(), list.size(), &handle);
  handle_.reset(handle, dynaloop_close);
  internal::BodyOrThrow(reply);
}

inline void Emulator::SetBaseline(const Database& database) {
  if (database.emulator_ != handle_) throw Error("The database belongs to another Emulator");
  internal::Control(handle_.get(), "POST", "baseline",
                    R"({"from":)" + internal::JsonString(database.name_) + "}");
}

inline Database::Database(std::shared_ptr<dynaloop_emulator> emulator, std::string region,
                          const char* from)
    : emulator_(std::move(emulator)), region_(std::move(region)) {
  dynaloop_database* handle = nullptr;
  dynaloop_reply* reply = dynaloop_database_open(emulator_.get(), from, &handle);
  handle_.reset(handle, dynaloop_database_close);
  name_ = internal::BodyOrThrow(reply);
}

inline Response Database::Call(std::string_view operation, std::string_view body) const {
  const std::string target(operation);
  dynaloop_reply* raw = nullptr;
  const auto post = [&](const std::string& name) {
    raw = dynaloop_request(emulator_.get(), "POST", ("/db/" + name + role_path_).c_str(),
                           target.c_str(), region_.c_str(), body.data(), body.size());
  };
  if (const auto referee = internal::Referee::Of(name_)) {
    if (!referee->Call(post)) throw Error("This request is refused, since Interleave has stopped");
  } else if (!role_path_.empty()) {
    post(name_);
  } else {
    raw = dynaloop_database_call(handle_.get(), target.c_str(), region_.c_str(), body.data(),
                                 body.size());
  }
  const internal::OwnedReply reply = internal::Own(raw);
  if (reply->delay_ms > 0) std::this_thread::sleep_for(std::chrono::milliseconds(reply->delay_ms));
  if (reply->status == 0) return {};
  return {reply->status, std::string(reply->body, reply->size)};
}

inline std::string Database::Url() const {
  return internal::BodyOrThrow(dynaloop_listen(emulator_.get())) + "/db/" + name_ + role_path_;
}

inline std::string Database::TableName(std::string_view id) const {
  const std::string found =
      Control("POST", "table-name", R"({"id":)" + internal::JsonString(id) + "}");
  return internal::JsonText(internal::JsonMember(found, "name"));
}

inline std::map<std::string, std::string> Database::FunctionEnv(std::string_view id) const {
  const std::string found =
      Control("POST", "function-env", R"({"id":)" + internal::JsonString(id) + "}");
  return internal::JsonMap<std::string>(internal::JsonMember(found, "environment"),
                                        internal::JsonText);
}

inline Database Database::AsRole(std::string_view role) const {
  Control("GET", ("roles/" + internal::PathSegment(role)).c_str(), "");
  Database view(*this);
  view.role_path_ = "/as/" + internal::PathSegment(role);
  return view;
}

inline Database Database::Fork() const {
  Database fork(emulator_, region_, name_.c_str());
  fork.role_path_ = role_path_;
  for (auto& [function, handler] : handlers_->All())
    fork.handlers_->Set(function, std::move(handler));
  return fork;
}

inline void Database::Trigger(std::string_view function, Handler handler,
                              std::string_view settings) {
  if (!handler) throw Error("Trigger takes a handler, not an empty function");
  Control(settings.empty() ? "GET" : "PUT", internal::TriggerRoute(function).c_str(), settings);
  handlers_->Set(function, std::move(handler));
}

inline std::int64_t Database::Drain(DrainOptions options) {
  const std::int64_t invocations =
      handlers_->Drain([this](const char* method,
                              const std::string& step) { return Control(method, "drain", step); },
                       region_, options);
  if (invocations < 0)
    throw Error("This database is already being drained. Did a handler call Drain?");
  return invocations;
}

inline TriggerStatus Database::TriggerStatus(std::string_view function) const {
  return internal::ReadTriggerStatus(Control("GET", internal::TriggerRoute(function).c_str(), ""));
}

inline RaceResult Database::Interleave(const Race& race) const {
  if (!(race.timeout.count() > 0)) throw Error("A race's timeout must be positive");
  const auto fork = std::make_shared<Database>(Fork());
  fork->Control("POST", "race", internal::ToJson(race, name_));
  const auto on_fork = [&fork](const Race::Work& work) -> internal::Referee::Work {
    return [fork, work] { work(*fork); };
  };
  std::vector<internal::Referee::Work> functions;
  for (const Race::Function& function : race.functions) functions.push_back(on_fork(function.work));
  const auto referee = std::make_shared<internal::Referee>(
      fork->name_, std::move(functions), race.check ? on_fork(race.check) : nullptr, race.timeout);
  const internal::Referee::Appointment here(name_, referee);
  const internal::Referee::Appointment there(fork->name_, referee);
  const auto [end, failure] = referee->Search([&fork](const char* route, std::string_view body) {
    return fork->Control("POST", route, body);
  });
  if (!failure) {
    return {internal::JsonCount(internal::JsonMember(end, "runs")).value_or(0),
            internal::JsonMember(end, "finished") == "true"};
  }
  const std::string report = internal::JsonText(internal::JsonMember(end, "report"));
  try {
    std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    std::throw_with_nested(Error(error.what() + ("\n\n" + report)));
  } catch (...) {
    std::throw_with_nested(Error(report));
  }
}

inline Database::Time Database::Now() const {
  const std::string clock = Control("POST", "clock", "{}");
  const std::chrono::duration<double> now(internal::JsonDouble(internal::JsonMember(clock, "now")));
  return Time(std::chrono::round<std::chrono::microseconds>(now));
}

inline void Database::SetClock(Time to) {
  const std::chrono::duration<double> seconds = to.time_since_epoch();
  Control("POST", "clock", R"({"now":)" + internal::JsonNumber(seconds.count()) + "}");
}

inline void Database::AdvanceClock(std::chrono::duration<double> by) {
  Control("POST", "clock", R"({"advanceSeconds":)" + internal::JsonNumber(by.count()) + "}");
}

inline std::vector<std::int64_t> Database::FiredCounts() const {
  const std::string faults = Control("GET", "faults", "");
  std::vector<std::int64_t> counts;
  for (const std::string_view rule : internal::JsonParts(internal::JsonMember(faults, "rules"))) {
    counts.push_back(internal::JsonCount(internal::JsonMember(rule, "fired")).value_or(0));
  }
  return counts;
}

inline std::vector<LoggedRequest> Database::Requests() const {
  const std::string log = Control("GET", "requests", "");
  std::vector<LoggedRequest> requests;
  for (const std::string_view entry : internal::JsonParts(internal::JsonMember(log, "requests"))) {
    const auto text = [entry](std::string_view name) {
      return internal::JsonText(internal::JsonMember(entry, name));
    };
    std::vector<std::string> tables = internal::JsonTexts(internal::JsonMember(entry, "tables"));
    requests.push_back({text("operation"), text("table"), text("error"), text("message"),
                        text("explanation"), std::string(internal::JsonMember(entry, "request")),
                        std::move(tables), internal::JsonCount(internal::JsonMember(entry, "read")),
                        internal::JsonCount(internal::JsonMember(entry, "returned")),
                        text("text")});
    requests.back().read_units = internal::JsonDouble(internal::JsonMember(entry, "readUnits"));
    requests.back().write_units = internal::JsonDouble(internal::JsonMember(entry, "writeUnits"));
    requests.back().role = text("role");
  }
  return requests;
}

inline std::int64_t Database::DroppedRequests() const {
  const std::string log = Control("GET", "requests", "");
  return internal::JsonCount(internal::JsonMember(log, "dropped")).value_or(0);
}

inline Recording Database::Record() const {
  const std::string started = Control("POST", "recordings", "{}");
  const std::string id = internal::JsonText(internal::JsonMember(started, "id"));
  return Recording([emulator = emulator_,
                    route = "databases/" + name_ + "/recordings/" + id](const char* method) {
    return internal::Control(emulator.get(), method, route, "");
  });
}

inline std::string Database::Control(const char* method, const char* route,
                                     std::string_view body) const {
  return internal::Control(emulator_.get(), method, "databases/" + name_ + "/" + route, body);
}

}  // namespace dynaloop

#endif  // DYNALOOP_DYNALOOP_H_
