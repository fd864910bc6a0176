// The server as a guest in someone else's process.

#include <fcntl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <memory>
#include <mutex>
#include <set>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "protocol/http/listener.h"
#include "tests/wire/raw_client.h"

namespace dynaloop::protocol::http {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class DescriptorLimit {
 public:
  explicit DescriptorLimit(rlim_t limit) {
    getrlimit(RLIMIT_NOFILE, &before_);
    const rlimit wanted{std::min(limit, before_.rlim_max), before_.rlim_max};
    setrlimit(RLIMIT_NOFILE, &wanted);
  }
  ~DescriptorLimit() { setrlimit(RLIMIT_NOFILE, &before_); }

 private:
  rlimit before_{};
};

int CountDescriptors(bool inherited_only) {
  int count = 0;
  for (int fd = 0; fd < 256; ++fd) {
    const int flags = fcntl(fd, F_GETFD);
    if (flags >= 0 && !(inherited_only && (flags & FD_CLOEXEC) != 0)) ++count;
  }
  return count;
}

bool HasIpv6Loopback() {
  try {
    return !Listen(ClientContext(), "::1", 0).sockets.empty();
  } catch (const std::runtime_error&) {
    return false;
  }
}

TEST(Listening, LocalhostIsBothLoopbacksOnOnePort) {
  const Server server({}, Echo);
  EXPECT_EQ(server.url(), "http://127.0.0.1:" + std::to_string(server.port()));
  EXPECT_EQ(RawClient(server).Ask(Post("4")).body, "4");
  if (HasIpv6Loopback()) {
    EXPECT_EQ(RawClient(server, "::1").Ask(Post("6")).body, "6");
  }
}

TEST(Listening, APortTakenOnEitherLoopbackIsNamed) {
  const Listeners taken = Listen(ClientContext(), HasIpv6Loopback() ? "::1" : "127.0.0.1", 0);
  EXPECT_THAT([&] { Server({.port = taken.port}, Echo).port(); },
              ThrowsMessage<std::runtime_error>(testing::ContainsRegex(
                  std::to_string(taken.port) + ": Address (already )?in use")));
}

TEST(Listening, APortCanBeUsedAgainAtOnce) {
  auto first = std::make_unique<Server>(ServerOptions(), Echo);
  const uint16_t port = first->port();
  RawClient idle(*first);
  idle.Ask(Post("x"));
  first.reset();
  EXPECT_TRUE(idle.IsClosedByServer());
  const Server second({.port = port}, Echo);
  EXPECT_EQ(RawClient(second).Ask(Post("again")).body, "again");
}

TEST(HostProcess, AThousandConnectionsAreServedOnSeveralThreads) {
  const DescriptorLimit limit(4096);
  std::mutex mutex;
  std::set<std::thread::id> threads;
  const Server server({}, [&](const Request& request, Reply& reply) {
    const std::lock_guard lock(mutex);
    threads.insert(std::this_thread::get_id());
    Echo(request, reply);
  });
  std::vector<RawClient> clients;
  for (int i = 0; i < 1000; ++i) clients.emplace_back(server).Send(Post(std::to_string(i)));
  for (int i = 0; i < 1000; ++i) ASSERT_EQ(clients[i].Read().body, std::to_string(i));
  const std::lock_guard lock(mutex);
  EXPECT_GE(threads.size(), 2);
}

TEST(HostProcess, AClientWaitsWhileDescriptorsHaveRunOut) {
  const Server server({}, Echo);
  RawClient established(server);
  established.Ask(Post("x"));
  const DescriptorLimit limit(128);
  std::vector<int> hoard;
  for (int copy = 0; (copy = dup(established.fd())) >= 0;) hoard.push_back(copy);
  close(hoard.back());
  hoard.pop_back();
  RawClient waiting(server);
  waiting.Send(Post("patient"));
  EXPECT_EQ(established.Ask(Post("late", "X-Amz-Target: Late\r\n")).body, "late");
  std::ranges::for_each(hoard, close);
  EXPECT_EQ(waiting.Read().body, "patient");
}

TEST(HostProcess, NoDescriptorIsInheritedOrLeftOpen) {
  ClientContext();
  const int open = CountDescriptors(/*inherited_only=*/false);
  const int inherited = CountDescriptors(/*inherited_only=*/true);
  {
    const Server server({}, Echo);
    RawClient first(server);
    RawClient second(server);
    first.Send(Post("", "X-Amz-Target: Never\r\n"));
    second.Ask(Post("x"));
    EXPECT_EQ(CountDescriptors(/*inherited_only=*/true), inherited);
  }
  EXPECT_EQ(CountDescriptors(/*inherited_only=*/false), open);
}

TEST(HostProcess, AClientThatLeavesMidReplyHarmsNothing) {
  const Server server({}, Echo);
  RawClient(server).Send(Post(std::string(kMaxBodyBytes / 2, 'x'), "X-Amz-Target: Late\r\n"));
  RawClient(server).Send("POST / HTTP/1.1\r\nContent-Length: 10\r\n\r\nhalf");
  RawClient client(server);
  for (int i = 0; i < 3; ++i)
    EXPECT_EQ(client.Ask(Post("on", "X-Amz-Target: Late\r\n")).body, "on");
}

TEST(HostProcess, AForkedChildCanCloseItsCopy) {
  auto server = std::make_unique<Server>(ServerOptions(), Echo);
  RawClient client(*server);
  client.Ask(Post("x"));
  const pid_t child = fork();
  if (child == 0) {
    server.reset();
    _exit(0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_EQ(client.Ask(Post("old")).body, "old");
  EXPECT_EQ(RawClient(*server).Ask(Post("new")).body, "new");
}

// As an idle worker of Python's multiprocessing.Pool does.
TEST(HostProcess, AForkedChildKeepsNoClientWaiting) {
  auto server = std::make_unique<Server>(ServerOptions(), Echo);
  const uint16_t port = server->port();
  RawClient dropped(*server);
  RawClient idle(*server);
  dropped.Ask(Post("x"));
  idle.Ask(Post("x"));
  std::array<int, 2> started{};
  ASSERT_EQ(pipe(started.data()), 0);
  const pid_t child = fork();
  ASSERT_GE(child, 0);
  close(started[1]);
  if (child == 0) {
    pause();
    _exit(0);
  }
  char end = 0;
  EXPECT_EQ(read(started[0], &end, 1), 0);
  close(started[0]);

  dropped.Send(Post("", "X-Amz-Target: Drop\r\n"));
  EXPECT_TRUE(dropped.IsClosedByServer());
  server.reset();
  EXPECT_TRUE(idle.IsClosedByServer());
  EXPECT_THROW(Connect("127.0.0.1", port), boost::system::system_error);
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
}

}  // namespace
}  // namespace dynaloop::protocol::http
