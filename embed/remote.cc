#include "embed/remote.h"

#include <optional>
#include <stdexcept>
#include <string_view>
#include <thread>
#include <utility>

#include "emulator/core/utf8.h"
#include "formats/dump.h"
#include "formats/file_error.h"
#include "formats/text/json_reader.h"
#include "port/thread.h"
#include "protocol/exchange.h"
#include "protocol/http/client.h"
#include "protocol/json.h"

namespace dynaloop::embed {

using protocol::http::Client;

namespace {

// The name of a fork that holds still. Nothing if the server is another product, or an older
// release.
std::optional<std::string> ForkForDump(Client& client, const std::string& headers) {
  std::string body = R"({"endpoint":)";
  protocol::WriteJsonString(client.path(), body);
  const Client::Response response =
      client.Send("POST", "/_dynaloop/snapshots", headers, body + "}");
  if (response.status != 200) return std::nullopt;
  formats::Tree tree;
  const formats::Node name = formats::ParseJson(response.body, {"the reply"}, tree)["name"];
  return name.IsString() ? std::optional<std::string>(name.text) : std::nullopt;
}

}  // namespace

std::string CheckHealth(const std::string& url, std::chrono::seconds patience) {
  Client client(url, /*timeout_seconds=*/3);
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (true) {
    try {
      Client::Response response = client.Send("GET", "/_dynaloop/health", "", "");
      if (response.status == 200) return std::move(response.body);
      throw std::runtime_error(url + " answered the health check with status " +
                               std::to_string(response.status));
    } catch (const std::runtime_error&) {
      if (std::chrono::steady_clock::now() >= deadline) throw;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

DumpCounts DumpDatabase(const DumpRequest& request) {
  if ((request.access_key + request.region).find_first_of("\r\n") != std::string::npos) {
    throw std::runtime_error("the access key or the region holds a line break");
  }
  const std::string headers =
      "Content-Type: " + std::string(protocol::kDynamoDbContentType) +
      "\r\nX-Amz-Date: 20120810T000000Z\r\nAuthorization: AWS4-HMAC-SHA256 Credential=" +
      request.access_key + "/20120810/" + request.region +
      "/dynamodb/aws4_request, SignedHeaders=host, Signature=0\r\n";

  Client client(request.url, /*timeout_seconds=*/60);
  std::optional<std::string> fork;
  port::WithStackRoom([&] { fork = ForkForDump(client, headers); });
  const std::string path = fork ? "/db/" + *fork : client.path();
  const auto call = [&](std::string_view operation, std::string_view body, std::string& reply) {
    Client::Response response = client.Send(
        "POST", path,
        headers + "X-Amz-Target: DynamoDB_20120810." + std::string(operation) + "\r\n", body);
    reply = std::move(response.body);
    return response.status == 200;
  };
  formats::DumpResult result;
  port::WithStackRoom([&] { result = formats::Dump(call, request.folder); });
  // The dump's outcome stands even if the server has gone since.
  if (fork)
    formats::CauseOfFailure(
        [&] { client.Send("DELETE", "/_dynaloop/databases/" + *fork, "", ""); });
  if (result.error) throw std::runtime_error(emulator::Printable(*result.error));
  return {result.tables, result.items, fork.has_value()};
}

}  // namespace dynaloop::embed
