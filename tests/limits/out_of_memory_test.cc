// Memory runs out at each allocation in turn, and stays out until the call has returned.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dynaloop/c.h"
#include "protocol/http/client.h"
#include "storage/text.h"
#include "tests/rig/scratch_folder.h"

namespace {

constexpr int64_t kPlenty = INT64_MAX;
std::atomic<int64_t> allocations_left = kPlenty;
thread_local bool is_spared = false;

void* AllocateOrNull(size_t size) {
  return !is_spared && --allocations_left < 0 ? nullptr : std::malloc(size == 0 ? 1 : size);
}

}  // namespace

void* operator new(size_t size) {
  if (void* memory = AllocateOrNull(size)) return memory;
  throw std::bad_alloc();
}
void* operator new(size_t size, const std::nothrow_t&) noexcept { return AllocateOrNull(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }

// Only under ASan, Abseil 20240722 allocates a B-tree's first node twice, and loses it if the
// second allocation fails.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the sanitizer's name.
extern "C" const char* __lsan_default_suppressions() { return "leak:new_leaf_root_node"; }

namespace dynaloop {
namespace {

using ::testing::AnyOf;
using ::testing::HasSubstr;
using Reply = std::unique_ptr<dynaloop_reply, decltype(&dynaloop_reply_free)>;

// Runs `call` with only so many allocations. False if they were enough.
template <class Call>
bool RunsOut(int64_t allocations, const Call& call) {
  allocations_left = allocations;
  call();
  return allocations_left.exchange(kPlenty) < 0;
}

constexpr std::string_view kTable = R"({"TableName": "things", "BillingMode": "PAY_PER_REQUEST",
  "KeySchema": [{"AttributeName": "pk", "KeyType": "HASH"}],
  "AttributeDefinitions": [{"AttributeName": "pk", "AttributeType": "S"},
                           {"AttributeName": "n", "AttributeType": "N"}],
  "StreamSpecification": {"StreamEnabled": true, "StreamViewType": "NEW_AND_OLD_IMAGES"},
  "GlobalSecondaryIndexes": [
    {"IndexName": "first", "Projection": {"ProjectionType": "ALL"},
     "KeySchema": [{"AttributeName": "n", "KeyType": "HASH"}]},
    {"IndexName": "second", "Projection": {"ProjectionType": "KEYS_ONLY"},
     "KeySchema": [{"AttributeName": "n", "KeyType": "HASH"},
                   {"AttributeName": "pk", "KeyType": "RANGE"}]}]})";

class OutOfMemory : public testing::Test {
 protected:
  ~OutOfMemory() override { dynaloop_close(emulator_); }

  void Open(const std::vector<dynaloop_option>& options = {}) {
    dynaloop_close(emulator_);
    const Reply reply(dynaloop_open(options.data(), options.size(), &emulator_),
                      dynaloop_reply_free);
    ASSERT_EQ(reply->status, 200) << reply->body;
  }

  Reply Send(const char* path, const char* target, std::string_view body,
             const char* method = "POST") {
    return {dynaloop_request(emulator_, method, path, target, nullptr, body.data(), body.size()),
            dynaloop_reply_free};
  }

  // As many items as fill a partition, so that the next splits it.
  void Fill() {
    Send("/_dynaloop/databases/default/clock", nullptr, R"({"frozen": true})");
    ASSERT_EQ(Send("/", "CreateTable", kTable)->status, 200);
    for (int n = 0; n < 64; ++n) {
      Send("/", "PutItem",
           Format(R"({"TableName": "things", "Item": {"pk": {"S": "$0"}, "n": {"N": "$0"}}})", n));
    }
  }

  void ForkTrial() {
    Send("/_dynaloop/databases/trial", nullptr, "", "DELETE");
    Send("/_dynaloop/databases", nullptr, R"({"name": "trial", "from": "default"})");
  }

  // All that can be seen of the table, stream and counts included.
  std::string State(const char* path) {
    std::string state = Send(path, "DescribeTable", R"({"TableName": "things"})")->body;
    const std::string arn = MemberOf(state, "LatestStreamArn");
    state += Send(path, "ListTables", "{}")->body;
    for (const char* index : {"null", R"("first")", R"("second")", R"("third")"}) {
      state +=
          Send(path, "Scan", Cat(R"({"TableName": "things", "IndexName": )", index, "}"))->body;
    }
    const std::string shard =
        MemberOf(Send(path, "DescribeStream", Cat(R"({"StreamArn": )", arn, "}"))->body, "ShardId");
    const Reply iterator = Send(path, "GetShardIterator",
                                Cat(R"({"ShardIteratorType": "TRIM_HORIZON", "StreamArn": )", arn,
                                    R"(, "ShardId": )", shard, "}"));
    state += Send(path, "GetRecords",
                  Cat(R"({"ShardIterator": )", MemberOf(iterator->body, "ShardIterator"), "}"))
                 ->body;
    // An iterator tells which database gave it.
    return state.substr(0, state.rfind("NextShardIterator"));
  }

  // A string member, with its quotes.
  static std::string MemberOf(std::string_view json, std::string_view name) {
    const size_t found = json.find(Cat("\"", name, "\":\""));
    if (found == json.npos) return "null";
    json.remove_prefix(found + name.size() + 3);
    return std::string(json.substr(0, json.find('"', 1) + 1));
  }

  dynaloop_emulator* emulator_ = nullptr;
};

struct Change {
  const char* operation;
  std::string_view request;
};

constexpr Change kTransaction = {"TransactWriteItems",
                                 R"({"ClientRequestToken": "a", "TransactItems": [
  {"Put": {"TableName": "things", "Item": {"pk": {"S": "new"}, "n": {"N": "100"}}}},
  {"Update": {"TableName": "things", "Key": {"pk": {"S": "1"}}, "UpdateExpression": "ADD n :n",
              "ExpressionAttributeValues": {":n": {"N": "200"}}}},
  {"Delete": {"TableName": "things", "Key": {"pk": {"S": "2"}}}}]})"};

