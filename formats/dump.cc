#include "formats/dump.h"

#include <absl/container/btree_map.h>
#include <absl/container/btree_set.h>
#include <absl/strings/ascii.h>

#include <cerrno>
#include <exception>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string_view>
#include <system_error>
#include <vector>

#include "formats/file_error.h"
#include "formats/findings.h"
#include "formats/folder.h"
#include "formats/node_call.h"
#include "formats/older_than_index.h"
#include "formats/table_json.h"
#include "formats/text/byte_source.h"
#include "formats/text/json_reader.h"
#include "formats/text/json_writer.h"
#include "port/file.h"
#include "port/path.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

namespace fs = std::filesystem;

// Files are written under hidden names, and take their own only when all of them are whole.
class PendingFiles {
 public:
  explicit PendingFiles(port::Path folder) : folder_(std::move(folder)) {}
  PendingFiles(const PendingFiles&) = delete;
  PendingFiles& operator=(const PendingFiles&) = delete;
  ~PendingFiles() {
    std::error_code ignored;
    for (const std::string& name : names_) fs::remove(Hidden(name), ignored);
  }

  template <typename Fill>
  void Write(const std::string& name, Fill fill) {
    names_.push_back(name);
    std::ofstream out(Hidden(name).c_str(), std::ios::binary);
    if (out) fill(out);
    if (out) out.close();
    if (!out) {
      throw FileError(Cat((folder_ / name).string(), ": ", std::generic_category().message(errno)));
    }
  }

  void Publish() {
    for (const std::string& name : names_) fs::rename(Hidden(name), folder_ / name);
  }

 private:
  port::Path Hidden(const std::string& name) const { return folder_ / Cat(".", name, ".partial"); }

  port::Path folder_;
  std::vector<std::string> names_;
};

// Gives each table a file name that is not hidden, not too long, and distinct even where the file
// system ignores letter case. The files name their table inside, so these names are only labels.
absl::btree_map<std::string, std::string> FileStems(const std::vector<std::string>& tables) {
  constexpr size_t kMaxStemBytes = 200;
  absl::btree_map<std::string, std::string> stems;
  absl::btree_set<std::string> taken;
  for (const std::string& table : tables) {
    std::string base = table.substr(0, kMaxStemBytes);
    for (char& c : base) {
      if (c == '/' || c == '\0' || (c == '.' && &c == base.data())) c = '_';
    }
    if (!port::Directory::IsEntryName(Cat(base, kDumpedTableSuffix))) base.insert(0, "_");
    std::string stem = base;
    for (int copy = 2; !taken.insert(absl::AsciiStrToLower(stem)).second; ++copy) {
      stem = Cat(base, "~", copy);
    }
    stems[stem] = table;
  }
  return stems;
}

class DatabaseReader {
 public:
  explicit DatabaseReader(const Caller& call) : call_(call) {}

  std::vector<std::string> ListTables() {
    std::vector<std::string> names;
    Node last;
    do {
      const Node page =
          CallOrFail(call_, "ListTables", {last.Named("ExclusiveStartTableName")}, {}, "", tree_);
      if (!page["TableNames"].IsList()) throw FileError("the server does not answer as DynamoDB");
      for (const Node& name : page["TableNames"].children) names.emplace_back(name.text);
      last = page["LastEvaluatedTableName"];
    } while (last.IsPresent());
    return names;
  }

  Node Define(const std::string& table_name) {
    const Node name = tree_.String(table_name, {}).Named("TableName");
    const Node table = CallOrFail(call_, "DescribeTable", {name}, {}, table_name, tree_)["Table"];
    std::vector<Node> settings = {Tags(table), Policy(table["TableArn"]), Insights({name})};

    const Node expiry = Setting("DescribeTimeToLive", {name})["TimeToLiveDescription"];
    if (expiry["TimeToLiveStatus"].text.starts_with("ENABL")) {
      settings.push_back(Switched(expiry, "Enabled").Named("TimeToLiveSpecification"));
    }
    const Node backups = Setting("DescribeContinuousBackups", {name});
    const Node& recovery =
        backups["ContinuousBackupsDescription"]["PointInTimeRecoveryDescription"];
    if (recovery["PointInTimeRecoveryStatus"].text == "ENABLED") {
      settings.push_back(Switched(recovery, "PointInTimeRecoveryEnabled")
                             .Named("PointInTimeRecoverySpecification"));
    }
    const Node kinesis = Setting("DescribeKinesisStreamingDestination", {name});
    for (const Node& destination : kinesis["KinesisDataStreamDestinations"].children) {
      if (destination["DestinationStatus"].text != "ACTIVE") continue;
      settings.push_back(destination.Named("KinesisStreamSpecification"));
    }
    if (const Node& stream = table["StreamSpecification"]; stream["StreamEnabled"].text == "true") {
      settings.push_back(tree_.With(stream, {Policy(table["LatestStreamArn"])}));
    }
    std::vector<Node> indexes;
    for (const Node& index : table["GlobalSecondaryIndexes"].children) {
      indexes.push_back(tree_.With(index, {Insights({name, index["IndexName"]})}));
    }
    settings.push_back(tree_.List(std::move(indexes), {}).Named("GlobalSecondaryIndexes"));

    const absl::btree_map<std::string, std::string> no_values;
    Parameters parameters(no_values);
    Findings findings{tree_, parameters};
    return ConformDescription(tree_.With(table, settings), findings);
  }

