#include "protocol/json.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <optional>
#include <string>

#include "emulator/api/shape.h"

namespace dynaloop::protocol {
namespace {

struct NamedTable {
  static const api::Shape kShape;
  std::optional<std::string> table_name;
};
DYNALOOP_SHAPE(NamedTable, Field<&S::table_name>("TableName"));

using ::testing::HasSubstr;

std::string ErrorOfReading(std::string_view json) {
  NamedTable input;
  const emulator::Status status = ReadJson(json, NamedTable::kShape, &input);
  return status.ok() ? "" : status.error().message;
}

// The writer copies in pieces of 1, 2, 4, 8 and 16 bytes, so each length and place is another path.
TEST(Json, AnyCharacterAtAnyPlaceSurvivesWritingAndReading) {
  for (size_t size = 1; size < 50; ++size) {
    for (size_t place = 0; place < size; ++place) {
      for (const std::string& odd :
           {std::string("\""), std::string("\\"), std::string("\n"), std::string("\x1F"),
            std::string(1, '\0'), std::string("語")}) {
        const std::string text = std::string(size, 'a').replace(place, 1, odd);
        std::string json = R"({"TableName":)";
        WriteJsonString(text, json);
        ASSERT_EQ(json.find_first_of(std::string("\n\x1F\0", 3)), std::string::npos);
        NamedTable input;
        ASSERT_TRUE(ReadJson(json + "}", NamedTable::kShape, &input).ok()) << json;
        ASSERT_EQ(input.table_name, text);
      }
    }
  }
}

TEST(Json, TextThatIsNotUtf8IsRefused) {
  EXPECT_THAT(ErrorOfReading("{\"TableName\":\"\xFF\"}"), HasSubstr("not valid JSON"));
  EXPECT_THAT(ErrorOfReading("{\"TableName\":\"\xE8"), HasSubstr("not valid JSON"));
  EXPECT_THAT(ErrorOfReading(std::string("{}\0x", 4)), HasSubstr("not valid JSON"));
}

// The request log would repeat it as it came.
TEST(Json, ARawControlCharacterIsRefusedAtAnyPlace) {
  for (char control = 1; control < ' '; ++control) {
    for (size_t place = 0; place < 40; ++place) {
      const std::string name = std::string(40, 'a').replace(place, 1, 1, control);
      ASSERT_THAT(ErrorOfReading(R"({"TableName":")" + name + "\"}"), HasSubstr("not valid JSON"));
    }
  }
}

// Stored, it would make every later reply that holds it unreadable.
TEST(Json, HalfASurrogatePairIsRefused) {
  EXPECT_THAT(ErrorOfReading(R"({"TableName":"\ud800"})"), HasSubstr("not valid JSON"));
  EXPECT_THAT(ErrorOfReading(R"({"TableName":"\udc00"})"), HasSubstr("not valid JSON"));
  EXPECT_EQ(ErrorOfReading(R"({"TableName":"\ud83d\ude00 \ud7ff \\udc00"})"), "");
}

TEST(Json, AHugeExponentDoesNoHarm) {
  EXPECT_EQ(ErrorOfReading(R"({"Unknown":1e-999999999})"), "");
}

}  // namespace
}  // namespace dynaloop::protocol
