#include "protocol/request_log.h"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "emulator/core/utf8.h"
#include "emulator/engine/explainer.h"
#include "protocol/json.h"
#include "protocol/json_codec.h"
#include "protocol/json_parser.h"
#include "protocol/trigger_routes.h"
#include "storage/printed.h"

namespace dynaloop::protocol {
namespace {

using emulator::LoggedRequest;
using emulator::Printable;

// Some clients' JSON readers recurse, so a deeper request is shown as text.
constexpr int kMaxLoggedDepth = 80;

std::string TextOfLogged(const LoggedRequest& request, const std::vector<std::string>& tables,
                         const std::string& explanation) {
  const std::string lines = explanation.empty() ? "" : "\n" + explanation;
  return request.Summary(tables) + absl::StrReplaceAll(lines, {{"\n", "\n    "}});
}

// How many requests after the id `after` came before the first of `requests`.
uint64_t CountEarlier(emulator::Database& database, uint64_t after,
                      std::span<const LoggedRequest> requests) {
  const uint64_t start = std::max(after, database.log().cleared());
  return requests.empty() || requests[0].id <= start ? 0 : requests[0].id - 1 - start;
}

void WriteLoggedText(std::string_view name, std::string_view text, std::string& out) {
  out += Cat(",\"", name, "\":");
  if (text.empty()) {
    out += "null";
  } else {
    WriteJsonString(text, out);
  }
}

// The request's JSON as it was sent or, failing that, its start as a string.
void WriteLoggedBody(const LoggedRequest& request, std::string& out) {
  const std::string_view start =
      std::string_view(request.body).substr(0, emulator::RequestLog::kBodyBytes);
  JsonParser parser;
  if (request.IsWhole() && parser.Parse(request.body).ok() && parser.depth() <= kMaxLoggedDepth) {
    out += request.body;
  } else {
    WriteJsonString(Printable(start), out);
  }
}

}  // namespace

void WriteRequestLog(emulator::Database& database, uint64_t after, std::string& out,
                     emulator::RequestLog::Reach reach) {
  const std::vector<LoggedRequest> requests = database.log().Read(after, reach);
  const std::vector<std::string> explanations = emulator::Explain(database, requests, JsonCodec());
  out += R"({"requests":[)";
  for (size_t i = 0; i < requests.size(); ++i) {
    const LoggedRequest& request = requests[i];
    out += Printed(R"(%s{"id":%d,"time":%.3f,"operation":)", i == 0 ? "" : ",", request.id,
                   ToSeconds(request.evidence.time));
    WriteJsonString(Printable(request.operation), out);
    const std::vector<std::string> tables = request.Tables(JsonCodec());
    WriteLoggedText("table", tables.empty() ? "" : tables[0], out);
    out += R"(,"tables":)";
    WriteJson(api::kTypeOf<std::vector<std::string>>, &tables, out);
    if (!request.role.empty()) WriteLoggedText("role", Printable(request.role), out);
    WriteLoggedText("error", request.error, out);
    WriteLoggedText("message", Printable(request.message), out);
    WriteLoggedText("explanation", explanations[i], out);
    WriteLoggedText("text", TextOfLogged(request, tables, explanations[i]), out);
    if (request.evidence.paged && request.error.empty())
      out +=
          Cat(R"(,"read":)", request.evidence.read, R"(,"returned":)", request.evidence.returned);
    out += Printed(R"(,"readUnits":%.17g,"writeUnits":%.17g,"request":)", request.read_units,
                   request.write_units);
    WriteLoggedBody(request, out);
    out += '}';
  }
  out += ']';
  if (const uint64_t dropped = CountEarlier(database, after, requests); dropped > 0)
    out += Cat(R"(,"dropped":)", dropped);
  out += '}';
}

void WriteFailureReport(emulator::Database& database, std::string& out) {
  constexpr size_t kReportedRequests = 20;
  const std::vector<LoggedRequest> held = database.log().Read(0);
  const auto requests = std::span(held).last(std::min(held.size(), kReportedRequests));
  const std::vector<std::string> explanations = emulator::Explain(database, requests, JsonCodec());
  std::vector<std::string> lines;
  if (const uint64_t earlier = CountEarlier(database, 0, requests); earlier > 0)
    lines.push_back(Cat("(", earlier, " earlier not shown)"));
  for (size_t i = 0; i < requests.size(); ++i)
    lines.push_back(TextOfLogged(requests[i], requests[i].Tables(JsonCodec()), explanations[i]));
  if (std::string triggers = DescribeTriggers(database); !triggers.empty())
    lines.push_back(std::move(triggers));
  out += R"({"title":"dynaloop: last requests","text":)";
  WriteJsonString(Join(lines, "\n"), out);
  out += '}';
}

}  // namespace dynaloop::protocol