  // A page is read an item at a time: with its numbers written out, it can be over 64 MB.
  uint64_t WriteItems(const Node& table, std::ostream& out) {
    const Node& name = table["TableName"];
    const std::string start = Cat(R"({"TableName":)", ToJson(name));
    uint64_t count = 0;
    std::string cursor;
    std::string reply;
    std::string line;
    Tree tree;
    do {
      if (!call_("Scan", Cat(start, R"(,"ConsistentRead":true)", cursor, "}"), reply))
        Position().Fail(name.text, ReadRefusal(reply).message);
      cursor.clear();
      ByteSource source(reply, "the reply");
      JsonReader page(source, {"the reply"});
      page.Enter('{');
      while (const std::optional<std::string> member = page.NextMember()) {
        if (member != "Items") {
          const Node value = page.Read(tree);
          if (member == "LastEvaluatedKey" && value.IsMap())
            cursor = R"(,"ExclusiveStartKey":)" + ToJson(value);
          continue;
        }
        for (page.Enter('['); page.NextElement(); ++count) {
          tree.Clear();
          const Node item = page.Read(tree);
          line = start + R"(,"Item":)";
          AppendJson(item, line);
          out << line << (IsOlderThanIndex(item, table) ? ",\"OlderThanIndex\":true}\n" : "}\n");
        }
      }
    } while (!cursor.empty() && out);
    return count;
  }

 private:
  // Missing if there is no such setting, or the server does not know the operation.
  Node Setting(std::string_view operation, std::vector<Node> members) {
    std::string reply;
    if (call_(operation, ToJson(tree_.Map(std::move(members), {})), reply)) {
      return ParseJson(reply, {"the reply"}, tree_);
    }
    const Refusal refusal = ReadRefusal(reply);
    if (refusal.type == "PolicyNotFoundException" || refusal.type == "UnknownOperationException") {
      return {};
    }
    throw FileError(Cat(operation, ": ", refusal.message));
  }

  Node Switched(const Node& setting, std::string_view name) {
    return tree_.With(setting, {tree_.Bool(true, {}).Named(name)});
  }

  Node Tags(const Node& table) {
    std::vector<Node> tags;
    Node page;
    do {
      page = Setting("ListTagsOfResource",
                     {table["TableArn"].Named("ResourceArn"), page["NextToken"]});
      tags.insert(tags.end(), page["Tags"].children.begin(), page["Tags"].children.end());
    } while (page["NextToken"].IsPresent());
    return tree_.List(std::move(tags), {}).Named("Tags");
  }

  Node Policy(const Node& arn) {
    return Setting("GetResourcePolicy", {arn.Named("ResourceArn")})["Policy"].Named(
        "ResourcePolicy");
  }

  Node Insights(std::vector<Node> request) {
    const Node insights = Setting("DescribeContributorInsights", std::move(request));
    if (!insights["ContributorInsightsStatus"].text.starts_with("ENABL")) return {};
    return Switched(tree_.Map({insights["ContributorInsightsMode"].Named("Mode")}, {}), "Enabled")
        .Named("ContributorInsightsSpecification");
  }

  const Caller& call_;
  Tree tree_;
};

void DumpOrThrow(const Caller& call, const port::Path& folder, DumpResult& result) {
  DatabaseReader database(call);
  const absl::btree_map<std::string, std::string> stems = FileStems(database.ListTables());
  fs::create_directories(folder);
  // Such a file would load with the rest, but it may be the user's own, so it is not removed.
  for (const std::string& name : Folder(folder.string()).List()) {
    if (name.ends_with(kDumpedTableSuffix) &&
        !stems.contains(name.substr(0, name.size() - kDumpedTableSuffix.size()))) {
      throw FileError(Cat((folder / name).string(),
                          ": the database has no such table; remove its files, ",
                          "or dump to another folder"));
    }
  }

  PendingFiles files(folder);
  for (const auto& [stem, name] : stems) {
    const Node table = database.Define(name);
    files.Write(Cat(stem, kDumpedTableSuffix),
                [&](std::ostream& out) { out << ToPrettyJson(table); });
    files.Write(Cat(stem, kDumpedItemsSuffix),
                [&](std::ostream& out) { result.items += database.WriteItems(table, out); });
    ++result.tables;
  }
  files.Publish();
}

}  // namespace

DumpResult Dump(const Caller& call, const std::string& folder) {
  DumpResult result;
  result.error = CauseOfFailure([&] { DumpOrThrow(call, folder, result); });
  return result;
}

}  // namespace dynaloop::formats
