// Tables, indexes, databases and the emulator itself come and go, and time passes.

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "tests/reference/requests.h"
#include "tests/reference/steps.h"

namespace dynaloop::reference {
namespace {

constexpr std::array kTableNames = {"first", "second", "third"};
constexpr size_t kMostDatabases = 5;

void DeleteTable(Trial& trial, Database& database, const std::string& name) {
  if (database.state.tables.erase(name) == 0) return;
  trial.Call(database, "DeleteTable", absl::StrCat(R"({"TableName":")", name, "\"}"));
  database.state.last_transaction.clear();  // It may not fit the next table of this name.
}

void MakeTableAfresh(Trial& trial, Database& database, const std::string& name) {
  DeleteTable(trial, database, name);
  const Table& table = database.state.tables[name] = trial.generator.AnyTable();
  trial.Call(database, "CreateTable", CreateTableRequest(name, table));
  ++trial.tally.events["tables created"];
}

// A restart or a reset gives `default` the real time again. Its clock is stopped half a second
// after the model's, where rounding cannot decide what is due.
void SetClock(Trial& trial, Database& database) {
  const std::string route = "/" + database.name + "/clock";
  const double now = trial.Control("POST", route, R"({"frozen":true})")["now"].Double();
  const double behind = static_cast<double>(database.state.now) + 0.5 - now;
  trial.Control("POST", route, absl::StrFormat(R"({"advanceSeconds":%.6f})", behind));
  trial.tally.events["items expired"] += database.state.AdvanceClock(0);
}

void Furnish(Trial& trial, Database& database) {
  SetClock(trial, database);
  for (const char* name : kTableNames) MakeTableAfresh(trial, database, name);
}

bool IsDefault(const Trial& trial, const Database& database) {
  return &database == &trial.databases.front();
}

void AuditAndDrop(Trial& trial, Database& fork) {
  Audit(trial, fork);
  trial.Control("DELETE", "/" + fork.name, "");
  if (trial.focus == &fork) trial.focus = &trial.databases.front();
  trial.databases.remove_if([&](const Database& each) { return &each == &fork; });
}

}  // namespace

void ReplaceTable(Trial& trial, Database& database) {
  const std::string name = trial.dice.ElementOf(kTableNames);
  if (trial.Affords(database.state.tables.at(name).rows.size(), 20)) {
    MakeTableAfresh(trial, database, name);
  }
}

// The copy shares its storage with the original, within one database.
void CopyTableByBackup(Trial& trial, Database& database) {
  const std::string from = trial.AnyTableName(database);
  const std::string to = kTableNames.back();
  Table& original = database.state.tables.at(from);
  if (!trial.Affords(original.rows.size(), 500)) return;
  if (trial.dice.Percent(30)) WriteUneventfully(trial, database);
  const rig::Answer backup = trial.Call(
      database, "CreateBackup", absl::StrCat(R"({"BackupName":"copy","TableName":")", from, "\"}"));
  const std::string arn = R"("BackupArn":)" + backup["BackupDetails"]["BackupArn"].Serialize();
  Table copy = original;
  copy.expires = false;
  WriteBatch(trial, database);
  DeleteTable(trial, database, to);
  trial.Call(database, "RestoreTableFromBackup",
             absl::StrCat("{", arn, R"(,"TargetTableName":")", to, "\"}"));
  trial.Call(database, "DeleteBackup", absl::StrCat("{", arn, "}"));
  database.state.tables[to] = std::move(copy);
  ++trial.tally.events["backups restored"];
}

