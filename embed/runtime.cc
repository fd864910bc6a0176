#include "embed/runtime.h"

#include <absl/container/btree_map.h>

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "embed/trigger_forwarder.h"
#include "emulator/core/stack.h"
#include "emulator/core/utf8.h"
#include "emulator/engine/engine.h"
#include "emulator/features/tables/differences.h"
#include "formats/journal/data_folder.h"
#include "formats/load.h"
#include "formats/s3/bucket_folders.h"
#include "formats/text/byte_source.h"
#include "formats/text/json_reader.h"
#include "formats/text/node.h"
#include "port/path.h"
#include "protocol/faults.h"
#include "protocol/http/server.h"
#include "protocol/service.h"
#include "protocol/variables.h"
#include "storage/text.h"

namespace dynaloop::embed {
namespace {

using LineSink = std::function<void(std::string_view)>;

// A line may quote a file's name or text, which must not drive the terminal.
LineSink Printing(const LineSink& sink) {
  if (!sink) return nullptr;
  return [sink](std::string_view line) { sink(emulator::Printable(line)); };
}

absl::btree_map<std::string, std::string> ReadParameters(const std::vector<std::string>& settings) {
  absl::btree_map<std::string, std::string> parameters;
  for (const std::string& setting : settings) {
    const size_t equals = setting.find('=');
    if (equals == 0 || equals == std::string::npos) {
      throw std::runtime_error(Cat("the parameter \"", setting, "\" is not NAME=VALUE"));
    }
    parameters[setting.substr(0, equals)] = setting.substr(equals + 1);
  }
  return parameters;
}

void SetInitialFaults(const std::string& path, emulator::Engine& engine) {
  const auto text = formats::ByteSource(path).ReadAll(protocol::kMaxBodyBytes);
  if (!text) throw std::runtime_error(path + ": over 16 MB");
  auto document = protocol::ReadFaults(*text);
  if (document.status().Is(emulator::kSerialization)) {
    // The parser of files gives a mistake's line and cause; that of requests gives only its byte.
    formats::Tree tree;
    formats::ParseJson(*text, {path.c_str(), 1}, tree);
  }
  const emulator::Status status =
      document.ok() ? engine.SetInitialFaults(std::move(*document)) : std::move(document.status());
  if (!status.ok()) throw std::runtime_error(Cat(path, ": ", status.error().message));
}

// Returns a database that holds the files at `paths`, and tells the engine what they declare.
std::unique_ptr<emulator::Database> LoadFiles(std::vector<std::string> paths, std::string tables,
                                              const RuntimeOptions& options,
                                              emulator::Engine& engine) {
  const auto stack = std::make_shared<emulator::Stack>();
  formats::LoadOptions load{.paths = std::move(paths),
                            .parameters = ReadParameters(options.parameters),
                            .warn = Printing(options.on_warning),
                            .variables = options.variables,
                            .tables = std::move(tables),
                            .stack = stack.get()};

  if (options.on_progress) {
    load.progress = [&options](const formats::LoadProgress& progress) {
      options.on_progress(progress.items, progress.bytes_read, progress.bytes_total);
    };
  }

  std::unique_ptr<emulator::Database> seed = engine.NewSeedDatabase();
  protocol::Reply reply;
  const auto call = [&](std::string_view operation, std::string_view request, std::string& body) {
    protocol::Call(*seed, {.target = operation, .body = request}, reply);
    body.swap(reply.body);
    return reply.status == 200;
  };
  if (const auto error = formats::Load(load, call)) throw std::runtime_error(*error);
  engine.SetStack(stack);
  return seed;
}

std::shared_ptr<const formats::DataFolder> OpenDataFolder(const RuntimeOptions& options) {
  if (options.data_dir.empty()) return nullptr;
  return std::make_shared<const formats::DataFolder>(
      options.data_dir, [options](const port::Path& file) {
        emulator::Engine scratch;
        return LoadFiles({file.string()}, {}, options, scratch)->TakeSnapshot()->root.ForkFrozen();
      });
}

void WarnOfOtherTables(emulator::Database& stored, const storage::Root& loaded,
                       const LineSink& warn) {
  const auto differences = emulator::DifferencesOfTables(loaded, stored.TakeSnapshot()->root);
  if (differences.empty()) return;
  warn(Cat("the stored database ", stored.name(),
           " is used, and it differs from the loaded files: ", Join(differences, "; "),
           ". To take the files' tables and lose the stored data, POST ", "/_dynaloop/databases/",
           stored.name(),
           "/reset. To keep it, change the tables with CreateTable and UpdateTable."));
}

// Whatever is wrong with the stored data stops the start, and not some later request.
void OpenStoredDatabases(const formats::DataFolder& folder, const RuntimeOptions& options,
                         emulator::Engine& engine) {
  const bool split = engine.options().split_by_credentials;
  for (const auto& id : split ? folder.StoredCredentials() : std::vector<emulator::DatabaseId>(1)) {
    auto database = engine.OpenFor(id.access_key, id.region);
    if (!database.ok()) throw std::runtime_error(database.status().error().message);
    if (options.on_warning && !options.load.empty())
      WarnOfOtherTables(**database, engine.Baseline()->root, options.on_warning);
  }
}

emulator::EngineOptions MakeEngineOptions(
    const RuntimeOptions& options, const std::shared_ptr<const formats::DataFolder>& folder) {
  emulator::EngineOptions engine;
  engine.split_by_credentials = options.split_by_credentials;
  engine.lenient = options.lenient;
  engine.region = options.arn_region;
  if (!options.account.empty()) engine.account = options.account;
  engine.index_transition = options.index_transition;
  engine.log_request = options.on_request;
  engine.hint = Printing(options.on_hint);
  if (folder) {
    engine.open_journal =
        [folder](const emulator::DatabaseId& id,
                 const storage::Root& baseline) -> emulator::Result<emulator::Durable> {
      try {
        return folder->Open(id, baseline);
      } catch (const std::runtime_error& error) {
        return emulator::Status(emulator::kInternalServerError, error.what());
      }
    };
  }
  if (!options.s3_dir.empty()) engine.object_store = formats::OpenBucketFolders(options.s3_dir);
  return engine;
}

}  // namespace

port::VariableChanges SdkVariables(const std::string& url, const std::string& region,
                                   const std::string& no_proxy) {
  const protocol::Variables variables = protocol::VariablesFor(url, region, no_proxy);
  port::VariableChanges changes(variables.set.begin(), variables.set.end());
  for (const std::string& name : variables.unset) changes[name] = std::nullopt;
  return changes;
}

Runtime::Runtime(const RuntimeOptions& options) try {
  const auto folder = OpenDataFolder(options);
  engine_ = std::make_shared<emulator::Engine>(MakeEngineOptions(options, folder));
  if (!options.faults_file.empty()) SetInitialFaults(options.faults_file, *engine_);
  if (!options.load.empty() || !options.tables.empty() || !options.parameters.empty())
    engine_->SetBaseline(*LoadFiles(options.load, options.tables, options, *engine_));
  if (folder) OpenStoredDatabases(*folder, options, *engine_);
  for (const std::string& setting : options.triggers) {
    auto added =
        std::make_unique<TriggerForwarder>(*engine_, setting, Printing(options.on_warning));
    if (std::ranges::count(forwarders_, added->function(), &TriggerForwarder::function) > 0)
      throw std::runtime_error(Cat("--trigger is given twice for ", added->function()));
    forwarders_.push_back(std::move(added));
  }
} catch (const std::runtime_error& error) {
  throw std::runtime_error(emulator::Printable(error.what()));
}

Runtime::~Runtime() = default;

Endpoint Runtime::Listen(const ListenOptions& options) {
  const std::lock_guard lock(listen_mutex_);
  if (!server_) {
    server_ = std::make_unique<protocol::http::Server>(
        protocol::http::ServerOptions{options.host, options.port, options.cors},
        [&engine = *engine_](const protocol::Request& request, protocol::Reply& reply) {
          protocol::Handle(engine, request, reply);
        });
    for (const auto& forwarder : forwarders_) forwarder->Start();
  }
  return {server_->url(), server_->port()};
}

}  // namespace dynaloop::embed
