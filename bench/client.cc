// Drives a server on 127.0.0.1 with the workload, on one thread, and prints what it measured as one
// JSON object. A wrong reply ends it with status 1 and the reply on stderr.

#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/epoll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "bench/connection.h"
#include "bench/workload.h"

namespace dynaloop::bench {
namespace {

constexpr char kUsage[] = R"(Usage:
  bench_client start PORT PROGRAM [ARGUMENT...]
      Starts a server, times its first reply, and stops it.
  bench_client load PORT ITEMS SECONDS
      Creates the table and writes ITEMS items, or as many as SECONDS allow.
  bench_client run PORT ITEMS SECONDS OPERATION CONNECTIONS [--any-body]
      Repeats an operation on random items. --any-body checks only each reply's status.
  bench_client beside PORT ITEMS SECONDS
      Times GetItems for SECONDS, and again while the database "slow" runs one long Scan.
)";

constexpr int kReplyTimeoutSeconds = 30;
constexpr int kStartTimeoutSeconds = 120;

class Stopwatch {
 public:
  double Seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

using ReplyCheck = bool (*)(std::string_view reply);

bool AnyBody(std::string_view) { return true; }

void CheckReply(const Connection& connection, ReplyCheck answered) {
  if (connection.status() == 200 && answered(connection.body())) return;
  throw std::runtime_error("HTTP " + std::to_string(connection.status()) + " " +
                           std::string(connection.body().substr(0, 200)));
}

// Keeps one request in flight on each of its connections.
class Driver {
 public:
  struct Totals {
    size_t replies = 0;
    size_t body_bytes = 0;
  };

  Driver(uint16_t port, size_t connections) : port_(port), connections_(connections) {
    for (Connection& connection : connections_) Open(connection);
  }
  ~Driver() { close(poller_); }

  // Sends the bodies that `next` writes until it returns false, and waits for every reply.
  Totals Run(std::string_view target, const std::function<bool(std::string&)>& next,
             ReplyCheck answered) {
    std::string body;
    size_t in_flight = 0;
    const auto send = [&](Connection& connection) {
      body.clear();
      if (!next(body)) return;
      connection.Send(target, body);
      ++in_flight;
    };
    for (Connection& connection : connections_) send(connection);

    Totals totals;
    std::array<epoll_event, 64> events;
    while (in_flight > 0) {
      const int ready =
          epoll_wait(poller_, events.data(), events.size(), kReplyTimeoutSeconds * 1000);
      if (ready == 0) {
        throw std::runtime_error("no reply in " + std::to_string(kReplyTimeoutSeconds) + " s");
      }
      for (int i = 0; i < ready; ++i) {
        Connection& connection = *static_cast<Connection*>(events[i].data.ptr);
        if (!connection.Receive()) continue;
        CheckReply(connection, answered);
        --in_flight;
        ++totals.replies;
        totals.body_bytes += connection.body().size();
        if (connection.server_closes()) Open(connection);
        send(connection);
      }
    }
    return totals;
  }

 private:
  void Open(Connection& connection) {
    if (!connection.Open(port_)) throw std::runtime_error("the server refused a connection");
    epoll_event event{.events = EPOLLIN, .data = {.ptr = &connection}};
    epoll_ctl(poller_, EPOLL_CTL_ADD, connection.descriptor(), &event);
  }

  uint16_t port_;
  int poller_ = epoll_create1(EPOLL_CLOEXEC);
  std::vector<Connection> connections_;
};

void CallOnce(Connection& connection, std::string_view operation, std::string_view body) {
  connection.Send(operation, body);
  while (!connection.Receive()) {
  }
  CheckReply(connection, AnyBody);
}

// A process whose standard output is this one's standard error, and which ends with this object.
class Child {
 public:
  explicit Child(char** command) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    const int error = posix_spawnp(&pid_, command[0], &actions, nullptr, command, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::runtime_error(std::string("cannot start ") + command[0]);
  }
  ~Child() {
    if (!Running()) return;
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }

  bool Running() const { return waitpid(pid_, nullptr, WNOHANG) == 0; }