// A name comes back with other keys and another projection.
void CreateOrDeleteIndex(Trial& trial, Database& database) {
  const std::string table_name = trial.AnyTableName(database);
  Table& table = database.state.tables.at(table_name);
  if (!trial.Affords(table.rows.size(), 2000)) return;
  const std::string name = absl::StrCat("global-", trial.dice.Below(3));
  if (std::erase_if(table.indexes, [&](const Index& index) { return index.name == name; }) > 0) {
    trial.Call(database, "UpdateTable",
               absl::StrCat(R"({"TableName":")", table_name,
                            R"(","GlobalSecondaryIndexUpdates":[{"Delete":{"IndexName":")", name,
                            "\"}}]}"));
    ++trial.tally.events["indexes deleted"];
  } else {
    const Index& index = table.indexes.emplace_back(trial.generator.AnyGlobalIndex(table, name));
    trial.Call(database, "UpdateTable", CreateIndexRequest(table_name, table, index));
    ++trial.tally.events["indexes created"];
  }
}

void SwitchExpiry(Trial& trial, Database& database) {
  const std::string name = trial.AnyTableName(database);
  Table& table = database.state.tables.at(name);
  if (!trial.Affords(table.rows.size(), 5000)) return;
  table.expires = !table.expires;
  trial.Call(database, "UpdateTimeToLive",
             absl::StrCat(R"({"TableName":")", name,
                          R"(","TimeToLiveSpecification":{"AttributeName":"expires","Enabled":)",
                          table.expires ? "true" : "false", "}}"));
}

void AdvanceClock(Trial& trial, Database& database) {
  if (!trial.Affords(database.state.RowCount(), 2000)) return;
  const int64_t seconds = trial.dice.Between(1, trial.dice.Percent(2) ? 100'000 : 30);
  trial.Control("POST", "/" + database.name + "/clock",
                absl::StrCat(R"({"advanceSeconds":)", seconds, "}"));
  trial.tally.events["items expired"] += database.state.AdvanceClock(seconds);
}

void Fork(Trial& trial, Database& database) {
  if (trial.databases.size() == kMostDatabases) return DropFork(trial, database);
  if (!trial.Affords(database.state.RowCount(), 1000)) return;
  const std::string name = absl::StrCat("fork-", trial.tally.operations);
  trial.Control("POST", "",
                absl::StrCat(R"({"name":")", name, R"(","from":")", database.name, "\"}"));
  trial.databases.push_back({name, database.state, database.state});
  if (trial.focus == &database && trial.dice.Percent(50)) trial.focus = &trial.databases.back();
  ++trial.tally.events["forks"];
}

void DropFork(Trial& trial, Database& database) {
  if (IsDefault(trial, database) || trial.focus == &database) return;
  if (trial.Affords(database.state.RowCount(), 300)) AuditAndDrop(trial, database);
}

void Reset(Trial& trial, Database& database) {
  if (!trial.Affords(database.state.RowCount(), IsDefault(trial, database) ? 20 : 300)) return;
  trial.Control("POST", "/" + database.name + "/reset", "{}");
  database.state = database.origin;
  Audit(trial, database);
  if (IsDefault(trial, database)) Furnish(trial, database);
  ++trial.tally.events["resets"];
}

// Only `default` is kept, so a restart waits until it has the focus.
void Restart(Trial& trial, Database& database) {
  if (!IsDefault(trial, *trial.focus) || trial.focus != &database) return;
  if (!trial.Affords(database.state.RowCount(), 500)) return;
  trial.databases.resize(1);
  trial.Launch();
  SetClock(trial, database);
  RepeatTransaction(trial, database);
  Audit(trial, database);
  ++trial.tally.events["restarts"];
}

void Start(Trial& trial) {
  trial.Launch();
  trial.focus = &trial.databases.emplace_back(Database{"default"});
  Furnish(trial, *trial.focus);
}

void ClearAway(Trial& trial) {
  while (trial.databases.size() > 1) AuditAndDrop(trial, trial.databases.back());
  Database& database = trial.databases.front();
  Audit(trial, database);
  for (const char* name : kTableNames) {
    if (database.state.tables.at(name).rows.size() > 200) MakeTableAfresh(trial, database, name);
  }
}

}  // namespace dynaloop::reference
