#include "emulator/engine/logged_request.h"

#include "emulator/core/utf8.h"
#include "emulator/operations/catalog.h"
#include "storage/text.h"

namespace dynaloop::emulator {
namespace {

constexpr size_t kLoggedMessageBytes = 1024;
constexpr size_t kLoggedNameBytes = 255;

// Most of these texts are empty, or the same as the last time round.
void AssignStart(std::string& target, std::string_view text, size_t limit) {
  if (target != text) target = text.substr(0, limit);
}

}  // namespace

LoggedRequest LoggedRequest::Whole(std::string_view name, const Call& call,
                                   const Outcome& outcome) {
  LoggedRequest request;
  request.Assign(name, call, outcome, call.body.size());
  return request;
}

void LoggedRequest::Assign(std::string_view name, const Call& call, const Outcome& outcome,
                           size_t max_body_bytes) {
  evidence = outcome.evidence;
  fault = outcome.fault;
  read_units = outcome.meter.read_units();
  write_units = outcome.meter.write_units();

  AssignStart(operation, name, kLoggedNameBytes);
  if (evidence.notable) AssignStart(region, call.region, kLoggedNameBytes);
  AssignStart(role, call.role, kLoggedNameBytes);
  if (denial != outcome.denial) denial = outcome.denial;
  if (outcome.status.ok()) {
    error.clear();
    message.clear();
  } else {
    AssignStart(error, outcome.status.error().type, kLoggedNameBytes);
    AssignStart(message, outcome.status.error().message, kLoggedMessageBytes);
  }
  // Last, so that memory cannot run out between keeping a long body and the log's counting it.
  body_bytes = call.body.size();
  body = call.body.substr(0, max_body_bytes);
}

std::vector<std::string> LoggedRequest::Tables(const Codec& codec) const {
  std::vector<std::string> tables = tables_of_long_body;
  if (const Operation* known = FindOperation(operation); known != nullptr && tables.empty()) {
    known->with_plan(*known, [&](Plan& plan) {
      if (codec.Read(body, *known->input, plan.input()).ok()) tables = plan.Tables();
    });
  }
  for (std::string& table : tables) table = Printable(table);
  return tables;
}

std::string LoggedRequest::Summary(const std::vector<std::string>& tables) const {
  std::string line = operation;
  if (!tables.empty()) line += " " + Join(tables, ", ");
  if (!role.empty()) line += " as " + role;
  if (!error.empty()) line += Cat(" -> ", error, ": ", message);
  return Printable(line);
}

}  // namespace dynaloop::emulator
