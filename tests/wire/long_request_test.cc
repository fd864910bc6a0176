// A request that takes long holds up no other connection. A test that fails here hangs.

#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <latch>
#include <memory>

#include <string>
#include <thread>
#include <vector>

#include "tests/wire/raw_client.h"

namespace dynaloop::protocol::http {
namespace {

class LongRequest : public testing::Test {
 protected:
  // Returns once the server has started on the request, which lasts until `released_`.
  void Hold(RawClient& client, const std::string& name) {
    const int before = started_;
    client.Send(Post("long " + name));
    while (started_ == before) std::this_thread::yield();
  }

  // More than there are workers, so that some share one.
  std::vector<RawClient> Established() {
    std::vector<RawClient> clients;
    for (int i = 0; i < 40; ++i) clients.emplace_back(*server_).Ask(Post("hello"));
    return clients;
  }

  std::atomic<int> started_ = 0;
  std::latch released_{1};
  std::unique_ptr<Server> server_ =
      std::make_unique<Server>(ServerOptions(), [this](const Request& request, Reply& reply) {
        Echo(request, reply);
        if (!request.body.starts_with("long")) return;
        ++started_;
        released_.wait();
      });
};

TEST_F(LongRequest, KeepsNoNewClientWaiting) {
  RawClient slow(*server_);
  Hold(slow, "one");
  for (RawClient& other : Established()) EXPECT_EQ(other.Ask(Post("quick")).body, "quick");
  released_.count_down();
  EXPECT_EQ(slow.Read().body, "long one");
}

TEST_F(LongRequest, KeepsNoOpenConnectionWaitingAndEachGetsItsOwnReply) {
  std::vector<RawClient> clients = Established();
  for (size_t i = 0; i < clients.size(); ++i) {
    if (i < 25) {
      Hold(clients[i], std::to_string(i));
    } else {
      EXPECT_EQ(clients[i].Ask(Post("quick")).body, "quick");
    }
  }
  clients[0].Send(Post("next"));
  released_.count_down();
  for (size_t i = 0; i < 25; ++i) EXPECT_EQ(clients[i].Read().body, "long " + std::to_string(i));
  EXPECT_EQ(clients[0].Read().body, "next");
  for (RawClient& client : clients) EXPECT_EQ(client.Ask(Post("after")).body, "after");
}

TEST_F(LongRequest, IsWaitedForByAServerThatStops) {
  std::vector<RawClient> clients = Established();
  for (size_t i = 0; i < 20; ++i) Hold(clients[i], "held");
  std::atomic<bool> stopped = false;
  std::thread stopper([&] {
    server_.reset();
    stopped = true;
  });
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  EXPECT_FALSE(stopped);
  released_.count_down();
  stopper.join();
  EXPECT_TRUE(clients.back().IsClosedByServer());
}

TEST(RequestsOfEveryLength, AreEachAnsweredWhileThreadsTakeTurnsAtTheLoop) {
  const Server server({}, [](const Request& request, Reply& reply) {
    Echo(request, reply);
    std::this_thread::sleep_for(std::chrono::milliseconds(std::stoi(reply.body) % 5 * 3));
  });
  std::vector<RawClient> clients;
  for (int i = 0; i < 24; ++i) clients.emplace_back(server);
  for (size_t round = 0; round < 5; ++round) {
    const auto body = [&](size_t i) { return std::to_string(round * 101 + i); };
    for (size_t i = 0; i < clients.size(); ++i) clients[i].Send(Post(body(i)));
    for (size_t i = 0; i < clients.size(); ++i) ASSERT_EQ(clients[i].Read().body, body(i));
  }
}

}  // namespace
}  // namespace dynaloop::protocol::http
