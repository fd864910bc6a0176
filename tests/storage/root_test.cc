#include "storage/root.h"

#include <gtest/gtest.h>

#include <memory>
#include <random>
#include <string>
#include <vector>

namespace dynaloop::storage {
namespace {

std::shared_ptr<const TableLayout> TestLayout(bool with_indexes) {
  TableLayout layout{.key = {{{"pk", Type::kNumber}}, 1}};
  if (with_indexes) {
    layout.indexes.push_back(
        {"all", IndexKind::kGlobal, {{{"a", Type::kString}, {"b", Type::kNumber}}, 1}});
    layout.indexes.push_back(
        {"keys", IndexKind::kGlobal, {{{"b", Type::kNumber}}, 1}, false, {"b", "pk"}});
  }
  return std::make_shared<const TableLayout>(layout);
}

void ApplyOne(Root& root, Step step, Time time = {}) {
  Commit commit{time};
  commit.steps.push_back(std::move(step));
  root.Apply(commit);
}

// Puts or deletes an item whose index keys may be missing or of the wrong type.
void WriteAtRandom(Root& root, const std::string& table, std::mt19937& random, Time time = {}) {
  std::string payload;
  Packer out(payload);
  for (const char* name : {"a", "b"}) {
    if (random() % 4 != 0)
      out.Add(name,
              {random() % 2 == 0 ? Type::kString : Type::kNumber, std::to_string(random() % 5)});
  }
  out.Add("pk", {Type::kNumber, std::to_string(random() % 1500)});
  const Value map{Type::kMap, payload};
  std::string key;
  EncodeKey(TestLayout(false)->key, map, key);
  const Item before = root.FindTable(table)->Get(key);
  const Item after = before && random() % 4 == 0 ? Item() : Item(key, map, ItemSize(map));
  ApplyOne(root, WriteItem{table, before, after, false, root.last_sequence() + 1}, time);
}

std::vector<std::string> ContentsOf(const Table& table) {
  std::vector<std::string> rows = {std::to_string(table.bytes)};
  table.items.ForEach([&](const Item& item) { rows.emplace_back(item.map().payload); });
  for (const Index& index : table.indexes) {
    rows.push_back(std::to_string(index.bytes));
    index.items.ForEach([&](const Item& item) { rows.emplace_back(item.map().payload); });
  }
  return rows;
}

Root RootWithItems(std::mt19937& random) {
  Root root;
  ApplyOne(root, DefineTable{"t", TestLayout(true)});
  for (int i = 0; i < 3000; ++i) WriteAtRandom(root, "t", random);
  return root;
}

TEST(Root, AnIndexEqualsARebuildFromItsTable) {
  std::mt19937 random(6);
  Root root = RootWithItems(random);
  for (int round = 0; round < 5; ++round) {
    Root rebuilt = root.Fork();
    ApplyOne(rebuilt, DefineTable{"t", TestLayout(false)});
    ApplyOne(rebuilt, DefineTable{"t", TestLayout(true)});
    ASSERT_GT(root.FindTable("t")->indexes[0].size(), 50U);
    ASSERT_TRUE(ContentsOf(*root.FindTable("t")) == ContentsOf(*rebuilt.FindTable("t")));
    for (int i = 0; i < 1000; ++i) WriteAtRandom(root, "t", random);
  }
}

TEST(Root, WritesToAForkOrACopyNeverShowInTheOther) {
  std::mt19937 random(7);
  Root root = RootWithItems(random);
  const std::vector<std::string> original = ContentsOf(*root.FindTable("t"));
  ApplyOne(root, CopyTable{"t", "copy"});
  const Root untouched = root.Fork();
  Root changed = untouched.ForkFrozen();
  for (int i = 0; i < 1000; ++i) {
    WriteAtRandom(root, "t", random);
    WriteAtRandom(changed, "copy", random);
  }
  EXPECT_TRUE(ContentsOf(*root.FindTable("t")) != original);
  EXPECT_TRUE(ContentsOf(*root.FindTable("copy")) == original);
  EXPECT_TRUE(ContentsOf(*changed.FindTable("t")) == original);
  EXPECT_TRUE(ContentsOf(*untouched.FindTable("t")) == original);
  EXPECT_TRUE(ContentsOf(*untouched.FindTable("copy")) == original);
}

TEST(Root, ATableAsOfATimeIsWhatItWasThenAndLeavesThePresentAlone) {
  std::mt19937 random(8);
  Root root = RootWithItems(random);
  const std::vector<std::string> then = ContentsOf(*root.FindTable("t"));
  for (int i = 1; i <= 1000; ++i) WriteAtRandom(root, "t", random, Time(Duration(i)));
  const std::vector<std::string> now = ContentsOf(*root.FindTable("t"));
  EXPECT_TRUE(ContentsOf(root.FindTable("t")->AsOf(Time())) == then);
  EXPECT_TRUE(ContentsOf(*root.FindTable("t")) == now);
}

TEST(Value, CutShortAnywhereIsNotWellFormed) {
  std::string payload;
  Packer out(payload);
  out.Name("list");
  const size_t opened = out.Open(Type::kList);
  out.Add({Type::kString, std::string(300, 'x')});
  out.Add(Value::Null());
  out.Close(opened);
  EXPECT_TRUE(IsWellFormed({Type::kMap, payload}));
  for (size_t size = 1; size < payload.size(); ++size) {
    ASSERT_FALSE(IsWellFormed({Type::kMap, payload.substr(0, size)})) << size;
  }
}

}  // namespace
}  // namespace dynaloop::storage
