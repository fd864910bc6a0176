#include "formats/items/mistyped_value.h"

#include <algorithm>
#include <cstddef>
#include <string>

#include "storage/text.h"

namespace dynaloop::formats {
namespace {

bool IsTextOrNumber(const Node& node) { return node.IsScalar() && node.kind != Node::Kind::kBool; }

// What must stand under the type, if something else does.
std::string_view ExpectedUnderType(const Node& content) {
  const std::string_view type = content.key;
  if (type == "M") return content.IsMap() ? "" : "a map";
  if (type == "L") return content.IsList() ? "" : "a list";
  if (type == "BOOL" || type == "NULL") return content.IsScalar() ? "" : "true or false";
  if (type.size() == 1) return IsTextOrNumber(content) ? "" : "text";
  return content.IsList() && std::ranges::all_of(content.children, IsTextOrNumber)
             ? ""
             : "a list of texts";
}

void CheckTypedValue(const Node& value, std::string& path, std::string_view table) {
  const auto is_type = [&](const Node& member) {
    return std::ranges::count(kTypeNames, member.key) > 0;
  };
  const auto types = value.IsMap() ? std::ranges::count_if(value.children, is_type) : 0;
  if (types != 1) {
    value.at.Fail(table, Cat("the item is in DynamoDB JSON, so \"", path, "\" needs ",
                             types == 0 ? "a" : "just one", R"( type, as in {"S": "text"})"));
  }
  const Node& content = *std::ranges::find_if(value.children, is_type);
  if (const std::string_view expected = ExpectedUnderType(content); !expected.empty()) {
    value.at.Fail(table, Cat("the ", content.key, " of \"", path, "\" must be ", expected));
  }
  if (content.key != "M" && content.key != "L") return;
  const size_t length = path.size();
  for (size_t i = 0; i < content.children.size(); ++i) {
    path += content.IsMap() ? Cat(".", content.children[i].key) : Cat("[", i, "]");
    CheckTypedValue(content.children[i], path, table);
    path.resize(length);
  }
}

}  // namespace

void RefuseMistypedValue(const Node& item, std::string_view table) {
  for (const Node& attribute : item.children) {
    std::string path(attribute.key);
    CheckTypedValue(attribute, path, table);
  }
}

}  // namespace dynaloop::formats