constexpr Change kNewIndex = {"UpdateTable", R"({"TableName": "things",
             "AttributeDefinitions": [{"AttributeName": "n", "AttributeType": "N"}],
             "GlobalSecondaryIndexUpdates": [{"Create": {"IndexName": "third",
               "Projection": {"ProjectionType": "ALL"},
               "KeySchema": [{"AttributeName": "n", "KeyType": "HASH"}]}}]})"};

TEST_F(OutOfMemory, AChangeHappensWhollyOrNotAtAll) {
  Open();
  Fill();
  const std::string before = State("/");
  ASSERT_THAT(before, HasSubstr("INSERT"));
  for (const Change& change :
       {kTransaction,
        Change{"ExecuteStatement", R"({"Statement": "UPDATE things SET n = 99 WHERE pk = '3'"})"},
        Change{"DeleteTable", R"({"TableName": "things"})"}, kNewIndex}) {
    const auto send = [&] { Send("/db/trial", change.operation, change.request); };
    ForkTrial();
    send();
    const std::string after = State("/db/trial");
    ASSERT_NE(after, before) << change.operation;
    for (int64_t allowed = 0; ForkTrial(), RunsOut(allowed, send); ++allowed) {
      // Finishing may run out too.
      RunsOut(allowed % 4, [&] { Send("/db/trial", "ListTables", "{}"); });
      const std::string state = State("/db/trial");
      ASSERT_TRUE(state == before || state == after) << change.operation << " at " << allowed;
    }
  }
  EXPECT_EQ(State("/"), before);
}

TEST_F(OutOfMemory, AnIndexThatDoesNotFitLeavesNoWorkToLaterRequests) {
  Open();
  Fill();
  const auto add = [&] { Send("/db/trial", kNewIndex.operation, kNewIndex.request); };
  const auto list = [&] { Send("/db/trial", "ListTables", "{}"); };
  int64_t usual = 0;
  while (ForkTrial(), RunsOut(usual, list)) ++usual;
  for (int64_t allowed = 0; ForkTrial(), RunsOut(allowed, add); ++allowed) {
    ASSERT_FALSE(RunsOut(usual, list)) << allowed;
  }
}

TEST_F(OutOfMemory, TheDataFolderHoldsWhatWasServed) {
  const rig::ScratchFolder folder;
  Open({{"data-dir", folder.path().c_str()}});
  Fill();
  bool ran_out = true;
  for (int64_t allowed = 0; ran_out; ++allowed) {
    const std::string put = Format(
        R"({"TableName": "things", "Item": {"pk": {"S": "new $0"}, "n": {"N": "1"}}})", allowed);
    ran_out = RunsOut(allowed, [&] { Send("/", "PutItem", put); });
  }
  const auto scan = [&] {
    return std::string(Send("/", "Scan", R"({"TableName": "things"})")->body);
  };
  const std::string served = scan();
  Open({{"data-dir", folder.path().c_str()}});
  EXPECT_EQ(scan(), served);
}

