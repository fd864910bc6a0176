#include "formats/trigger_definition.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>

#include <cstdint>
#include <string>
#include <vector>

#include "formats/arn.h"
#include "formats/text/json_writer.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

constexpr std::string_view kWholeMappingMembers[] = {"BatchSize",
                                                     "MaximumBatchingWindowInSeconds",
                                                     "MaximumRecordAgeInSeconds",
                                                     "MaximumRetryAttempts",
                                                     "ParallelizationFactor",
                                                     "TumblingWindowInSeconds"};

// Gives each member the type that Lambda's API wants, and remembers the first that has no value.
class MappingSettings {
 public:
  MappingSettings(const Node& mapping, Tree& tree) : mapping_(mapping), tree_(tree) {}

  Node Conform() {
    std::vector<Node> members = {Known("StartingPosition"),
                                 Known("FilterCriteria"),
                                 Known("FunctionResponseTypes"),
                                 Switch("Enabled"),
                                 Switch("BisectBatchOnFunctionError"),
                                 Destination()};
    for (const std::string_view name : kWholeMappingMembers) members.push_back(Whole(name));
    return tree_.Map(std::move(members), mapping_.at);
  }

  const std::string& fault() const { return fault_; }

 private:
  Node Fault(const Node& member, std::string_view cause) {
    if (fault_.empty()) fault_ = member.at.Describe(member.key, cause);
    return {};
  }

  Node Known(std::string_view name) {
    const Node& member = mapping_[name];
    if (const Node* unknown = member.FindUnknown()) return Fault(member, unknown->text);
    return member.IsPresent() ? member : Node{};
  }

  Node Whole(std::string_view name) {
    const Node member = Known(name);
    if (!member.IsPresent()) return {};
    int64_t value = 0;
    if (!absl::SimpleAtoi(std::string(member.text), &value)) {
      return Fault(member, "it must be a whole number");
    }
    return tree_.Leaf(Node::Kind::kNumber, Cat(value), member.at).Named(name);
  }

  Node Switch(std::string_view name) {
    const Node member = Known(name);
    if (!member.IsPresent()) return {};
    const std::string word = absl::AsciiStrToLower(std::string(member.text));
    if (word != "true" && word != "false") return Fault(member, "it must be true or false");
    return tree_.Bool(word == "true", member.at).Named(name);
  }

  // Nothing is sent there, so an ARN that only a deployment has does no harm.
  Node Destination() {
    const Node& arn = mapping_["DestinationConfig"]["OnFailure"]["Destination"];
    const std::string_view text = arn.IsUnknown() ? arn.Like() : arn.text;
    if (!text.starts_with("arn:")) return {};
    const Node on_failure = tree_.Map({tree_.String(text, arn.at).Named("Destination")}, arn.at);
    return tree_.Map({on_failure.Named("OnFailure")}, arn.at).Named("DestinationConfig");
  }

  const Node& mapping_;
  Tree& tree_;
  std::string fault_;
};

}  // namespace

std::optional<emulator::Stack::Trigger> TriggerOf(std::string_view id, const Node& mapping,
                                                  Tree& tree) {
  const Node& source = mapping.IsUnknown() ? mapping : mapping["EventSourceArn"];
  const std::string_view arn = source.IsUnknown() ? source.Like() : source.text;
  const std::string_view service = ArnService(arn);
  if (!source.IsPresent() || (!service.empty() && service != "dynamodb")) return std::nullopt;

  MappingSettings settings(mapping, tree);
  emulator::Stack::Trigger trigger{std::string(id), std::string(TableOfStream(arn)),
                                   ToJson(settings.Conform()), settings.fault()};
  if (trigger.table.empty()) {
    trigger.unresolved = source.at.Describe(
        id, source.IsUnknown() ? source.text : Cat(arn, " is not the ARN of a table's stream"));
  }
  return trigger;
}

std::optional<std::string> ReadLambdaNumber(const Node& value, std::string_view function,
                                            std::string_view name, int64_t& setting) {
  // No setting of Lambda's comes near 32 bits, and what fits them can be multiplied safely.
  if (int32_t number = 0;
      value.IsScalar() && absl::SimpleAtoi(ToAbsl(value.text), &number) && number > 0) {
    setting = number;
    return std::nullopt;
  }
  return value.at.Describe(
      function, Cat(name, " is taken to be ", setting, ": ",
                    value.IsUnknown() ? value.text : "it must be a whole number above 0"));
}

}  // namespace dynaloop::formats