 private:
  pid_t pid_ = 0;
};

void TimeStart(uint16_t port, char** command) {
  const Stopwatch watch;
  const Child server(command);
  Connection connection;
  while (!connection.Open(port)) {
    if (!server.Running() || watch.Seconds() > kStartTimeoutSeconds) {
      throw std::runtime_error("the server never listened");
    }
    // Waiting for 1% of the time so far bounds the error, and leaves the processor to the server.
    std::this_thread::sleep_for(std::chrono::duration<double>(watch.Seconds() / 100));
  }
  CallOnce(connection, "ListTables", "{}");
  std::printf("{\"seconds\": %.6f}\n", watch.Seconds());
}

void Load(uint16_t port, const Workload& workload, double seconds) {
  std::string definition;
  workload.CreateTable(0, definition);
  Connection connection;
  if (!connection.Open(port)) throw std::runtime_error("the server refused a connection");
  CallOnce(connection, "CreateTable", definition);
  // Some servers make a table ACTIVE only after their reply.
  std::this_thread::sleep_for(std::chrono::milliseconds(200));

  const Stopwatch watch;
  size_t items = 0;
  const auto next = [&](std::string& body) {
    if (items >= workload.shape().items) return false;
    if (items % kBlockItems == 0 && watch.Seconds() > seconds) return false;
    workload.BatchWriteItem(items, body);
    items += kBatchItems;
    return true;
  };
  Driver(port, 2).Run("BatchWriteItem", next, [](std::string_view reply) {
    return reply.find("PutRequest") == std::string_view::npos;
  });
  std::printf("{\"items\": %zu, \"item_bytes\": %zu, \"seconds\": %.6f}\n", items,
              workload.shape().item_bytes, watch.Seconds());
}

void Repeat(uint16_t port, const Workload& workload, double seconds, const Operation& operation,
            size_t connections, bool any_body) {
  Driver driver(port, connections);
  RandomItems random(workload.shape().items, getpid());
  const std::clock_t cpu_start = std::clock();
  const Stopwatch watch;
  const auto next = [&](std::string& body) {
    (workload.*operation.write)(random.Next(), body);
    return watch.Seconds() < seconds;
  };
  const Driver::Totals totals =
      driver.Run(operation.target, next, any_body ? AnyBody : operation.answered);
  std::printf("{\"replies\": %zu, \"body_bytes\": %zu, \"seconds\": %.6f, \"cpu_seconds\": %.6f}\n",
              totals.replies, totals.body_bytes, watch.Seconds(),
              static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC);
}

// Makes a table, and returns a Scan of it that takes seconds: each clause searches each item's
// text, and nearly matches at every byte.
std::string PrepareLongScan(Connection& connection, const Workload& workload) {
  std::string body;
  workload.CreateTable(0, body);
  CallOnce(connection, "CreateTable", body);
  for (const std::string_view key : {"1", "2", "3"}) {
    body = R"({"TableName":"orders","Item":{"pk":{"S":"p"},"sk":{"S":")";
    body.append(key).append(R"("},"t":{"S":")").append(400'000, 'a').append(R"("}}})");
    CallOnce(connection, "PutItem", body);
  }
  body = R"json({"TableName":"orders","FilterExpression":"contains(t,:v))json";
  for (int clause = 0; clause < 140; ++clause) body += " OR contains(t,:v)";
  body.append(R"(","ExpressionAttributeValues":{":v":{"S":")").append(60, 'a');
  return body + R"(b"}}})";
}

void TimeBesideLongRequest(uint16_t port, const Workload& workload, double seconds) {
  Connection quick;
  Connection slow;
  if (!quick.Open(port) || !slow.Open(port, "/db/slow"))
    throw std::runtime_error("the server refused a connection");
  const std::string long_scan = PrepareLongScan(slow, workload);

  RandomItems random(workload.shape().items, getpid());
  // In ascending order.
  const auto time_gets = [&](const std::function<bool()>& done) {
    std::vector<double> times;
    do {
      std::string body;
      workload.GetItem(random.Next(), body);
      const Stopwatch watch;
      CallOnce(quick, "GetItem", body);
      times.push_back(watch.Seconds());
    } while (!done());
    std::ranges::sort(times);
    return times;
  };
  const Stopwatch idle_watch;
  const std::vector<double> idle = time_gets([&] { return idle_watch.Seconds() > seconds; });
  const Stopwatch long_watch;
  slow.Send("Scan", long_scan);
  const std::vector<double> beside = time_gets([&] {
    pollfd reply{.fd = slow.descriptor(), .events = POLLIN};
    return poll(&reply, 1, 0) != 0;
  });
  while (!slow.Receive()) {
  }
  CheckReply(slow, AnyBody);
  std::printf(
      "{\"idle_p99\": %.9f, \"beside_p99\": %.9f, \"beside_longest\": %.9f, \"seconds\": %.6f}\n",
      idle[idle.size() * 99 / 100], beside[beside.size() * 99 / 100], beside.back(),
      long_watch.Seconds());
}

// Returns false when the arguments make no command.
bool RunCommand(std::span<char*> arguments) {
  if (arguments.size() < 3) return false;
  const std::string_view command = arguments[0];
  const auto port = static_cast<uint16_t>(std::stoi(arguments[1]));
  if (command == "start") {
    TimeStart(port, &arguments[2]);
    return true;
  }
  if (arguments.size() < 4) return false;
  const Workload workload({.items = std::stoul(arguments[2])});
  const double seconds = std::stod(arguments[3]);
  if (workload.shape().items == 0 || workload.shape().items % kBlockItems != 0) {
    throw std::invalid_argument("ITEMS must be a multiple of " + std::to_string(kBlockItems));
  }
  if (command == "load") {
    Load(port, workload, seconds);
    return true;
  }
  if (command == "beside") {
    TimeBesideLongRequest(port, workload, seconds);
    return true;
  }
  if (command != "run" || arguments.size() < 6) return false;
  Repeat(port, workload, seconds, FindOperation(arguments[4]), std::stoul(arguments[5]),
         std::string_view(arguments.back()) == "--any-body");
  return true;
}

}  // namespace
}  // namespace dynaloop::bench

int main(int argc, char** argv) {
  try {
    if (dynaloop::bench::RunCommand({argv + 1, argv + argc})) return 0;
    std::fputs(dynaloop::bench::kUsage, stderr);
    return 2;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
