#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <utility>

#include "dynaloop/dynaloop.h"
#include "tests/embed/shop.h"

namespace dynaloop {
namespace {

TEST(Triggers, AHandlerOutlivesItsOwnReplacement) {
  Database db = Emulator(shop::Seeded()).NewDatabase();
  auto captured = std::make_shared<int>();
  const std::weak_ptr<int> alive = captured;
  db.Trigger(
      "Totals",
      [&db, &alive, captured = std::move(captured)](const std::string&) {
        const std::weak_ptr<int>& own = alive;  // Taken while the closure is sure to exist.
        db.Trigger("Totals", [](const std::string&) { return std::string(); });
        EXPECT_FALSE(own.expired());
        return std::string();
      },
      R"({"table":"orders"})");
  shop::PutOrder(db, "3");
  EXPECT_EQ(db.Drain(), 1);
  EXPECT_TRUE(alive.expired());
}

}  // namespace
}  // namespace dynaloop
