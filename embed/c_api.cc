#include <algorithm>
#include <climits>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "dynaloop/c.h"
#include "embed/runtime.h"
#include "emulator/engine.h"
#include "protocol/http/responder.h"
#include "protocol/service.h"
#include "storage/text.h"

// NOLINTBEGIN(readability-identifier-naming): the C header names these.
struct dynaloop_emulator : dynaloop::embed::Runtime {
  using Runtime::Runtime;
};

struct dynaloop_database {
  std::shared_ptr<dynaloop::emulator::Database> database;
  std::weak_ptr<dynaloop::emulator::Engine> engine;  // Closing the emulator frees its data folder.
};
// NOLINTEND(readability-identifier-naming)

namespace dynaloop::embed {
namespace {

// The caller sees the base, which points into the rest.
struct OwnedReply : dynaloop_reply {
  protocol::Reply contents;
};

// Runs `fill` on a new reply. No exception may cross into C.
template <class Fill>
dynaloop_reply* MakeReply(const Fill& fill) noexcept {
  try {
    auto reply = std::make_unique<OwnedReply>();
    protocol::Reply& contents = reply->contents;
    try {
      fill(contents);
    } catch (const std::runtime_error& error) {
      protocol::Refuse(400, emulator::kValidation, error.what(), contents);
    }
    if (contents.drop_connection) contents = {.status = 0, .delay = contents.delay};
    reply->status = contents.status;
    reply->body = contents.body.c_str();
    reply->size = contents.body.size();
    reply->crc32 = contents.crc32;
    reply->request_id = contents.request_id.data();
    reply->delay_ms = static_cast<unsigned>(std::min<int64_t>(contents.delay.count(), UINT_MAX));
    return reply.release();
  } catch (...) {
    return nullptr;
  }
}

std::string_view TextOrEmpty(const char* text) { return text == nullptr ? "" : text; }

template <class Pointee>
Pointee& Required(Pointee* pointer, std::string_view name) {
  if (pointer == nullptr) throw std::runtime_error(Cat("the argument `", name, "` is NULL"));
  return *pointer;
}

RuntimeOptions ReadOptions(std::span<const dynaloop_option> settings) {
  RuntimeOptions options;
  for (const dynaloop_option& setting : settings) {
    const std::string_view name = TextOrEmpty(setting.name);
    const std::string_view value = TextOrEmpty(setting.value);
    if (name == "load") {
      options.load.emplace_back(value);
    } else if (name == "parameter") {
      options.parameters.emplace_back(value);
    } else if (name == "data-dir") {
      options.data_dir = value;
    } else if (name == "s3-dir") {
      options.s3_dir = value;
    } else if (name == "faults") {
      options.faults_file = value;
    } else {
      throw std::runtime_error(
          Cat("there is no option \"", name,
              "\"; the options are load, parameter, data-dir, s3-dir and faults"));
    }
  }
  return options;
}

// Fills in the body, or refuses it as the HTTP server would.
bool TakeBody(const char* body, size_t size, protocol::Request& request, protocol::Reply& reply) {
  if (size > protocol::kMaxBodyBytes) {
    protocol::http::RefuseLargeBody(reply);
    return false;
  }
  request.body = size == 0 ? "" : std::string_view(&Required(body, "body"), size);
  return true;
}

}  // namespace
}  // namespace dynaloop::embed

using dynaloop::embed::MakeReply;
using dynaloop::embed::Required;
using dynaloop::embed::TakeBody;
using dynaloop::embed::TextOrEmpty;
using dynaloop::protocol::Reply;
using dynaloop::protocol::Request;

dynaloop_reply* dynaloop_open(const dynaloop_option* options, size_t count,
                              dynaloop_emulator** emulator) {
  if (emulator != nullptr) *emulator = nullptr;
  return MakeReply([&](Reply&) {
    dynaloop_emulator*& handle = Required(emulator, "emulator");
    if (count > 0) Required(options, "options");
    handle = new dynaloop_emulator(dynaloop::embed::ReadOptions({options, count}));
  });
}

void dynaloop_close(dynaloop_emulator* emulator) { delete emulator; }

dynaloop_reply* dynaloop_listen(dynaloop_emulator* emulator) {
  return MakeReply(
      [&](Reply& reply) { reply.body = Required(emulator, "emulator").Listen({}).url; });
}

dynaloop_reply* dynaloop_request(dynaloop_emulator* emulator, const char* method, const char* path,
                                 const char* target, const char* region, const char* body,
                                 size_t size) {
  return MakeReply([&](Reply& reply) {
    Request request{.method = TextOrEmpty(method),
                    .path = TextOrEmpty(path),
                    .target = TextOrEmpty(target),
                    .region = TextOrEmpty(region)};
    if (!TakeBody(body, size, request, reply)) return;
    dynaloop::protocol::Handle(*Required(emulator, "emulator").engine(), request, reply);
  });
}

dynaloop_reply* dynaloop_database_open(dynaloop_emulator* emulator, const char* from,
                                       dynaloop_database** database) {
  if (database != nullptr) *database = nullptr;
  return MakeReply([&](Reply& reply) {
    dynaloop_database*& handle = Required(database, "database");
    const auto& engine = Required(emulator, "emulator").engine();
    auto fork = engine->Fork(
        std::nullopt, from == nullptr ? std::nullopt : std::optional<std::string_view>(from));
    if (!fork.ok()) {
      const dynaloop::emulator::Error& error = fork.status().error();
      const int status = error.type == dynaloop::emulator::kResourceNotFound ? 404 : 400;
      return dynaloop::protocol::Refuse(status, error.type, error.message, reply);
    }
    reply.body = (*fork)->name();
    handle = new dynaloop_database{std::move(*fork), engine};
  });
}

void dynaloop_database_close(dynaloop_database* database) {
  const std::unique_ptr<dynaloop_database> handle(database);
  const auto engine = handle ? handle->engine.lock() : nullptr;
  if (!engine) return;
  // The name may have been deleted through a control route, and given to another database since.
  try {
    auto listed = engine->Find(handle->database->name());
    if (listed.ok() && *listed == handle->database) std::ignore = engine->Drop((*listed)->name());
  } catch (const std::exception&) {
    return;  // Only the error for a name that is gone takes memory.
  }
}

dynaloop_reply* dynaloop_database_call(dynaloop_database* database, const char* target,
                                       const char* region, const char* body, size_t size) {
  return MakeReply([&](Reply& reply) {
    Request request{.target = TextOrEmpty(target), .region = TextOrEmpty(region)};
    if (!TakeBody(body, size, request, reply)) return;
    dynaloop::protocol::Call(*Required(database, "database").database, request, reply);
  });
}

void dynaloop_reply_free(dynaloop_reply* reply) {
  delete static_cast<dynaloop::embed::OwnedReply*>(reply);
}
