#include "vm/base/flag_table.hpp"

#include <gtest/gtest.h>

namespace cortado {
namespace {

TEST(FlagTable, NumbersTakeASuffixInEitherCase) {
  EXPECT_EQ(parse_scaled_number("12"), 12);
  EXPECT_EQ(parse_scaled_number("-1"), -1);
  EXPECT_EQ(parse_scaled_number("0x10k"), 16 * 1024);
  EXPECT_EQ(parse_scaled_number("3M"), 3 << 20);
  EXPECT_EQ(parse_scaled_number("2t"), int64_t{2} << 40);
}

TEST(FlagTable, OtherTextIsNoNumber) {
  for (const char* text :
       {"", "k", "1.5g", "64mb", " 1", "1 ", "0x", "9999999999t", "99999999999999999999"}) {
    EXPECT_EQ(parse_scaled_number(text), std::nullopt) << text;
  }
}

TEST(FlagTable, ARefusedValueChangesNothing) {
  Flags flags;
  const FlagDescription& flag = *find_flag("MaxHeapSize");
  EXPECT_EQ(flag.assign(flags, "64m"), FlagAssignment::Done);
  EXPECT_EQ(flag.assign(flags, "-1"), FlagAssignment::OutOfRange);
  EXPECT_EQ(flag.assign(flags, "1t"), FlagAssignment::OutOfRange);
  EXPECT_EQ(flag.assign(flags, "big"), FlagAssignment::Malformed);
  EXPECT_EQ(flags.MaxHeapSize, 64 * megabyte);
}

TEST(FlagTable, EveryFlagHasHelpAndAcceptsItsOwnDefault) {
  for (const FlagDescription& flag : flag_descriptions()) {
    Flags flags;
    EXPECT_EQ(find_flag(flag.name), &flag);
    EXPECT_FALSE(flag.help.empty()) << flag.name;
    EXPECT_EQ(flag.assign(flags, flag.value_in(flags)), FlagAssignment::Done) << flag.name;
  }
}

TEST(FlagTable, AChangeThatNobodyAskedForIsErgonomic) {
  Flags flags;
  FlagOrigins origins;
  const FlagDescription& flag = *find_flag("MaxHeapSize");
  EXPECT_EQ(origins.of(flag, flags), FlagOrigin::Default);
  flags.MaxHeapSize = megabyte;
  EXPECT_EQ(origins.of(flag, flags), FlagOrigin::Ergonomic);
  origins.record(flag, FlagOrigin::CommandLine);
  EXPECT_NE(format_flags(flags, origins)
                .find("\n   size_t MaxHeapSize                              = 1048576         "
                      "                          {product} {command line}\n"),
            std::string::npos);
}

}  // namespace
}  // namespace cortado
