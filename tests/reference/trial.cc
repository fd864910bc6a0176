#include "tests/reference/trial.h"

#include <absl/strings/str_cat.h>

#include <utility>

#include "tests/reference/requests.h"

namespace dynaloop::reference {

Trial::Trial(uint64_t seed, Launcher launcher)
    : dice(seed), seed_(seed), launcher_(std::move(launcher)) {}

void Trial::Launch() {
  emulator_ = nullptr;
  emulator_ = launcher_(folder_.path());
}

rig::Answer Trial::Call(const Database& database, const char* operation, std::string body,
                        std::string_view error) {
  request_ = {"POST", "/db/" + database.name, operation, std::move(body)};
  return Send(error);
}

rig::Answer Trial::Control(const char* method, const std::string& route, std::string body) {
  request_ = {method, "/_dynaloop/databases" + route, "", std::move(body)};
  return Send("");
}

rig::Answer Trial::Send(std::string_view error) {
  ++tally.operations;
  rig::Answer answer(emulator_(request_));
  reply_ = answer.body();
  if (error.empty() && !answer.ok()) Differ("the model succeeds");
  if (answer.error() != error) Differ("the model fails with " + std::string(error));
  return answer;
}

void Trial::Differ(const std::string& what) const {
  constexpr size_t kShownBytes = 4000;
  throw Difference(absl::StrCat("seed ", seed_, ", operation ", tally.operations, ": ", what,
                                "\nrequest: ", request_.method, " ", request_.path, " ",
                                request_.target, " ", request_.body,
                                "\nreply: ", reply_.substr(0, kShownBytes)));
}

void Trial::ExpectNumber(const char* what, int64_t given, int64_t wanted) const {
  if (given != wanted) Differ(absl::StrCat(what, " is ", given, ", and in the model ", wanted));
}

void Trial::ExpectItem(rig::Json given, const Item& wanted, const Index& index) const {
  const Item item = ReadItem(given);
  size_t members = 0;
  bool same = given.exists() == IsPresent(wanted[kPk]);
  for (const Attribute attribute : kAttributes) {
    members += IsPresent(item[attribute]);
    same &= index.Projects(attribute) ? item[attribute] == wanted[attribute]
                                      : !IsPresent(item[attribute]);
  }
  if (same && members == given.MemberCount()) return;
  Differ(absl::StrCat("an item is ", given.exists() ? given.Serialize() : "missing",
                      ", and in the model's table ", ItemJson(wanted)));
}

bool Trial::Affords(size_t rows, size_t usual_rows) {
  return rows <= usual_rows || static_cast<size_t>(dice.Below(rows)) < usual_rows;
}

std::string Trial::AnyTableName(const Database& database) {
  const auto& tables = database.state.tables;
  return dice.Percent(80) ? tables.begin()->first : dice.ElementOf(tables).first;
}

Item ReadItem(rig::Json json) {
  Item item;
  for (const Attribute attribute : kAttributes) {
    const rig::Json value = json[kAttributeNames[attribute]];
    if (const rig::Json text = value["S"]; text.exists()) {
      item[attribute] = std::string(text.Text());
    } else if (value.exists()) {
      item[attribute] = value.Integer();
    }
  }
  return item;
}

}  // namespace dynaloop::reference
