// The input is a folder: each file is a line "--- NAME" and then its content. It is loaded, and
// each file under bucket/ is imported. Two kinds of file are packed first, so that changes reach
// what is inside them:
//   *.gz, *.zst   unless they are compressed already
//   *.db          unless it is SQLite's. Its lines are dynamodb-local's TableInfo, StreamInfo and
//   items

#include <libdeflate.h>
#include <sqlite3.h>
#include <zstd.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/dump.h"
#include "formats/load.h"
#include "formats/s3/bucket_folders.h"
#include "storage/text.h"
#include "tests/fuzz/confined_folder.h"
#include "tests/fuzz/subject.h"
#include "tests/fuzz/target.h"

namespace dynaloop::fuzz {
namespace {

std::string Gzip(std::string_view text) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(0), libdeflate_free_compressor);
  std::string packed(libdeflate_gzip_compress_bound(compressor.get(), text.size()), '\0');
  packed.resize(libdeflate_gzip_compress(compressor.get(), text.data(), text.size(), packed.data(),
                                         packed.size()));
  return packed;
}

std::string Zstd(std::string_view text) {
  std::string packed(ZSTD_compressBound(text.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), text.data(), text.size(), 1));
  return packed;
}

// The input is only ever bound to a statement, because SQL can name files.
std::string LocalDataFile(std::string_view lines) {
  sqlite3* database = nullptr;
  sqlite3_open(":memory:", &database);
  sqlite3_exec(database,
               "CREATE TABLE dm (TableName, BillingMode, TableInfo);"
               "CREATE TABLE sm (TableName, StreamStatus, StreamInfo);"
               "CREATE TABLE users (ObjectJSON)",
               nullptr, nullptr, nullptr);
  const auto insert_line = [&](const char* sql) {
    const std::string_view line = TakeUntil("\n", lines);
    sqlite3_stmt* statement = nullptr;
    sqlite3_prepare_v2(database, sql, -1, &statement, nullptr);
    sqlite3_bind_blob64(statement, 1, line.data(), line.size(), nullptr);
    sqlite3_step(statement);
    sqlite3_finalize(statement);
  };
  insert_line("INSERT INTO dm VALUES ('users', 1, ?)");
  insert_line("INSERT INTO sm VALUES ('users', 'ENABLED', ?)");
  while (!lines.empty()) insert_line("INSERT INTO users VALUES (?)");
  sqlite3_int64 size = 0;
  const std::unique_ptr<unsigned char, void (*)(void*)> bytes(
      sqlite3_serialize(database, "main", &size, 0), sqlite3_free);
  sqlite3_close(database);
  return {bytes.get(), bytes.get() + size};
}

std::string Pack(std::string_view name, std::string_view content) {
  if (name.ends_with(".gz") && !content.starts_with("\x1f\x8b")) return Gzip(content);
  if (name.ends_with(".zst") && !content.starts_with("\x28\xb5")) return Zstd(content);
  if (name.ends_with(".db") && !content.starts_with("SQLite")) return LocalDataFile(content);
  return std::string(content);
}

std::vector<std::string> TablesAndItems(Subject& subject) {
  std::vector<std::string> contents;
  const formats::Node tables = subject.Call("ListTables", "{}");
  for (const formats::Node& name : tables["TableNames"].children) {
    contents.push_back(Cat(name.text, Join(subject.Items(name.text), ",")));
  }
  return contents;
}

void CheckLoad(const std::string& folder, const std::string& dump) {
  Subject loaded(Subject::Start::kEmpty);
  if (const auto error = formats::Load({.paths = {folder}}, loaded.AsCaller())) {
    return Require(error->starts_with('/'), "an error starts with the file's path", *error);
  }
  const std::vector<std::string> contents = TablesAndItems(loaded);
  if (contents.empty()) return;
  Subject reloaded(Subject::Start::kEmpty);
  std::optional<std::string> error = formats::Dump(loaded.AsCaller(), dump).error;
  if (!error) error = formats::Load({.paths = {dump}}, reloaded.AsCaller());
  Require(!error, "what was loaded can be dumped and loaded again", error.value_or(""));
  Require(TablesAndItems(reloaded) == contents, "a dump loads back equal");
}

void CheckImport(const std::filesystem::path& s3, std::string_view key) {
  Subject subject(Subject::Start::kEmpty,
                  {.object_store = formats::OpenBucketFolders(s3.string())});
  const formats::Node started = subject.Call(
      "ImportTable",
      Format(R"({"S3BucketSource": {"S3Bucket": "bucket", "S3KeyPrefix": $0},
        "InputFormat": "$1", "InputCompressionType": "$2",
        "TableCreationParameters": {"TableName": "users", "BillingMode": "PAY_PER_REQUEST",
          "AttributeDefinitions": [{"AttributeName": "id", "AttributeType": "S"},
            {"AttributeName": "age", "AttributeType": "N"}, {"AttributeName": "b", "AttributeType": "B"}],
          "KeySchema": [{"AttributeName": "id", "KeyType": "HASH"}],
          "GlobalSecondaryIndexes": [{"IndexName": "by-age", "Projection": {"ProjectionType": "ALL"},
            "KeySchema": [{"AttributeName": "age", "KeyType": "HASH"},
                          {"AttributeName": "b", "KeyType": "RANGE"}]}]}})",
             Quote(key), key.find(".csv") == std::string_view::npos ? "DYNAMODB_JSON" : "CSV",
             key.ends_with(".gz")    ? "GZIP"
             : key.ends_with(".zst") ? "ZSTD"
                                     : "NONE"));
  const std::string_view arn = started["ImportTableDescription"]["ImportArn"].text;
  subject.Call("DescribeImport", Cat(R"({"ImportArn":)", Quote(arn), "}"));
  TablesAndItems(subject);
}

// Holds for as long as the loader opens files in the way that ConfinedFolder guards.
void CheckConfinement() {
  const ConfinedFolder outside;
  outside.Write("inner.yaml", "Resources: {Users: {Type: 'AWS::Serverless::SimpleTable'}}");
  const ConfinedFolder folder;
  folder.Write("outer.yaml", Format("Resources: {Inner: {Type: 'AWS::CloudFormation::Stack', "
                                    "Properties: {TemplateURL: '$0'}}}",
                                    (outside.path() / "inner.yaml").string()));
  Subject subject(Subject::Start::kEmpty);
  const auto error = formats::Load({.paths = {folder.path().string()}}, subject.AsCaller());
  Require(error.value_or("").ends_with("Permission denied"), "no file outside the folder is read");
}

}  // namespace

void FuzzLoaders(std::string_view input) {
  [[maybe_unused]] static const bool kConfined = (CheckConfinement(), true);
  const ConfinedFolder folder;
  const std::filesystem::path files = folder.path() / "files";
  std::filesystem::create_directory(files);
  std::vector<std::string_view> keys;
  TakeUntil("--- ", input);
  while (!input.empty()) {
    std::string_view content = TakeUntil("\n--- ", input);
    const std::string_view name = TakeUntil("\n", content);
    folder.Write(files / name, Pack(name, content));
    if (constexpr std::string_view kBucket = "bucket/"; name.starts_with(kBucket)) {
      keys.push_back(name.substr(kBucket.size()));
    }
  }
  if (keys.empty()) CheckLoad(files.string(), (folder.path() / ".dump").string());
  for (const std::string_view key : keys) CheckImport(files, key);
}

}  // namespace dynaloop::fuzz
