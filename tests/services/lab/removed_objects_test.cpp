#include "tests/services/lab/stepping.hpp"

namespace cortado::lab {
namespace {

using testing::HasSubstr;

// Only the removed Account holds the array. In the last round the Account escapes.
constexpr const char* program = R"(public class Main {
  static class Account { int balance; int[] history; }
  static Account kept;
  static int work(int n) {
    Account account = new Account();
    account.history = new int[n + 100];
    synchronized (account) {
      account.balance = n;
      if (n == 59)
        kept = account;
    }
    return account.balance + account.history.length;
  }
  public static void main(String[] args) {
    for (int i = 0; i < 60; i++) work(i);
  }
})";

using RemovedObjectsEndToEnd = Stepping;

TEST_F(RemovedObjectsEndToEnd, AreNamedAsSuchUntilTheyEscape) {
  start({"-Xbatch", "-XX:CompileThreshold=8", "-XX:+DoEscapeAnalysis", source(program)});
  run_all({"break 9", "continue"});
  while (local("n") != "58") run("continue");
  EXPECT_EQ(local("account"), "a Main$Account that escape analysis has not allocated");
  EXPECT_THAT(text("frame"), HasSubstr("has not allocated"));
  EXPECT_THAT(refusal("object account"), HasSubstr("escape analysis"));
  EXPECT_THAT(text("locks"), HasSubstr("has not allocated\n  main holds it"));
  run_all({"objects", "heap", "leaks"});

  run_all({"delete", "break 11", "continue"});
  while (local("n") != "59") run("continue");
  EXPECT_THAT(text("object account"), HasSubstr("59"));
  EXPECT_THAT(text("object account.history"), HasSubstr("159"));
  EXPECT_THAT(text("locks"), HasSubstr("(static Main.kept)\n  main holds it"));
}

}  // namespace
}  // namespace cortado::lab
