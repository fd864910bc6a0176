#include "protocol/recording_routes.h"

#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "emulator/core/utf8.h"
#include "emulator/engine/recording.h"
#include "emulator/features/recordings/changes.h"
#include "emulator/wording/recordings.h"
#include "protocol/json.h"

namespace dynaloop::protocol {
namespace {

using emulator::ItemChange;
using emulator::Status;

struct RecordingRequest {
  static const api::Shape kShape;
  std::optional<std::string> test;
};
DYNALOOP_SHAPE(RecordingRequest, Field<&S::test>("test"));

struct RecordingStarted {
  static const api::Shape kShape;
  std::string id;
};
DYNALOOP_SHAPE(RecordingStarted, Field<&S::id>("id"));

struct ChangedTable : emulator::TableChanges {
  static const api::Shape kShape;
};
DYNALOOP_SHAPE(ChangedTable, Field<&S::name>("name"), Field<&S::added>("added"),
               Field<&S::removed>("removed"), Field<&S::modified>("modified"),
               Field<&S::created>("created"), Field<&S::deleted>("deleted"));

void WriteItemOrNull(std::string_view name, const storage::Item& item, std::string& out) {
  out += Cat(",\"", name, "\":", item ? "" : "null");
  if (item) WriteJsonItem(item.map(), out);
}

// Adds it to a list that is still open.
void WriteItemChange(const ItemChange& change, std::string& out) {
  out += out.back() == '[' ? R"({"table":)" : R"(,{"table":)";
  WriteJsonString(change.table.name, out);
  out += Cat(R"(,"kind":")", change.kind(), R"(","key":)");
  WriteJsonItem(change.Key().view(), out);
  WriteItemOrNull("before", change.before, out);
  WriteItemOrNull("after", change.after, out);
  out += R"(,"paths":[)";
  for (const emulator::PathChange& each : emulator::PathsOf(change)) {
    if (out.back() != '[') out += ',';
    WriteJsonString(each.path, out);
  }
  out += R"(],"text":)";
  WriteJsonString(emulator::TextOf(change), out);
  out += '}';
}

// All of them or none: the counts stay readable, and nobody takes a part for the whole.
void WriteRecordedChanges(const storage::Root& before, const storage::Root& after,
                          std::string& out) {
  constexpr size_t kMaxMegabytes = 64;
  const size_t start = out.size();
  out += R"("changes":[)";
  if (emulator::ForEachChange(before, after, {}, [&](const ItemChange& change) {
        WriteItemChange(change, out);
        return out.size() - start <= kMaxMegabytes << 20;
      })) {
    out += ']';
    return;
  }
  out.resize(start);
  out += R"("changesError":)";
  WriteJsonString(Format(emulator::wording::kTooManyRecordedChanges, kMaxMegabytes), out);
}

Status AnswerRecording(const Control& control, emulator::Database& database,
                       emulator::Recording& recording) {
  ASSIGN_OR_RETURN(const emulator::Recording::Findings findings, recording.Read());
  if (recording.is_of_test()) return control.Answer(findings.usage);
  const emulator::DatabaseUsage& usage = findings.usage;
  std::string& out = control.reply.body;
  WriteJson(emulator::DatabaseUsage::kShape, &usage, out);
  out.back() = ',';
  out += R"("text":)";
  WriteJsonString(usage.Summary(), out);
  out += R"(,"policy":)";
  WriteJson(emulator::AllowPolicy::kShape, &findings.policy, out);
  out += ',';
  WriteRecordedChanges(recording.start(), database.TakeCurrentSnapshot()->root, out);
  out += '}';
  return {};
}

struct ChangesQuery {
  int limit = 100;
  std::optional<std::string> table;
  std::optional<emulator::ChangePlace> from;
};

// No table's name has a slash.
std::string CursorAt(const ItemChange& change) {
  return absl::WebSafeBase64Escape(Cat(change.table.name, "/", change.latest().key()));
}

emulator::Result<ChangesQuery> ReadChangesQuery(std::string_view path) {
  constexpr int kMaxLimit = 1000;
  using Halves = std::pair<std::string, std::string>;
  ChangesQuery query;
  const Halves target = absl::StrSplit(ToAbsl(path), absl::MaxSplits('?', 1));
  for (const absl::string_view part : absl::StrSplit(target.second, '&', absl::SkipEmpty())) {
    const auto [name, value] = Halves(absl::StrSplit(part, absl::MaxSplits('=', 1)));
    if (name == "table") {
      query.table = value;
    } else if (name == "limit") {
      if (!absl::SimpleAtoi(value, &query.limit) || query.limit < 1 || query.limit > kMaxLimit)
        return emulator::Invalid(emulator::wording::kBadChangesLimit, kMaxLimit);
    } else if (name == "after") {
      std::string place;
      if (!absl::WebSafeBase64Unescape(value, &place) || place.find('/') == std::string::npos)
        return emulator::Invalid(emulator::wording::kBadChangesCursor);
      query.from = {place.substr(0, place.find('/')), place.substr(place.find('/') + 1)};
    } else {
      return emulator::Invalid(emulator::wording::kUnknownChangesParameter,
                               emulator::Printable(name));
    }
  }
  if (query.table && query.from && query.from->table != *query.table)
    return emulator::Invalid(emulator::wording::kBadChangesCursor);
  return query;
}

}  // namespace

Status StartRecording(const Control& control) {
  constexpr size_t kMaxTestBytes = 65536;
  RecordingRequest input;
  RETURN_IF_ERROR(control.Read(input));
  if (input.test && (input.test->empty() || input.test->size() > kMaxTestBytes))
    return emulator::Invalid(emulator::wording::kBadTestName, kMaxTestBytes);
  ASSIGN_OR_RETURN(const auto database, control.engine.Open(control.name));
  auto recording = input.test ? std::make_shared<emulator::Recording>(*database, *input.test)
                              : std::make_shared<emulator::Recording>(*database);
  ASSIGN_OR_RETURN(const std::string id, database->recordings().Start(std::move(recording)));
  return control.Answer(RecordingStarted{id});
}

Status GetRecording(const Control& control) {
  ASSIGN_OR_RETURN(const auto database, control.engine.Find(control.name));
  ASSIGN_OR_RETURN(const auto recording, database->recordings().Find(control.id));
  return AnswerRecording(control, *database, *recording);
}

Status StopRecording(const Control& control) {
  ASSIGN_OR_RETURN(const auto database, control.engine.Find(control.name));
  ASSIGN_OR_RETURN(const auto recording, database->recordings().Stop(control.id));
  return AnswerRecording(control, *database, *recording);
}

Status GetDatabaseChanges(const Control& control) {
  constexpr size_t kPageBytes = size_t{4} << 20;
  ASSIGN_OR_RETURN(const ChangesQuery query, ReadChangesQuery(control.request.path));
  ASSIGN_OR_RETURN(const auto database, control.engine.Find(control.name));
  const auto origin = database->Origin();
  const auto present = database->TakeCurrentSnapshot();

  std::string& out = control.reply.body;
  out = R"({"changes":[)";
  std::string next;
  int count = 0;
  const auto take = [&](const ItemChange& change) {
    if (query.table && change.table.name != *query.table) return false;
    if (count++ == query.limit || out.size() >= kPageBytes) {
      next = CursorAt(change);
      return false;
    }
    WriteItemChange(change, out);
    return true;
  };
  emulator::ForEachChange(origin->root, present->root,
                          query.from.value_or(emulator::ChangePlace{query.table.value_or(""), ""}),
                          take);
  out += ']';
  if (!next.empty()) out += Cat(R"(,"next":")", next, "\"");
  if (!query.from) {
    std::vector<ChangedTable> tables;
    for (emulator::TableChanges& table : emulator::CountChanges(origin->root, present->root))
      tables.push_back({std::move(table)});
    out += R"(,"tables":)";
    WriteJson(api::kTypeOf<std::vector<ChangedTable>>, &tables, out);
  }
  out += '}';
  return {};
}

}  // namespace dynaloop::protocol
