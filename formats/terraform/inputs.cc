#include "formats/terraform/inputs.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <string>
#include <system_error>
#include <utility>

#include "formats/folder.h"
#include "formats/terraform/context.h"
#include "formats/terraform/lambda.h"
#include "formats/terraform/module.h"
#include "formats/terraform/state.h"
#include "formats/terraform/tables.h"
#include "formats/text/document.h"
#include "formats/text/spelling.h"
#include "storage/text.h"

namespace dynaloop::formats::terraform {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kAdviceOnPlan =
    ". Where the source cannot be read, load what `terraform show -json` prints for a plan or a "
    "state";

struct RootFolder {
  port::Path path;
  std::string canonical;
  bool was_named = false;
  bool is_optional = false;
};

std::string CanonicalText(const port::Path& path) {
  std::error_code ignored;
  return port::Path(fs::canonical(path, ignored)).generic_string();
}

// The folder's name, after as many of the names above it as make it differ from those `taken`.
std::string UniqueQualifierOf(const RootFolder& root, std::set<std::string>& taken) {
  std::string qualifier;
  size_t slash = root.canonical.size();
  do {
    slash = root.canonical.rfind('/', slash - 1);
    qualifier = QualifierOf(std::string_view(root.canonical).substr(slash + 1));
  } while (!taken.insert(qualifier).second && slash != 0 && slash != std::string::npos);
  return qualifier;
}

// In Terraform's order.
std::vector<port::Path> AutomaticVariableFiles(const port::Path& folder) {
  std::vector<port::Path> files;
  const std::vector<std::string> names = Folder(folder.string()).List();
  for (const bool is_first : {true, false}) {
    for (const std::string& name : names) {
      if (is_first ? name == "terraform.tfvars" || name == "terraform.tfvars.json"
                   : name.ends_with(".auto.tfvars") || name.ends_with(".auto.tfvars.json")) {
        files.push_back((folder / name).lexically_normal());
      }
    }
  }
  return files;
}

// No table depends on a function, so nothing that is wrong with one stops the load.
void ReadFunctionsOrWarn(Module* root, Resources resources, const Origin& origin,
                         Context& context) {
  context.RenewSteps();
  try {
    if (root != nullptr) root->Collect(IsPartOfFunction, resources);
    GiveLogicalIds(resources);
    DeclareFunctionsAndRoles(resources, origin.qualifier, context);
  } catch (const FileError& error) {
    context.findings.warnings.push_back(Cat(error.what(), "; functions and roles are skipped"));
  }
}

void ReadConfiguration(const port::Path& folder, const std::vector<port::Path>& variable_files,
                       const Origin& origin, Findings& findings) {
  Context context(findings, folder);
  Configuration configuration{context};
  for (const auto& files : {AutomaticVariableFiles(folder), variable_files}) {
    for (const port::Path& file : files) {
      configuration.variable_files.push_back(ReadVariablesFile(file, context));
    }
  }
  const port::Path manifest = folder / ".terraform" / "modules" / "modules.json";
  if (std::error_code ignored; fs::is_regular_file(manifest, ignored)) {
    configuration.installed = ReadDocument(manifest, findings.tree)["Modules"];
  }
  Module root(configuration);
  Resources resources;
  root.Collect(IsPartOfTable, resources);
  GiveLogicalIds(resources);
  DeclareTables(resources, origin, context);
  ReadFunctionsOrWarn(&root, {}, origin, context);
}

// Whether or not the calls are made, the folders that they name are no configurations of their own.
std::set<std::string> CalledFolders(const std::vector<RootFolder>& roots, Parameters& parameters) {
  std::set<std::string> called;
  for (const RootFolder& root : roots) {
    Tree tree;
    Findings scratch{tree, parameters};
    Context context(scratch, root.path);
    // A fault is reported when the folder is read.
    (void)CauseOfFailure([&] {
      for (const auto& [address, block] : ReadModuleFiles(root.path, context).blocks) {
        const Expression* source = block.type == "module" ? block.Find("source") : nullptr;
        if (source == nullptr || !source->text.starts_with('.')) continue;
        const std::string folder = CanonicalText(root.path / source->text);
        if (folder != root.canonical) called.insert(folder);
      }
    });
  }
  return called;
}

// A named folder must fit only where the load would be of no use without it. So what was loaded for
// the sake of other files in it still starts.
bool IsOptional(const Input& folder, const std::vector<Input>& inputs,
                const std::vector<Findings>& others) {
  if (!folder.WasNamed()) return true;
  bool has_tables = false;
  bool folder_has_more = false;
  for (size_t i = 0; i < inputs.size(); ++i) {
    has_tables = has_tables || !others[i].tables.empty();
    folder_has_more = folder_has_more || (inputs[i].root == folder.root &&
                                          !(others[i].tables.empty() && others[i].items.empty()));
  }
  return has_tables && folder_has_more;
}

std::vector<RootFolder> RootFolders(const std::vector<Input>& inputs,
                                    const std::vector<Findings>& others) {
  std::vector<RootFolder> roots;
  for (const Input& input : inputs) {
    const bool is_folder = input.kind == Input::Kind::kTerraform;
    if (!IsSource(input) || (!is_folder && IsVariablesFile(input.path.string()))) continue;
    const port::Path path = is_folder                      ? input.path
                            : input.path.has_parent_path() ? input.path.parent_path()
                                                           : ".";
    RootFolder root{path, CanonicalText(path), input.WasNamed(),
                    is_folder && IsOptional(input, inputs, others)};
    const auto same = std::ranges::find(roots, root.canonical, &RootFolder::canonical);
    const port::Path below = input.path.lexically_relative(input.root);
    if (same == roots.end()) {
      // By convention these are for others to call.
      if (std::find(below.begin(), below.end(), "modules") == below.end()) roots.push_back(root);
    } else if (!root.is_optional) {
      *same = std::move(root);
    }
  }
  return roots;
}

}  // namespace

