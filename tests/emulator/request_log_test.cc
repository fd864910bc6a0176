#include <gtest/gtest.h>

#include <atomic>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "emulator/core/utf8.h"
#include "emulator/engine/engine.h"
#include "emulator/engine/request_log.h"

namespace dynaloop::emulator {
namespace {

class RequestLogTest : public testing::Test {
 protected:
  void Record(std::string_view operation, std::string_view body, bool notable = false) {
    log_.Take(
        {{*database_}, operation, {.body = body}, nullptr, {.evidence = {.notable = notable}}});
  }

  const std::shared_ptr<Database> database_ = *Engine().Open("test");
  RequestLog& log_ = database_->log();
};

TEST_F(RequestLogTest, AReaderSeesEachThreadsRequestsInOrderAndNoneTwice) {
  constexpr int kThreads = 12;  // More than there are rings.
  constexpr int kEach = 2000;
  std::atomic<int> running = kThreads;
  std::vector<std::thread> threads;
  threads.reserve(kThreads);
  for (int thread = 0; thread < kThreads; ++thread) {
    threads.emplace_back([&, name = std::to_string(thread)] {
      for (int i = 1; i <= kEach; ++i) Record(name, std::to_string(i));
      --running;
    });
  }
  uint64_t after = 0;
  std::map<std::string, int> latest;
  for (bool last = false; !last;) {
    last = running == 0;
    for (const LoggedRequest& request : log_.Read(after)) {
      EXPECT_GT(request.id, after);
      EXPECT_GT(std::stoi(request.body), latest[request.operation]);
      after = request.id;
      latest[request.operation] = std::stoi(request.body);
    }
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(after, uint64_t{kThreads} * kEach);
}

TEST_F(RequestLogTest, OnlyTheNewestLongBodiesStayWhole) {
  const std::string body(400'000, 'x');
  for (int i = 0; i < 300; ++i) Record("PutItem", body, /*notable=*/true);
  Record("PutItem", body);
  const std::vector<LoggedRequest> requests = log_.Read(0);
  ASSERT_EQ(requests.size(), RequestLog::kRequests);
  for (const LoggedRequest& request : requests) {
    const bool whole = request.id == 299 || request.id == 300;
    EXPECT_EQ(request.body.size(), whole ? body.size() : RequestLog::kBodyBytes) << request.id;
  }
}

TEST(Printable, EscapesWhatCouldBreakALineOrATerminalAndMendsBadUtf8) {
  EXPECT_EQ(Printable("語\r\n\x1b[0m\xc2\x85"), "語\\u000d\\n\\u001b[0m\\u0085");
  EXPECT_EQ(Printable("a\xff\xe8\xaa"), "a\uFFFD\uFFFD\uFFFD");
}

}  // namespace
}  // namespace dynaloop::emulator
