// Terraform's functions on lists, sets and maps.

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "formats/terraform/evaluator.h"
#include "formats/terraform/functions.h"
#include "formats/terraform/value.h"
#include "formats/text/json_writer.h"
#include "storage/text.h"

namespace dynaloop::formats::terraform {
namespace {

std::vector<Node> Copied(std::span<const Node> nodes) { return {nodes.begin(), nodes.end()}; }

Node LengthOf(const Call& call) {
  const Node& value = call.arguments[0];
  if (!value.IsPresent()) call.Fail("the value is null");
  call.context.SpendOnText(value.text.size(), call.at);
  return call.OfNumber(
      static_cast<double>(value.IsScalar() ? CountCharacters(value.text) : value.children.size()));
}

Node AllOrAnyTrue(const Call& call) {
  const bool decisive = call.name == "anytrue";
  for (const Node& element : call.List(0)) {
    if ((element.IsPresent() && AsBool(element, call.at)) == decisive) return call.OfBool(decisive);
  }
  return call.OfBool(!decisive);
}

Node Chunks(const Call& call) {
  std::span<const Node> rest = call.List(0);
  const int64_t size = call.Integer(1);
  if (size < 0) call.Fail("the size is negative");
  std::vector<Node> chunks;
  while (!rest.empty()) {
    const size_t taken =
        size == 0 || std::cmp_greater(size, rest.size()) ? rest.size() : static_cast<size_t>(size);
    chunks.push_back(call.OfList(Copied(rest.first(taken))));
    rest = rest.subspan(taken);
  }
  return call.OfList(std::move(chunks));
}

bool IsNullOrEmpty(const Node& value) {
  return !value.IsPresent() || (value.IsString() && value.text.empty());
}

// Whether an unknown text might turn out to be empty.
bool MayBeEmpty(const Node& value) { return value.IsUnknown() && value.Like().empty(); }

Node FirstThatIsSet(const Call& call) {
  for (const Node& value : call.arguments) {
    const bool is_empty_list =
        call.name == "coalescelist" && value.IsList() && value.children.empty();
    if (!IsNullOrEmpty(value) && !is_empty_list) return value;
  }
  call.Fail("every argument is null or empty");
}

Node Compacted(const Call& call) {
  std::vector<Node> kept;
  for (const Node& element : call.List(0)) {
    if (MayBeEmpty(element)) return UnknownResult(element, call.context);
    if (!IsNullOrEmpty(element)) kept.push_back(element);
  }
  return call.OfList(std::move(kept));
}

Node Concatenated(const Call& call) {
  std::vector<Node> all;
  bool are_lists = true;
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    call.context.Spend(call.List(i).size(), call.at);
    are_lists = are_lists && call.arguments[i].text == kListType;
    for (const Node& element : call.List(i)) all.push_back(element);
  }
  return are_lists ? call.OfList(std::move(all)) : call.OfTuple(std::move(all));
}

Node PlaceOf(const Call& call) {
  const std::span<const Node> list = call.List(0);
  size_t place = 0;
  while (place < list.size() && !Equal(list[place], call.arguments[1])) ++place;
  if (call.name == "contains") return call.OfBool(place < list.size());
  if (place == list.size()) call.Fail("the list has no such element");
  return call.OfNumber(static_cast<double>(place));
}

Node DistinctElements(const Call& call) {
  std::set<std::string> seen;
  std::vector<Node> kept;
  for (const Node& element : call.List(0)) {
    if (seen.insert(ToJson(element)).second) kept.push_back(element);
  }
  return call.OfList(std::move(kept));
}

Node WrappedElement(const Call& call) {
  const auto size = static_cast<int64_t>(call.List(0).size());
  if (size == 0) call.Fail("the list is empty");
  return call.List(0)[static_cast<size_t>((call.Integer(1) % size + size) % size)];
}

// Returns an unknown element that might be a list, if there is one.
const Node* FlattenInto(std::span<const Node> elements, const Call& call, std::vector<Node>& flat) {
  call.context.Spend(elements.size(), call.at);
  for (const Node& element : elements) {
    if (MayBeEmpty(element) && call.context.CluesTo(element).instance == nullptr) return &element;
    if (!element.IsList()) {
      flat.push_back(element);
    } else if (const Node* unknown = FlattenInto(element.children, call, flat)) {
      return unknown;
    }
  }
  return nullptr;
}

Node Flattened(const Call& call) {
  std::vector<Node> flat;
  const Node* unknown = FlattenInto(call.List(0), call, flat);
  return unknown != nullptr ? UnknownResult(*unknown, call.context) : call.OfTuple(std::move(flat));
}

Node KeysOrValues(const Call& call) {
  std::vector<Node> results;
  for (const Node& member : call.Map(0)) {
    results.push_back(call.name == "keys" ? call.OfText(member.key) : member);
  }
  const bool is_map = call.arguments[0].text == kMapType;
  return is_map ? call.OfList(std::move(results)) : call.OfTuple(std::move(results));
}

Node LookedUp(const Call& call) {
  if (!call.arguments[0].IsUnknown()) call.Map(0);
  const Node found = FindElement(call.arguments[0], call.arguments[1], call.at, call.context);
  if (found.kind != Node::Kind::kMissing) return found;
  if (call.arguments.size() < 3) call.Fail(Cat("the map has no key \"", call.Text(1), "\""));
  return call.arguments[2];
}

Node Merged(const Call& call) {
  std::vector<Node> members;
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    if (!call.arguments[i].IsPresent()) continue;
    call.context.Spend(call.Map(i).size(), call.at);
    for (const Node& member : call.Map(i)) members.push_back(member);
  }
  return call.OfObject(std::move(members));
}

