#include "tests/stress/mixed_load.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <stdexcept>

namespace dynaloop::stress {
namespace {

std::string EventKey(int64_t device, int64_t serial) {
  return absl::StrFormat(R"("device": {"N": "%d"}, "serial": {"N": "%d"})", device, serial);
}

std::string OfTable(const std::string& table, const std::string& members = "") {
  return absl::StrCat(R"({"TableName": ")", table, members.empty() ? "\"" : "\", ", members, "}");
}

}  // namespace

using absl::StrCat;
using absl::StrFormat;
using rig::Require;

MixedLoad::MixedLoad(const rig::Embedded& emulator, uint64_t seed)
    : emulator_(emulator), dice_(seed) {
  const rig::Client client = Connect(false);
  now_ = static_cast<int64_t>(Require(client.Control("POST", "/clock", "{}"))["now"].Double());
  CreateTable(client, "events");
  Require(client.Call("UpdateContinuousBackups", OfTable("events", R"(
      "PointInTimeRecoverySpecification":
        {"PointInTimeRecoveryEnabled": true, "RecoveryPeriodInDays": 1})")));
}

void MixedLoad::PlayRound(int64_t seconds) {
  for (const bool over_http : {false, true}) {
    const rig::Client client = Connect(over_http);
    WriteAndRead(client, "events", 20);
    ReadStream(client);
    UseFork(client);
    UsePassingTable(client);
    UseFaults(client);
  }
  const rig::Client client = Connect(false);
  Require(client.Control("GET", "/requests"));
  const rig::Answer clock =
      Require(client.Control("POST", "/clock", StrFormat(R"({"advanceSeconds": %d})", seconds)));
  now_ = static_cast<int64_t>(clock["now"].Double());
}

rig::Client MixedLoad::Connect(bool over_http) {
  const runner::Transport send =
      over_http ? runner::ConnectOverHttp(emulator_.Listen()) : emulator_;
  const auto count_and_send = [this, send](const runner::Request& request) {
    ++requests_;
    return send(request);
  };
  return {count_and_send, "default"};
}

void MixedLoad::CreateTable(const rig::Client& client, const std::string& table) {
  Require(client.Call("CreateTable", OfTable(table, R"(
      "BillingMode": "PAY_PER_REQUEST",
      "AttributeDefinitions": [{"AttributeName": "device", "AttributeType": "N"},
                               {"AttributeName": "serial", "AttributeType": "N"}],
      "KeySchema": [{"AttributeName": "device", "KeyType": "HASH"},
                    {"AttributeName": "serial", "KeyType": "RANGE"}],
      "GlobalSecondaryIndexes": [{"IndexName": "by-serial", "Projection": {"ProjectionType": "ALL"},
                                  "KeySchema": [{"AttributeName": "serial", "KeyType": "HASH"}]}],
      "StreamSpecification": {"StreamEnabled": true, "StreamViewType": "NEW_AND_OLD_IMAGES"},
      "Tags": [{"Key": "made-by", "Value": "soak"}])")));
  Require(client.Call("UpdateTimeToLive", OfTable(table, R"(
      "TimeToLiveSpecification": {"AttributeName": "expires", "Enabled": true})")));
}

void MixedLoad::WriteAndRead(const rig::Client& client, const std::string& table, int times) {
  while (times-- > 0) {
    const int64_t serial = ++serial_;
    const int64_t device = dice_.Below(20);
    const std::string key = StrCat(R"("Key": {)", EventKey(device, serial), "}");
    const int64_t expires = now_ + dice_.Between(3600, 86'400);
    const std::string item =
        StrFormat(R"("Item": {%s, "expires": {"N": "%d"}, "text": {"S": "%s"}})",
                  EventKey(device, serial), expires, std::string(dice_.Below(300), 'x'));
    const std::string value =
        StrFormat(R"("ExpressionAttributeValues": {":v": {"N": "%d"}})", device);
    const std::string update =
        StrFormat(R"(%s, %s, "UpdateExpression": "ADD n%d :v")", key, value, serial);

    Require(client.Call("PutItem", OfTable(table, item)));
    Require(client.Call("UpdateItem", OfTable(table, update)));
    Require(
        client.Call("TransactWriteItems",
                    StrFormat(R"({"ClientRequestToken": "%d", "TransactItems": [{"Update": %s}]})",
                              serial, OfTable(table, update))));
    Require(client.Call("ExecuteStatement", StrFormat(R"({"Statement":
        "UPDATE \"%s\" SET seen = 1 WHERE device = %d AND serial = %d"})",
                                                      table, device, serial)));
    Require(client.Call("GetItem", OfTable(table, key)));
    Require(client.Call("Query", OfTable(table, value + R"(, "Limit": 5,
        "KeyConditionExpression": "device = :v")")));
    // The request log keeps more of a failure, to explain it.
    const std::string removal = StrFormat(R"(%s, "ConditionExpression": "n%d >= :v", %s)", key,
                                          serial + dice_.Below(4), value);
    Require(client.Call("DeleteItem", OfTable(table, removal)), "ConditionalCheckFailedException");
  }
}

void MixedLoad::ReadStream(const rig::Client& client) {
  const rig::Answer table = Require(client.Call("DescribeTable", OfTable("events")));
  const std::string arn = R"("StreamArn": )" + table["Table"]["LatestStreamArn"].Serialize();
  const rig::Answer stream = Require(client.Call("DescribeStream", "{" + arn + "}"));
  const rig::Json shard = stream["StreamDescription"]["Shards"].Elements().at(0)["ShardId"];
  const rig::Answer start = Require(client.Call(
      "GetShardIterator", StrFormat(R"({%s, "ShardId": %s, "ShardIteratorType": "TRIM_HORIZON"})",
                                    arn, shard.Serialize())));
  const rig::Answer page =
      Require(client.Call("GetRecords", StrFormat(R"({"ShardIterator": %s, "Limit": 20})",
                                                  start["ShardIterator"].Serialize())));
  if (page["Records"].Elements().empty()) throw std::runtime_error("the stream has no records");
}

void MixedLoad::UseFork(const rig::Client& client) {
  const std::string name = StrCat("fork-", ++serial_);
  Require(client.ForkAs(name));
  const rig::Client fork = client.To(name);
  WriteAndRead(fork, "events", 3);
  Require(fork.Control("POST", "/reset"));
  WriteAndRead(fork, "events", 1);
  Require(fork.Control("DELETE", ""));
}

// A deleted table's stream stays for a day.
void MixedLoad::UsePassingTable(const rig::Client& client) {
  const std::string table = StrCat("table-", ++serial_);
  CreateTable(client, table);
  WriteAndRead(client, table, 3);
  Require(client.Call("UpdateTable", OfTable(table, R"(
      "GlobalSecondaryIndexUpdates": [{"Delete": {"IndexName": "by-serial"}}])")));
  const rig::Answer backup =
      Require(client.Call("CreateBackup", OfTable(table, R"("BackupName": ")" + table + "\"")));
  const std::string arn = R"("BackupArn": )" + backup["BackupDetails"]["BackupArn"].Serialize();
  Require(client.Call("DeleteTable", OfTable(table)));
  Require(client.Call("RestoreTableFromBackup",
                      StrFormat(R"({%s, "TargetTableName": "%s"})", arn, table)));
  Require(client.Call("DeleteBackup", "{" + arn + "}"));
  Require(client.Call("Scan", OfTable(table)));
  Require(client.Call("DeleteTable", OfTable(table)));
}

void MixedLoad::UseFaults(const rig::Client& client) {
  Require(client.Control("PUT", "/faults", R"({"indexLagMs": 500, "enforceCapacity": true,
      "rules": [{"operation": "Scan", "times": 1, "dropConnection": "after"}]})"));
  WriteAndRead(client, "events", 2);
  const std::string scan = OfTable("events", R"("IndexName": "by-serial", "Limit": 10)");
  if (client.Call("Scan", scan).status() != 0) throw std::runtime_error("no connection dropped");
  Require(client.Call("Scan", scan));
  Require(client.Control("PUT", "/faults", "{}"));
}

}  // namespace dynaloop::stress
