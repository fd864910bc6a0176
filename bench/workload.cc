#include "bench/workload.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace dynaloop::bench {
namespace {

// The size of an item whose note is only its first word.
constexpr size_t kBareItemBytes = 73;

// A number as a fixed count of digits, so that items have one size and sort in their own order.
struct Digits {
  size_t value;
  size_t width = 8;
};

void AppendOne(std::string& out, std::string_view text) { out.append(text); }

void AppendOne(std::string& out, Digits digits) {
  std::array<char, 8> text;
  for (size_t i = digits.width; i-- > 0; digits.value /= 10) {
    text[i] = static_cast<char>('0' + digits.value % 10);
  }
  out.append(text.data(), digits.width);
}

template <typename... Parts>
void Append(std::string& out, const Parts&... parts) {
  (AppendOne(out, parts), ...);
}

void AppendIndex(size_t index, std::string& out) {
  Append(out, R"({"IndexName":"by-shop-)", Digits{index, 2},
         R"(","KeySchema":[{"AttributeName":"shop","KeyType":"HASH"},)"
         R"({"AttributeName":"sk","KeyType":"RANGE"}],"Projection":{"ProjectionType":"ALL"}})");
}

constexpr std::string_view kAttributeDefinitions =
    R"("AttributeDefinitions":[{"AttributeName":"pk","AttributeType":"S"},)"
    R"({"AttributeName":"sk","AttributeType":"S"},{"AttributeName":"shop","AttributeType":"S"}])";

bool IsObject(std::string_view reply) { return reply.starts_with('{'); }

bool HasItem(std::string_view reply) { return reply.find("\"ORDER#") != std::string_view::npos; }

// Servers put a count first or last. Searching all of a long reply, as libc++'s rfind does, would
// take as long as the request.
size_t FindNearAnEnd(std::string_view reply, std::string_view name) {
  constexpr size_t kEndBytes = 256;
  const size_t at = reply.find(name, reply.size() - std::min(reply.size(), kEndBytes));
  return at != std::string_view::npos ? at : reply.find(name);
}

bool HasScannedCount(std::string_view reply) {
  return FindNearAnEnd(reply, "\"ScannedCount\"") != std::string_view::npos;
}

bool HasFullCount(std::string_view reply) {
  constexpr std::string_view kName = "\"Count\":";
  size_t at = FindNearAnEnd(reply, kName);
  if (at == std::string_view::npos) return false;
  at = reply.find_first_not_of(' ', at + kName.size());
  return at != std::string_view::npos && reply.substr(at).starts_with("20");
}

constexpr Operation kOperations[] = {
    {"GetItem", "GetItem", &Workload::GetItem, HasItem},
    {"PutItem", "PutItem", &Workload::PutItem, IsObject},
    {"UpdateItem", "UpdateItem", &Workload::UpdateItem, IsObject},
    {"Query", "Query", &Workload::Query, HasFullCount},
    {"QueryIndex", "Query", &Workload::QueryIndex, HasFullCount},
    {"Scan", "Scan", &Workload::Scan, HasScannedCount},
    {"TransactWriteItems", "TransactWriteItems", &Workload::TransactWriteItems, IsObject},
};

}  // namespace

Workload::Workload(const Shape& shape) : shape_(shape) {
  const size_t bytes = shape.item_bytes - kBareItemBytes;
  while (note_.size() < bytes) note_ += " leave the parcel with the neighbour at number 12,";
  note_.resize(bytes);
}

size_t Workload::tables() const {
  return shape_.items_per_table == 0 ? 1 : shape_.items / shape_.items_per_table;
}

size_t Workload::Customer(size_t item) const {
  return shape_.one_partition ? 0 : item / kQueryItems;
}

// A shop's orders come from 20 different customers.
size_t Workload::Shop(size_t item) const {
  return shape_.one_index_key ? 0 : item / kBlockItems * kQueryItems + item % kQueryItems;
}

void Workload::TableName(size_t item, std::string& out) const {
  out += "\"orders";
  if (shape_.items_per_table != 0) Append(out, Digits{item / shape_.items_per_table, 4});
  out += '"';
}

void Workload::OpenRequest(size_t item, std::string& out) const {
  out += R"({"TableName":)";
  TableName(item, out);
}

void Workload::KeyAttributes(size_t item, std::string& out) const {
  Append(out, R"("pk":{"S":"CUSTOMER#)", Digits{Customer(item)}, R"("},"sk":{"S":"ORDER#)",
         Digits{item}, "\"}");
}

void Workload::Key(size_t item, std::string& out) const {
  out += '{';
  KeyAttributes(item, out);
  out += '}';
}

void Workload::Item(size_t item, std::string& out) const {
  out += '{';
  KeyAttributes(item, out);
  Append(out, R"(,"shop":{"S":"STORE#)", Digits{Shop(item)}, R"("},"amount":{"N":")",
         Digits{1001 + (item * 31 + items_written_++) % 3989 * 2, 4}, R"("},"note":{"S":")",
         item % 20 == 0 ? "URGENT" : "NORMAL", note_, "\"}}");
}