Node OnlyElement(const Call& call) {
  if (call.List(0).size() > 1) call.Fail("the list has several elements");
  return call.List(0).empty() ? Null(call.at) : call.List(0)[0];
}

Node SetOperation(const Call& call) {
  std::vector<Node> result = Copied(call.List(0));
  for (size_t i = 1; i < call.arguments.size(); ++i) {
    std::set<std::string> others;
    for (const Node& element : call.List(i)) {
      others.insert(ToJson(element));
      if (call.name == "setunion") result.push_back(element);
    }
    if (call.name == "setunion") continue;
    std::erase_if(result, [&](const Node& element) {
      call.context.SpendOnText(element.weight, call.at);
      return others.contains(ToJson(element)) == (call.name == "setsubtract");
    });
  }
  return Set(std::move(result), call.at, call.context);
}

Node Product(const Call& call) {
  std::vector<Node> rows = {call.OfTuple({})};
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    call.context.Spend(rows.size() * call.List(i).size(), call.at);
    std::vector<Node> longer;
    for (const Node& row : rows) {
      for (const Node& element : call.List(i)) {
        std::vector<Node> elements = Copied(row.children);
        elements.push_back(element);
        longer.push_back(call.OfTuple(std::move(elements)));
      }
    }
    rows = std::move(longer);
  }
  return std::ranges::any_of(call.arguments, IsSet) ? Set(std::move(rows), call.at, call.context)
                                                    : call.OfList(std::move(rows));
}

Node Sliced(const Call& call) {
  const int64_t start = call.Integer(1);
  const int64_t end = call.Integer(2);
  if (start < 0 || end < start || std::cmp_greater(end, call.List(0).size())) {
    call.Fail("the range is outside the list");
  }
  const auto part =
      call.List(0).subspan(static_cast<size_t>(start), static_cast<size_t>(end - start));
  return Typed(call.OfTuple(Copied(part)), call.arguments[0].text);
}

Node Sorted(const Call& call) {
  std::multiset<std::string_view> texts;
  for (const Node& element : call.List(0)) texts.insert(AsText(element, call.at));
  std::vector<Node> sorted;
  for (const std::string_view text : texts) sorted.push_back(call.OfText(text));
  return call.OfList(std::move(sorted));
}

Node Transposed(const Call& call) {
  std::map<std::string_view, std::vector<Node>> keys;
  for (const Node& member : call.Map(0)) {
    for (const Node& value : member.children) {
      keys[AsText(value, call.at)].push_back(call.OfText(member.key));
    }
  }
  std::vector<Node> members;
  for (auto& [value, list] : keys) members.push_back(call.OfList(std::move(list)).Named(value));
  return call.OfObject(std::move(members));
}

Node Zipped(const Call& call) {
  const std::span<const Node> keys = call.List(0);
  std::vector<Node> members = Copied(call.List(1));
  if (keys.size() != members.size()) call.Fail("the lists differ in length");
  for (size_t i = 0; i < keys.size(); ++i) {
    if (keys[i].IsUnknown()) return UnknownResult(keys[i], call.context);
    members[i].key = AsText(keys[i], call.at);
  }
  return call.OfObject(std::move(members));
}

constexpr Function kCollectionFunctions[] = {
    {"alltrue", 1, 1, AllOrAnyTrue},
    {"anytrue", 1, 1, AllOrAnyTrue},
    {"chunklist", 2, 2, Chunks, Function::kOutsides},
    {"coalesce", 1, Function::kMany, FirstThatIsSet, Function::kNothing},
    {"coalescelist", 1, Function::kMany, FirstThatIsSet, Function::kNothing},
    {"compact", 1, 1, Compacted, Function::kOutsides},
    {"concat", 1, Function::kMany, Concatenated, Function::kOutsides},
    {"contains", 2, 2, PlaceOf},
    {"distinct", 1, 1, DistinctElements},
    {"element", 2, 2, WrappedElement, Function::kOutsides},
    {"flatten", 1, 1, Flattened, Function::kOutsides},
    {"index", 2, 2, PlaceOf},
    {"keys", 1, 1, KeysOrValues, Function::kOutsides},
    {"length", 1, 1, LengthOf, Function::kOutsides},
    {"lookup", 2, 3, LookedUp, Function::kNothing},
    {"merge", 0, Function::kMany, Merged, Function::kOutsides},
    {"one", 1, 1, OnlyElement, Function::kOutsides},
    {"reverse", 1, 1,
     [](const Call& c) {
       return c.OfTuple({c.List(0).rbegin(), c.List(0).rend()});
     },
     Function::kOutsides},
    {"setintersection", 1, Function::kMany, SetOperation},
    {"setproduct", 2, Function::kMany, Product, Function::kOutsides},
    {"setsubtract", 2, 2, SetOperation},
    {"setunion", 1, Function::kMany, SetOperation},
    {"slice", 3, 3, Sliced, Function::kOutsides},
    {"sort", 1, 1, Sorted},
    {"transpose", 1, 1, Transposed},
    {"values", 1, 1, KeysOrValues, Function::kOutsides},
    {"zipmap", 2, 2, Zipped, Function::kOutsides},
};

}  // namespace

std::span<const Function> CollectionFunctions() { return kCollectionFunctions; }

}  // namespace dynaloop::formats::terraform
