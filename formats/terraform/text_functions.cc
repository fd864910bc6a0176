// Terraform's functions on text.

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <charconv>
#include <string>
#include <utility>
#include <vector>

#include "formats/s3/md5.h"
#include "formats/terraform/characters.h"
#include "formats/terraform/functions.h"
#include "formats/terraform/pattern.h"
#include "formats/terraform/value.h"
#include "formats/text/json_writer.h"
#include "storage/text.h"

namespace dynaloop::formats::terraform {
namespace {

Node NotEvaluated(const Call& call, std::string_view what) {
  return call.context.Unknown(Cat(call.name, " is not evaluated for ", what), {}, {}, call.at);
}

Node WithOtherCase(const Call& call) {
  std::string text(call.Text(0));
  bool starts_word = true;
  for (char& c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x80) return NotEvaluated(call, "text that is not ASCII");
    if (call.name == "lower") c = absl::ascii_tolower(byte);
    if (call.name == "upper" || (call.name == "title" && starts_word))
      c = absl::ascii_toupper(byte);
    starts_word = !absl::ascii_isalnum(byte) && c != '_';
  }
  return call.OfText(text);
}

// `separator` may be empty, which splits between all characters.
std::vector<Node> SplitText(std::string_view text, std::string_view separator, const Call& call) {
  std::vector<Node> parts;
  if (separator.empty()) {
    for (const char32_t code : CodePoints(text)) parts.push_back(call.OfText(Utf8({&code, 1})));
    return parts;
  }
  for (size_t end = FindText(text, separator); end != text.npos; end = FindText(text, separator)) {
    parts.push_back(call.OfText(text.substr(0, end)));
    text.remove_prefix(end + separator.size());
  }
  parts.push_back(call.OfText(text));
  return parts;
}

Node JoinTexts(std::span<const Node> parts, std::string_view separator, const Call& call) {
  if (parts.size() == 1 && parts[0].IsUnknown()) return parts[0];
  TextBuilder text(call.context, call.at);
  for (const Node& part : parts) {
    if (&part != parts.data()) text.Add(separator);
    text.Add(part);
  }
  return text.Finish();
}

Node Joined(const Call& call) {
  std::vector<Node> parts;
  for (size_t i = 1; i < call.arguments.size(); ++i) {
    call.context.Spend(call.List(i).size(), call.at);
    for (const Node& part : call.List(i)) parts.push_back(part);
  }
  return JoinTexts(parts, call.Text(0), call);
}

std::string GroupText(std::u32string_view text, const Pattern::Match& match, size_t group) {
  if (group >= match.size() / 2 || match[2 * group] == text.npos) return "";
  return Utf8(text.substr(match[2 * group], match[2 * group + 1] - match[2 * group]));
}

// $1 and ${1} stand for a group. As in Go, "$1a" is the group named "1a", which is empty.
void AddReplacement(std::string_view rest, std::u32string_view text, const Pattern::Match& match,
                    TextBuilder& result) {
  for (size_t sign = rest.find('$'); sign != rest.npos; sign = rest.find('$')) {
    result.Add(rest.substr(0, sign));
    rest.remove_prefix(sign + 1);
    const size_t start = rest.starts_with('{') ? 1 : 0;
    size_t end = start;
    while (end < rest.size() && (absl::ascii_isalnum(rest[end]) || rest[end] == '_')) ++end;
    if (end == start || (start == 1 && !rest.substr(end).starts_with('}'))) {
      result.Add("$");
      if (rest.starts_with('$')) rest.remove_prefix(1);
      continue;
    }
    size_t group = SIZE_MAX;
    if (std::from_chars(rest.data() + start, rest.data() + end, group).ptr == rest.data() + end) {
      result.Add(GroupText(text, match, group));
    }
    rest.remove_prefix(end + start);
  }
  result.Add(rest);
}

Node Replaced(const Call& call) {
  const std::string_view old = call.Text(1);
  if (old.size() < 2 || !old.starts_with('/') || !old.ends_with('/')) {
    std::vector<Node> parts = SplitText(call.Text(0), old, call);
    if (old.empty()) {
      parts.insert(parts.begin(), call.OfText(""));
      parts.push_back(parts.front());
    }
    return JoinTexts(parts, call.Text(2), call);
  }
  const Pattern pattern(old.substr(1, old.size() - 2), call.at, call.context);
  if (!pattern.IsUnderstood()) return NotEvaluated(call, "this pattern");
  const std::u32string text = CodePoints(call.Text(0));
  TextBuilder result(call.context, call.at);
  size_t done = 0;
  for (const Pattern::Match& match : pattern.FindAll(text)) {
    call.context.SpendOnText(call.Text(2).size(), call.at);
    result.Add(Utf8(text.substr(done, match[0] - done)));
    AddReplacement(call.Text(2), text, match, result);
    done = match[1];
  }
  result.Add(Utf8(text.substr(done)));
  return result.Finish();
}

Node Matches(const Call& call) {
  const Pattern pattern(call.Text(0), call.at, call.context);
  if (!pattern.IsUnderstood()) return NotEvaluated(call, "this pattern");
  const std::u32string text = CodePoints(call.Text(1));
  std::vector<Node> results;
  for (const Pattern::Match& match : pattern.FindAll(text)) {
    std::vector<Node> groups;
    for (size_t i = 1; i < match.size() / 2; ++i) {
      groups.push_back(match[2 * i] == text.npos ? Null(call.at)
                                                 : call.OfText(GroupText(text, match, i)));
    }
    results.push_back(groups.empty() ? call.OfText(GroupText(text, match, 0))
                                     : call.OfTuple(groups));
  }
  if (call.name == "regexall") return call.OfList(std::move(results));
  if (results.empty()) call.Fail("the pattern does not match");
  return results[0];
}

Node Substring(const Call& call) {
  const std::u32string text = CodePoints(call.Text(0));
  const auto size = static_cast<int64_t>(text.size());
  const int64_t offset = call.Integer(1);
  const int64_t start = std::clamp(offset < 0 ? offset + size : offset, int64_t{0}, size);
  const int64_t length = call.Integer(2) < 0 ? size : std::min(call.Integer(2), size);
  return call.OfText(Utf8(text.substr(static_cast<size_t>(start), static_cast<size_t>(length))));
}

Node Trim(const Call& call) {
  const std::u32string cut = call.name == "trim"    ? CodePoints(call.Text(1))
                             : call.name == "chomp" ? U"\r\n"
                                                    : U" \t\n\v\f\r\u0085\u00A0";
  std::u32string text = CodePoints(call.Text(0));
  call.context.SpendOnText(text.size() * (cut.size() / 8), call.at);
  text.erase(text.find_last_not_of(cut) + 1);
  if (call.name != "chomp") text.erase(0, text.find_first_not_of(cut));
  return call.OfText(Utf8(text));
}

Node WithoutAffix(const Call& call) {
  std::string_view text = call.Text(0);
  const std::string_view affix = call.Text(1);
  if (call.name == "trimprefix" && text.starts_with(affix)) text.remove_prefix(affix.size());
  if (call.name == "trimsuffix" && text.ends_with(affix)) text.remove_suffix(affix.size());
  return call.OfText(text);
}

// What follows a % in a format.
struct Verb {
  std::string_view flags;
  int width = 0;
  int precision = -1;
  size_t argument = 0;  // From 1.
  char letter = 0;
};

Verb TakeVerb(std::string_view& rest, size_t next_argument) {
  const auto take_number = [&](auto& number) {
    if (rest.starts_with('-')) return;
    rest.remove_prefix(std::from_chars(rest.data(), rest.data() + rest.size(), number).ptr -
                       rest.data());
  };
  const auto take = [&](char symbol) {
    const bool is_next = rest.starts_with(symbol);
    if (is_next) rest.remove_prefix(1);
    return is_next;
  };
  Verb verb{.flags = rest.substr(0, rest.find_first_not_of("-+0 #")), .argument = next_argument};
  rest.remove_prefix(verb.flags.size());
  take_number(verb.width);
  if (take('.')) take_number(verb.precision = 0);
  if (take('[')) take_number(verb.argument);
  take(']');
  if (!rest.empty()) verb.letter = rest[0];
  take(verb.letter);
  return verb;
}

Node FormatValue(const Verb& verb, const Node& value, const Call& call) {
  const bool is_plain = verb.letter == 's' || verb.letter == 'v';
  if (value.IsUnknown()) {
    return is_plain && verb.width == 0 && verb.precision < 0 ? value
                                                             : UnknownResult(value, call.context);
  }
  if (verb.flags.find_first_of("+ #") != std::string_view::npos) return NotEvaluated(call, "flags");
  call.context.SpendOnText(value.text.size() + static_cast<size_t>(verb.width) +
                               static_cast<size_t>(std::max(verb.precision, 0)),
                           call.at);
  std::string text;
  if (verb.letter == 'v' && !value.IsScalar()) return EncodeJson(value, call.at, call.context);
  if (is_plain || verb.letter == 'q') {
    text = Utf8(CodePoints(AsText(value, call.at)).substr(0, static_cast<size_t>(verb.precision)));
    if (verb.letter == 'q') text = EncodeJson(call.OfText(text), call.at, call.context).text;
  } else if (verb.letter == 'd' && verb.precision < 0) {
    text = Cat(AsInteger(value, call.at));
  } else if (verb.letter == 'f') {
    text = absl::StrFormat("%.*f", verb.precision, AsNumber(value, call.at));
  } else if (verb.letter == 't') {
    text = AsBool(value, call.at) ? "true" : "false";
  } else {
    return NotEvaluated(call, "this verb");
  }
  const size_t size = CountCharacters(text);
  const size_t padding = std::max(size, static_cast<size_t>(verb.width)) - size;
  if (verb.flags.find('-') != std::string_view::npos) return call.OfText(text.append(padding, ' '));
  const bool is_signed = !verb.flags.empty() && !is_plain && text.starts_with('-');
  return call.OfText(text.insert(is_signed ? 1 : 0, padding, verb.flags.empty() ? ' ' : '0'));
}

Node Formatted(const Call& call) {
  if (call.arguments[0].IsUnknown()) return UnknownResult(call.arguments[0], call.context);
  std::string_view rest = call.Text(0);
  TextBuilder result(call.context, call.at);
  size_t next = 1;
  for (size_t sign = rest.find('%'); sign != rest.npos; sign = rest.find('%')) {
    result.Add(rest.substr(0, sign));
    rest.remove_prefix(sign + 1);
    const Verb verb = TakeVerb(rest, next);
    if (verb.letter == '%') {
      result.Add("%");
      continue;
    }
    if (verb.argument == 0 || verb.argument >= call.arguments.size())
      call.Fail("too few arguments");
    result.Add(FormatValue(verb, call.arguments[verb.argument], call));
    next = verb.argument + 1;
  }
  result.Add(rest);
  return result.Finish();
}

Node FormattedList(const Call& call) {
  const auto list = std::ranges::find_if(call.arguments, &Node::IsList);
  const size_t size = list == call.arguments.end() ? 1 : list->children.size();
  std::vector<Node> results;
  for (size_t i = 0; i < size; ++i) {
    call.context.Spend(call.arguments.size(), call.at);
    Call one = call;
    for (Node& argument : one.arguments) {
      if (!argument.IsList()) continue;
      if (argument.children.size() != size) call.Fail("the lists differ in length");
      argument = argument.children[i];
    }
    results.push_back(Formatted(one));
  }
  return call.OfList(std::move(results));
}

Node FromBase64(const Call& call) {
  std::string text;
  if (!Base64Decode(call.Text(0), text) || Utf8PrefixSize(text) < text.size()) {
    call.Fail("it is not the base64 of UTF-8 text");
  }
  return call.OfText(text);
}

Node Reversed(const Call& call) {
  std::u32string text = CodePoints(call.Text(0));
  std::ranges::reverse(text);
  return call.OfText(Utf8(text));
}

constexpr Function kTextFunctions[] = {
    {"base64decode", 1, 1, FromBase64},
    {"base64encode", 1, 1, [](const Call& c) { return c.OfText(Base64Encode(c.Text(0))); }},
    {"chomp", 1, 1, Trim},
    {"endswith", 2, 2, [](const Call& c) { return c.OfBool(c.Text(0).ends_with(c.Text(1))); }},
    {"format", 1, Function::kMany, Formatted, Function::kNothing},
    {"formatlist", 1, Function::kMany, FormattedList, Function::kOutsides},
    {"join", 2, Function::kMany, Joined, Function::kOutsides},
    {"lower", 1, 1, WithOtherCase},
    {"md5", 1, 1, [](const Call& c) { return c.OfText(absl::BytesToHexString(Md5(c.Text(0)))); }},
    {"regex", 2, 2, Matches},
    {"regexall", 2, 2, Matches},
    {"replace", 3, 3, Replaced},
    {"split", 2, 2, [](const Call& c) { return c.OfList(SplitText(c.Text(1), c.Text(0), c)); }},
    {"startswith", 2, 2, [](const Call& c) { return c.OfBool(c.Text(0).starts_with(c.Text(1))); }},
    {"strcontains", 2, 2,
     [](const Call& c) { return c.OfBool(FindText(c.Text(0), c.Text(1)) != std::string::npos); }},
    {"strrev", 1, 1, Reversed},
    {"substr", 3, 3, Substring},
    {"title", 1, 1, WithOtherCase},
    {"trim", 2, 2, Trim},
    {"trimprefix", 2, 2, WithoutAffix},
    {"trimspace", 1, 1, Trim},
    {"trimsuffix", 2, 2, WithoutAffix},
    {"upper", 1, 1, WithOtherCase},
};

}  // namespace

std::span<const Function> TextFunctions() { return kTextFunctions; }

}  // namespace dynaloop::formats::terraform