void Workload::CreateTable(size_t table, std::string& out) const {
  OpenRequest(table * shape_.items_per_table, out);
  Append(out, ",", kAttributeDefinitions,
         R"(,"BillingMode":"PAY_PER_REQUEST","KeySchema":[{"AttributeName":"pk","KeyType":"HASH"},)"
         R"({"AttributeName":"sk","KeyType":"RANGE"}],"GlobalSecondaryIndexes":[)");
  for (size_t index = 0; index < shape_.indexes; ++index) {
    if (index > 0) out += ',';
    AppendIndex(index, out);
  }
  out += "]}";
}

void Workload::AddIndex(std::string& out) const {
  OpenRequest(0, out);
  Append(out, ",", kAttributeDefinitions, R"(,"GlobalSecondaryIndexUpdates":[{"Create":)");
  AppendIndex(shape_.indexes, out);
  out += "}]}";
}

void Workload::BatchWriteItem(size_t first_item, std::string& out) const {
  out += R"({"RequestItems":{)";
  TableName(first_item, out);
  out += ":[";
  for (size_t item = first_item; item < std::min(first_item + kBatchItems, shape_.items); ++item) {
    if (item > first_item) out += ',';
    out += R"({"PutRequest":{"Item":)";
    Item(item, out);
    out += "}}";
  }
  out += "]}}";
}

void Workload::GetItem(size_t item, std::string& out) const {
  OpenRequest(item, out);
  out += R"(,"Key":)";
  Key(item, out);
  out += '}';
}

void Workload::DeleteItem(size_t item, std::string& out) const { GetItem(item, out); }

void Workload::PutItem(size_t item, std::string& out) const {
  OpenRequest(item, out);
  out += R"(,"Item":)";
  Item(item, out);
  out += '}';
}

void Workload::UpdateItem(size_t item, std::string& out) const {
  OpenRequest(item, out);
  out += R"(,"Key":)";
  Key(item, out);
  out += R"(,"UpdateExpression":"SET #amount = #amount + :one",)"
         R"("ConditionExpression":"attribute_exists(pk) AND #amount >= :one",)"
         R"("ExpressionAttributeNames":{"#amount":"amount"},)"
         R"("ExpressionAttributeValues":{":one":{"N":"1"}}})";
}

void Workload::OpenQuery(size_t item, std::string& out) const {
  OpenRequest(item, out);
  Append(out, R"(,"KeyConditionExpression":"pk = :pk",)",
         R"("ExpressionAttributeValues":{":pk":{"S":"CUSTOMER#)", Digits{Customer(item)}, "\"}}");
}

void Workload::Query(size_t item, std::string& out) const {
  OpenQuery(item, out);
  if (shape_.one_partition) {
    out += R"(,"Limit":20,"ExclusiveStartKey":)";
    Key(std::min(item, shape_.items - kQueryItems - 1), out);
  }
  out += '}';
}

void Workload::QueryIndex(size_t item, std::string& out) const {
  OpenRequest(item, out);
  Append(out, R"(,"IndexName":"by-shop-00","KeyConditionExpression":"shop = :shop)",
         shape_.one_index_key ? R"( AND sk >= :sk","Limit":20)" : "\"",
         R"(,"ExpressionAttributeValues":{":shop":{"S":"STORE#)", Digits{Shop(item)}, "\"}");
  if (shape_.one_index_key) {
    Append(out, R"(,":sk":{"S":"ORDER#)", Digits{std::min(item, shape_.items - kQueryItems)},
           "\"}");
  }
  out += "}}";
}

void Workload::OpenScan(size_t item, std::string& out) const {
  OpenRequest(item, out);
  out += R"json(,"FilterExpression":"begins_with(note, :word)",)json"
         R"("ExpressionAttributeValues":{":word":{"S":"URGENT"}})";
}

void Workload::Scan(size_t item, std::string& out) const {
  OpenScan(item, out);
  out += R"(,"Limit":1000,"ExclusiveStartKey":)";
  Key(item, out);
  out += '}';
}

void Workload::TransactWriteItems(size_t item, std::string& out) const {
  out += R"({"TransactItems":[)";
  for (size_t i = 0; i < 4; ++i) {
    const size_t other = (item + i * (shape_.items / 4)) % shape_.items;
    if (i % 2 == 0) {
      out += R"({"Put":)";
      PutItem(other, out);
    } else {
      out += R"({"Update":)";
      UpdateItem(other, out);
    }
    out += i < 3 ? "}," : "}]}";
  }
}

std::span<const Operation> Operations() { return kOperations; }

const Operation& FindOperation(std::string_view name) {
  for (const Operation& operation : kOperations) {
    if (operation.name == name) return operation;
  }
  throw std::invalid_argument("The workload has no operation " + std::string(name));
}

}  // namespace dynaloop::bench
