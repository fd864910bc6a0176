#include "formats/load.h"

#include <absl/container/btree_set.h>

#include <algorithm>
#include <exception>
#include <filesystem>
#include <tuple>
#include <utility>

#include "formats/catalog.h"
#include "formats/declarations.h"
#include "formats/dynamodb_local.h"
#include "formats/export_choice.h"
#include "formats/export_folder.h"
#include "formats/file_error.h"
#include "formats/findings.h"
#include "formats/foreign_file.h"
#include "formats/input_paths.h"
#include "formats/items/declared_seeds.h"
#include "formats/items/item_writer.h"
#include "formats/items/seed_file.h"
#include "formats/table_json.h"
#include "formats/templates/cloud_assembly.h"
#include "formats/templates/serverless.h"
#include "formats/templates/stack.h"
#include "formats/terraform/inputs.h"
#include "formats/terraform/neighbours.h"
#include "formats/text/document.h"
#include "formats/text/file_start.h"
#include "formats/text/json_reader.h"
#include "formats/workbench.h"
#include "port/path.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

namespace fs = std::filesystem;

using DefinitionReader = void (*)(const Node&, Findings&);

// Null for a file of items. `start` may be just the first part of the file.
DefinitionReader ReaderOfDefinitions(const Node& start) {
  if (IsServerlessService(start)) return ReadServerlessService;
  if (IsTemplate(start)) return ReadTemplate;
  if (IsWorkbenchModel(start)) return ReadWorkbenchModel;
  if (IsTableDefinition(start)) return ReadTableDefinitions;
  return nullptr;
}

void RefuseAsItems(const Input& input, Findings& findings) {
  SkipOrRefuse(input, Cat("it defines tables, and so is no file of items for ", input.table),
               findings);
}

void ReadTextFile(const Input& input, Findings& findings) {
  const FileStart start(input.path, findings.tree);
  const DefinitionReader read = ReaderOfDefinitions(start.value());
  if (start.value().Element(0)["ParameterKey"].IsPresent()) {
    SkipOrRefuse(input, "pass a template's parameters with --parameter NAME=VALUE", findings);
  } else if (read == nullptr && input.table.empty() && terraform::IsPlanOrState(start.value())) {
    terraform::ReadPlanOrState(input, findings);
  } else if (read == nullptr) {
    ReadSeedFile(input, start, findings);
  } else if (!input.table.empty()) {
    RefuseAsItems(input, findings);
  } else {
    read(start.is_json() ? ReadDocument(input.path, findings.tree) : start.value(), findings);
    if (findings.tables.empty() && input.WasNamed()) {
      findings.warnings.push_back(Cat(input.path.string(), ": it defines no DynamoDB table"));
    }
  }
}

void ReadInput(const Input& input, Findings& findings) {
  const std::string extension = ContentExtension(input.path);
  if (!input.table.empty() && (input.kind == Input::Kind::kCloudAssembly ||
                               (input.kind == Input::Kind::kFile && IsSqliteFile(input.path)))) {
    RefuseAsItems(input, findings);
  } else if (input.kind == Input::Kind::kCloudAssembly) {
    ReadCloudAssembly(input.path, findings);
  } else if (input.kind == Input::Kind::kExport) {
    ReadExportFolder(input, findings);
  } else if (IsDynamoDbLocalFile(input.path)) {
    ReadDynamoDbLocalFile(input.path, findings);
  } else if (extension == ".db" || IsSqliteFile(input.path)) {
    SkipOrRefuse(input, "it is not a data file of dynamodb-local", findings);
  } else if (const std::string_view advice = AdviceOnForeignFile(input.path); !advice.empty()) {
    SkipOrRefuse(input, advice, findings);
  } else if (IsCsvFile(input.path)) {
    ReadCsvSeedFile(input, findings);
  } else {
    ReadTextFile(input, findings);
  }
}