TEST_F(OutOfMemory, NoExceptionLeavesAnyCFunction) {
  const rig::ScratchFolder folder;
  std::ofstream(folder.path() + "/table.json") << kTable;
  std::ofstream(folder.path() + "/things.yaml") << "- {pk: a, n: 1}";
  const dynaloop_option load = {"load", folder.path().c_str()};
  constexpr std::string_view kMiss = R"({"TableName": "things", "Key": {"pk": {"S": "A"}}})";
  int last_status = 0;
  const auto note = [&](dynaloop_reply* reply) {
    last_status = reply != nullptr ? reply->status : 0;
    dynaloop_reply_free(reply);
  };
  const auto use_all = [&] {
    dynaloop_database* database = nullptr;
    note(dynaloop_open(&load, 1, &emulator_));
    dynaloop_reply* opened = dynaloop_database_open(emulator_, "default", &database);
    std::array<char, 100> path{};  // A string could be the allocation that fails.
    const auto route = [&](const char* suffix) {
      std::snprintf(path.data(), path.size(), "/_dynaloop/databases/%s%s",
                    database != nullptr ? opened->body : "none", suffix);
      return path.data();
    };
    note(dynaloop_database_call(database, "GetItem", nullptr, kMiss.data(), kMiss.size()));
    note(Send(route("/requests"), nullptr, "", "GET").release());
    note(Send(route(""), nullptr, "", "DELETE").release());
    dynaloop_reply_free(opened);
    dynaloop_database_close(database);
    dynaloop_close(std::exchange(emulator_, nullptr));
  };
  int64_t allowed = 0;
  while (RunsOut(allowed, use_all)) ++allowed;
  EXPECT_GT(allowed, 100);
  EXPECT_EQ(last_status, 200);
}

TEST_F(OutOfMemory, NoExceptionLeavesTheOperationsThatUseOtherLibraries) {
  const rig::ScratchFolder folder;
  std::filesystem::create_directory(folder.path() + "/bucket");
  std::ofstream(folder.path() + "/bucket/in.csv") << "pk,n\na,1\nb,x\n";
  Open({{"s3-dir", folder.path().c_str()}});
  Send("/", "CreateTable", kTable);
  Send("/", "PutItem",
       R"({"TableName": "things", "Item": {"pk": {"S": "a"}, "b": {"B": "AQ=="}}})");
  Send("/", "UpdateContinuousBackups", R"({"TableName": "things",
    "PointInTimeRecoverySpecification": {"PointInTimeRecoveryEnabled": true}})");
  const std::string arn =
      MemberOf(Send("/", "DescribeTable", R"({"TableName": "things"})")->body, "TableArn");
  const std::pair<const char*, std::string> calls[] = {
      {"ExportTableToPointInTime", Cat(R"({"S3Bucket": "bucket", "TableArn": )", arn, "}")},
      {"ImportTable", R"({"S3BucketSource": {"S3Bucket": "bucket", "S3KeyPrefix": "in"},
        "InputFormat": "CSV", "TableCreationParameters": {"TableName": "more",
        "BillingMode": "PAY_PER_REQUEST", "KeySchema": [{"AttributeName": "n", "KeyType": "HASH"}],
        "AttributeDefinitions": [{"AttributeName": "n", "AttributeType": "N"}]}})"},
      {"PutResourcePolicy",
       Cat(R"({"Policy": "{\"Statement\": {\"Effect\": \"Deny\", )",
           R"(\"Principal\": \"*\", \"Action\": \"a\", \"Resource\": \"*\"}}", "ResourceArn": )",
           arn, "}")},
      {"CreateBackup", R"({"TableName": "things", "BackupName": "copy"})"}};
  for (const auto& call : calls) {
    int status = 0;
    const auto send = [&] {
      const Reply reply = Send("/db/trial", call.first, call.second);
      status = reply ? reply->status : 0;
    };
    int64_t allowed = 0;
    do {
      ForkTrial();
    } while (RunsOut(allowed++, send));
    EXPECT_EQ(status, 200) << call.first;
  }
}

TEST_F(OutOfMemory, TheServerGoesOnListeningAndAnswering) {
  Open();
  const std::string url = Reply(dynaloop_listen(emulator_), dynaloop_reply_free)->body;
  const auto ask = [&] {
    try {
      return protocol::http::Client(url, /*timeout_seconds=*/60)
          .Send("POST", "/", "X-Amz-Target: ListTables\r\n", "{}")
          .status;
    } catch (const std::runtime_error& error) {
      EXPECT_THAT(error.what(), AnyOf(HasSubstr("closed"), HasSubstr("reset"), HasSubstr("pipe")));
      return 0;
    }
  };
  is_spared = true;
  ASSERT_EQ(ask(), 200);
  int failures = 0;
  for (int64_t allowed = 0; allowed < 50; ++allowed) {
    RunsOut(allowed, [&] { failures += ask() == 200 ? 0 : 1; });
    ASSERT_EQ(ask(), 200);
  }
  is_spared = false;
  EXPECT_GT(failures, 0);
}

}  // namespace
}  // namespace dynaloop