bool IsSource(const Input& input) {
  if (input.kind != Input::Kind::kFile) return input.kind == Input::Kind::kTerraform;
  const std::string name = input.path.filename().string();
  return input.table.empty() && input.WasNamed() &&
         (IsConfigurationFile(name) || IsVariablesFile(name));
}

void ReadSources(const std::vector<Input>& inputs, const std::vector<Findings>& others,
                 Findings& findings) {
  const std::vector<RootFolder> roots = RootFolders(inputs, others);
  std::vector<port::Path> variable_files;
  for (const Input& input : inputs) {
    if (!IsSource(input) || input.kind != Input::Kind::kFile) continue;
    if (IsVariablesFile(input.path.string())) variable_files.push_back(input.path);
  }
  if (roots.empty() && !variable_files.empty()) {
    throw FileError(Cat(variable_files[0].string(), ": load the folder of its .tf files too"));
  }
  const auto module = std::ranges::find(inputs, Input::Kind::kTerraform, &Input::kind);
  if (roots.empty() && module != inputs.end()) {
    findings.warnings.push_back(
        Cat(module->path.string(),
            ": skipped: it is a module that no configuration calls; name it to load it"));
  }
  const std::set<std::string> called =
      roots.size() > 1 ? CalledFolders(roots, findings.parameters) : std::set<std::string>();
  std::set<std::string> qualifiers;
  std::vector<std::string> with_tables;
  for (const RootFolder& root : roots) {
    const auto holds_it = [&](const std::string& above) {
      return root.canonical.starts_with(above + "/");
    };
    if (!root.was_named && called.contains(root.canonical)) continue;
    if (!root.was_named && std::ranges::any_of(with_tables, holds_it)) {
      findings.warnings.push_back(Cat(
          root.path.string(), ": skipped: it is within another configuration; name it to load it"));
      continue;
    }
    const size_t tables_before = findings.tables.size();
    try {
      ReadConfiguration(root.path, variable_files,
                        {UniqueQualifierOf(root, qualifiers), root.is_optional, Cat(kAdviceOnPlan)},
                        findings);
    } catch (const FileError& error) {
      if (!root.is_optional) throw FileError(Cat(error.what(), kAdviceOnPlan));
      findings.warnings.push_back(
          Cat(error.what(), "; the configuration is skipped", kAdviceOnPlan));
    }
    if (findings.tables.size() > tables_before) {
      with_tables.push_back(root.canonical);
    } else if (!root.is_optional) {
      findings.warnings.push_back(
          Cat(root.path.string(), ": its .tf files define no DynamoDB table"));
    }
  }
}

bool IsPlanOrState(const Node& start) {
  const bool is_shown = start["format_version"].IsString() &&
                        (start["terraform_version"].IsString() || start.children.size() == 1);
  return is_shown || (start["lineage"].IsString() && (start["terraform_version"].IsString() ||
                                                      start["encrypted_data"].IsString()));
}

void ReadPlanOrState(const Input& input, Findings& findings) {
  const Origin origin{QualifierOf(input.path.stem().string()), input.WasOnlyFound()};
  Context context(findings, input.path.parent_path());
  try {
    Resources resources = ResourcesOfPlanOrState(ReadDocument(input.path, findings.tree), context);
    GiveLogicalIds(resources);
    DeclareTables(resources, origin, context);
    ReadFunctionsOrWarn(nullptr, std::move(resources), origin, context);
  } catch (const FileError& error) {
    if (!origin.is_optional) throw;
    findings.warnings.push_back(Cat(error.what(), "; the file is skipped"));
  }
  if (findings.tables.empty() && input.WasNamed()) {
    findings.warnings.push_back(Cat(input.path.string(), ": it defines no DynamoDB table"));
  }
}

}  // namespace dynaloop::formats::terraform