// Reads every input and pools what it holds. A file that turns out to be part of another, such as a
// nested stack, counts only as that part, so errors wait until the parts are known.
void ReadInputs(const std::vector<Input>& inputs, Findings& all) {
  std::vector<Findings> findings;
  std::vector<std::optional<std::string>> errors(inputs.size());
  absl::btree_set<port::Path> parts;
  for (size_t i = 0; i < inputs.size(); ++i) {
    findings.push_back({all.tree, all.parameters});
    try {
      if (!terraform::IsSource(inputs[i])) ReadInput(inputs[i], findings[i]);
      ReadDeclaredSeeds(inputs[i], inputs, findings[i]);
    } catch (const FileError& error) {
      errors[i] = error.what();
    }
    // Files that include each other must not hide each other's errors.
    if (parts.contains(fs::canonical(inputs[i].path))) continue;
    for (const port::Path& part : findings[i].parts) {
      if (!fs::equivalent(part, inputs[i].path)) parts.insert(fs::canonical(part));
    }
  }
  terraform::ReadSources(inputs, findings, all);
  terraform::SettleNeighbours(inputs, all, findings, errors, parts);
  // A file may fail only because the one that includes it did, so the first error is not enough.
  constexpr size_t kMaxCauses = 5;
  std::vector<std::string> causes;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].table.empty() && parts.contains(fs::canonical(inputs[i].path))) continue;
    if (errors[i] && causes.size() < kMaxCauses && std::ranges::count(causes, *errors[i]) == 0) {
      causes.push_back(*errors[i]);
    }
    const Findings& found = findings[i];
    all.tables.insert(all.tables.end(), found.tables.begin(), found.tables.end());
    all.functions.insert(all.functions.end(), found.functions.begin(), found.functions.end());
    all.roles.insert(all.roles.end(), found.roles.begin(), found.roles.end());
    all.stacks.insert(all.stacks.end(), found.stacks.begin(), found.stacks.end());
    all.items.insert(all.items.end(), found.items.begin(), found.items.end());
    all.warnings.insert(all.warnings.end(), found.warnings.begin(), found.warnings.end());
  }
  if (!causes.empty()) throw FileError(Join(causes, ". Also "));
}

void LoadOrThrow(const LoadOptions& options, const Caller& call) {
  Tree tree;
  Parameters parameters(options.parameters, options.variables ? &*options.variables : nullptr);
  Findings all{tree, parameters};
  std::vector<Input> inputs = FindInputs(options.paths);
  ChooseExports(inputs, all);
  ReadInputs(inputs, all);
  if (!options.tables.empty())
    ReadTableDefinitions(ParseJson(options.tables, {"the option tables", 1}, tree), all);
  // Docker makes an empty folder for a mistyped mount. No error: an empty database dumps as one.
  for (const std::string& path : options.paths) {
    if (FindInputs({path}).empty()) all.warnings.push_back(Cat(path, ": it holds no file to load"));
  }

  // Tables that were given names get them first.
  const auto rank = [](const TableDefinition& table) {
    return std::tuple(table.is_optional, table.only_if_undefined, !table.qualified_name.empty());
  };
  std::stable_sort(all.tables.begin(), all.tables.end(),
                   [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
  Catalog catalog;
  std::vector<std::string> names;
  names.reserve(all.tables.size());
  for (const TableDefinition& table : all.tables) names.push_back(catalog.Add(table, all));
  emulator::Stack stack = Declarations(all, names);
  if (options.stack != nullptr) *options.stack = std::move(stack);
  for (const auto& [name, value] : options.parameters) {
    if (!parameters.WasUsed(name)) all.warnings.push_back(Cat("no file uses the parameter ", name));
  }

  std::stable_sort(all.items.begin(), all.items.end(),
                   [](const ItemSource& a, const ItemSource& b) {
                     return std::tie(b.yields, a.order) < std::tie(a.yields, b.order);
                   });
  uint64_t bytes_total = 0;
  for (const ItemSource& source : all.items) bytes_total += source.bytes;
  ItemWriter writer(catalog, options, call, bytes_total);
  for (const std::string& warning : all.warnings) writer.Warn(warning);

  catalog.CreateTables(call, tree, [&](std::string_view line) { writer.Warn(line); });
  for (const ItemSource& source : all.items) {
    source.write(writer);
    writer.FinishSource(source.bytes);
  }
  writer.Finish();
}

}  // namespace

std::optional<std::string> Load(const LoadOptions& options, const Caller& call) {
  return CauseOfFailure([&] { LoadOrThrow(options, call); });
}

}  // namespace dynaloop::formats
