#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <exception>
#include <future>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>

#include "dynaloop/dynaloop.h"
#include "tests/embed/shop.h"

namespace dynaloop::race_test {
namespace {

using shop::HasOrder;
using shop::PutOrder;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Race::Function Claim(const std::string& who) {
  return {who, [who](Database& db) {
            if (HasOrder(db, "claim")) return;
            PutOrder(db, "claim");
            PutOrder(db, who);
          }};
}

void OneClaimed(Database& db) {
  if (HasOrder(db, "ann") && HasOrder(db, "bob")) throw std::range_error("both have it");
}

TEST(Interleave, NestsWhatTheCheckThrewInTheReport) {
  const Database db = Emulator(shop::Seeded()).NewDatabase();
  try {
    db.Interleave({.functions = {Claim("ann"), Claim("bob")}, .check = OneClaimed});
    FAIL();
  } catch (const Error& error) {
    EXPECT_THAT(error.what(), testing::StartsWith("both have it\n\nThe check failed in run 2"));
    EXPECT_THAT(error.what(), HasSubstr("2  bob       GetItem orders"));
    EXPECT_THROW(std::rethrow_if_nested(error), std::range_error);
  }
  EXPECT_FALSE(HasOrder(db, "claim"));
}

TEST(Interleave, SaysWhetherItFinished) {
  const Database db = Emulator(shop::Seeded()).NewDatabase();
  EXPECT_TRUE(db.Interleave({.functions = {Claim("ann"), Claim("bob")}}).finished);
  const RaceResult cut = db.Interleave({.functions = {Claim("ann"), Claim("bob")}, .max_runs = 2});
  EXPECT_EQ(cut.runs, 2);
  EXPECT_FALSE(cut.finished);
}

TEST(Interleave, HoldsTheRequestsOfAThreadThatAFunctionStarts) {
  const Database db = Emulator(shop::Seeded()).NewDatabase();
  const auto put = [&](Database& /*fork*/) {
    std::async(std::launch::async, [&] { PutOrder(db, "3"); }).get();
  };
  EXPECT_EQ(db.Interleave({.functions = {{"", put}, {"", put}}}).runs, 2);
}

TEST(Interleave, AFunctionThatWaitsForAnotherHangs) {
  const Database db = Emulator(shop::Seeded()).NewDatabase();
  const auto locked = [mutex = std::make_shared<std::mutex>()](Database& fork) {
    const std::lock_guard lock(*mutex);
    PutOrder(fork, "3");
  };
  const Race race{.functions = {{"", locked}, {"", locked}},
                  .timeout = std::chrono::milliseconds(200)};
  EXPECT_THAT([&] { db.Interleave(race); }, ThrowsMessage<Error>(HasSubstr("hangs: for 0.2 s")));
}

TEST(Interleave, AHangNamesWhatAFunctionThrewBeforeIt) {
  const Database db = Emulator(shop::Seeded()).NewDatabase();
  const auto release = std::make_shared<std::promise<void>>();
  const auto throws = [](Database&) { throw std::runtime_error("no price"); };
  const auto waits = [released = release->get_future().share()](Database&) { released.wait(); };
  const Race race{.functions = {{"", throws}, {"", waits}},
                  .timeout = std::chrono::milliseconds(200)};
  EXPECT_THAT([&] { db.Interleave(race); },
              ThrowsMessage<Error>(::testing::AllOf(HasSubstr("hangs"), HasSubstr("no price"))));
  release->set_value();
}

}  // namespace
}  // namespace dynaloop::race_test
