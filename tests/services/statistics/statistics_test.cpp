#include "services/statistics/statistics.hpp"

#include <gmock/gmock.h>

#include "vm/base/utf8.hpp"

namespace cortado {
namespace {

using testing::HasSubstr;

StatisticsSection section_with_row(std::u16string_view name, StatisticsTable::Shape shape) {
  const std::vector<Figure> figures{{FieldType::Nanos, "time", 1'500'000, "How long"},
                                    {FieldType::Bool, "done", 1, "Whether"}};
  const StatisticsTable table{"rows", "who", shape, {{encode_modified_utf8(name), figures}}};
  return {"key", "Title", {figures[0]}, {table}};
}

std::string compact_json(const StatisticsSection& section) {
  std::string json = as_json({&section, 1});
  std::erase_if(json, [](char letter) { return letter == ' ' || letter == '\n'; });
  return json;
}

TEST(Statistics, TextAndJsonShowTheSameFigures) {
  const StatisticsSection section = section_with_row(u"main", StatisticsTable::Shape::List);
  EXPECT_EQ(as_text(section),
            "Title:\n"
            "  time                         1.500ms  How long\n"
            "\n"
            "     time  done  who\n"
            "  1.500ms   yes  main\n");
  EXPECT_EQ(compact_json(section),
            R"({"key":{"time":1500000,"rows":[{"name":"main","time":1500000,"done":true}]}})");
  EXPECT_THAT(compact_json(section_with_row(u"GC", StatisticsTable::Shape::Map)),
              HasSubstr(R"("rows":{"GC":{"time")"));
}

TEST(Statistics, ANameMayBeAnyText) {
  const std::u16string name = u"\"\\\n\u00e9\U0001f600" + std::u16string{0, 0xdc00, 0xd800};
  const StatisticsSection section = section_with_row(name, StatisticsTable::Shape::List);
  EXPECT_THAT(compact_json(section),
              HasSubstr("\"\\\"\\\\\\n\u00e9\U0001f600\\u0000\ufffd\ufffd\""));
  EXPECT_THAT(as_text(section), HasSubstr("\"\\\\u000a\u00e9\U0001f600\\u0000\ufffd\ufffd\n"));
}

}  // namespace
}  // namespace cortado
