// The input is a statement. A second line may hold the JSON list of its parameters.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/json_writer.h"
#include "storage/text.h"
#include "tests/fuzz/subject.h"
#include "tests/fuzz/target.h"

namespace dynaloop::fuzz {
namespace {

using formats::Node;

// The items of the tables that a statement may name.
std::vector<std::string> ItemsNamedBy(std::string_view statement, Subject& subject) {
  std::vector<std::string> items;
  for (const std::string_view table : {"hash", "range", "indexed"}) {
    if (statement.find(table) == std::string_view::npos) continue;
    std::ranges::move(subject.Items(table), std::back_inserter(items));
  }
  return items;
}

void CheckPaging(const std::string& members, const Node& whole, Subject& subject) {
  std::vector<std::string> expected;
  for (const Node& item : whole["Items"].children) expected.push_back(ToJson(item));
  std::vector<std::string> paged;
  std::string token;
  for (int pages = 0; pages == 0 || !token.empty(); ++pages) {
    Require(pages < 1000, "paging ends");
    const Node page = subject.Call("ExecuteStatement", Cat("{", members, token, R"(,"Limit":1})"));
    Require(page.IsPresent(), "a statement can be read in pages", subject.reply());
    for (const Node& item : page["Items"].children) paged.push_back(ToJson(item));
    token = page["NextToken"].IsPresent() ? R"(,"NextToken":)" + ToJson(page["NextToken"]) : "";
  }
  Require(paged == expected, "pages add up to the whole", Join(paged, ""), Join(expected, ""));
}

}  // namespace

void FuzzPartiql(std::string_view input) {
  const std::string_view statement = TakeUntil("\n", input);
  Subject alone(Subject::Start::kBaseline);
  std::string members = R"("Statement":)" + Quote(statement);
  if (const Node list = alone.Parse(input); list.IsList()) {
    members += R"(,"Parameters":)" + ToJson(list);
  }
  const Node reply = alone.Call("ExecuteStatement", Cat("{", members, "}"));
  if (alone.reply().find("wasn't well formed") != std::string::npos) return;

  Subject grouped(Subject::Start::kBaseline);
  const std::vector<std::string> before = ItemsNamedBy(statement, grouped);
  const std::vector<std::string> after = ItemsNamedBy(statement, alone);
  Require(reply.IsPresent() || after == before, "a refused statement changes nothing");
  if (!reply["Items"].children.empty() && after == before &&
      statement.find_first_of("Ss") == statement.find_first_not_of(' ')) {
    CheckPaging(members, reply, alone);
  }

  // Either may refuse what is allowed alone.
  if (statement.size() % 2 == 0) {
    grouped.Call("ExecuteTransaction", Cat(R"({"TransactStatements":[{)", members, "}]}"));
  } else {
    grouped.Call("BatchExecuteStatement", Cat(R"({"Statements":[{)", members, "}]}"));
  }
  const std::vector<std::string> together = ItemsNamedBy(statement, grouped);
  Require(together == after || together == before,
          "a statement does the same in a batch or a transaction as alone");
}

}  // namespace dynaloop::fuzz
