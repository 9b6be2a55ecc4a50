// Steps random programs with the compiler on and with -Xint. Nothing but the tier may differ.
#include <random>

#include "services/common/text.hpp"
#include "tests/services/lab/stepping.hpp"

namespace cortado::lab {
namespace {

// Each statement has a line of its own. A method calls only those before it, so the program ends.
class ProgramWriter {
 public:
  explicit ProgramWriter(unsigned seed) : random_(seed) {
    add("public class Main {");
    add("static int total; static int[] table = new int[5];");
    add("static final RuntimeException shared = new IllegalStateException();");
    add("static class Shape { int size(int n) { return n + 1; } }");
    add("static class Big extends Shape { int size(int n) { return n * 3; } }");
    for (; method_ < method_count; method_++) write_method();
    add("public static void main(String[] args) {");
    add("for (int round = 0; round < 40; round++) {");
    add(
        format("try {{ total += m{}(round, round % 9 == 8 ? new Big() : round == 31 ? null : new "
               "Shape()); }}",
               method_count - 1));
    add("catch (RuntimeException e) { total--; }");
    add("}}}");
  }

  std::string text() const { return join_text(lines_, "\n"); }
  size_t any_line() { return statement_lines_[below(statement_lines_.size())]; }

 private:
  static constexpr int method_count = 4;

  size_t below(size_t limit) { return random_() % limit; }
  void add(std::string line) { lines_.push_back(std::move(line)); }
  void add_statement(std::string line) {
    add(std::move(line));
    statement_lines_.push_back(lines_.size());
  }

  std::string number() {
    const std::string name = ints_[below(ints_.size())];
    switch (below(7)) {
      case 0: return format("({} * {} + total % 3)", name, below(9));
      case 1: return format("table[({} & 63) % {}]", name, 5 + below(2));
      case 2: return format("(100 / ({} - {}))", name, 20 + below(20));
      case 3: return format("shape.size({})", name);
      case 4: return method_ > 0 ? format("m{}({} & 63, shape)", below(method_), name) : name;
      default: return name;
    }
  }

  // Most of these are never read, so only the stepper needs them.
  void declare() {
    const std::string name = format("v{}", locals_++);
    const std::vector<std::string> declarations = {
        "int @ = #;",          "long @ = # * 5000000000L;",           "double @ = # / 4.0;",
        "float @ = # * 0.5f;", "char @ = (char) ('a' + (# & 7));",    "boolean @ = # > 9;",
        "byte @ = (byte) #;",  "String @ = # > 20 ? \"big\" : null;", "int[] @ = new int[# & 3];"};
    const size_t choice = below(declarations.size());
    add_statement(replaced(replaced(declarations[choice], "@", name), "#", number()));
    if (choice == 0) ints_.push_back(name);
  }

  void write_block(int depth) {
    const size_t outer_ints = ints_.size();
    for (size_t left = 1 + below(3); left > 0; left--) write_statement(depth);
    ints_.resize(outer_ints);
  }

  void write_nested(std::string opening, int depth, std::string closing = "}") {
    add_statement(std::move(opening));
    write_block(depth + 1);
    add(std::move(closing));
  }

  void write_statement(int depth) {
    switch (below(depth < 2 ? 10 : 5)) {
      case 0: return add_statement(format("table[{}] += {};", below(5), number()));
      case 1:
        return add_statement(format("if (n % {} == 3) throw {};", 7 + below(20),
                                    below(2) == 0 ? "shared" : "new RuntimeException()"));
      case 5: return write_nested(format("if (n > {}) {{", below(40)), depth);
      case 6:
        return write_nested(
            replaced("for (int @ = 0; @ < n % 4; @++) {", "@", format("i{}", locals_++)), depth);
      case 7:
        return write_nested("try {", depth,
                            format("}} catch (RuntimeException e{}) {{ total++; }}", locals_++));
      case 8: return write_nested("try {", depth, "} finally { total ^= n; }");
      case 9: return write_nested("synchronized (table) {", depth);
      default: return declare();
    }
  }

  void write_method() {
    add(format("static int m{}(int n, Shape shape) {{", method_));
    ints_ = {"n"};
    for (size_t left = 3 + below(3); left > 0; left--) write_statement(0);
    add_statement(format("return {}{};", number(),
                         method_ > 0 ? format(" + m{}(n, shape)", method_ - 1) : ""));
    add("}");
  }

  std::mt19937 random_;
  std::vector<std::string> lines_;
  std::vector<size_t> statement_lines_;
  std::vector<std::string> ints_;  // in scope
  int method_ = 0;
  int locals_ = 0;
};

class RandomSteppingEndToEnd : public Stepping {
 protected:
  std::vector<std::string> stops_of(std::vector<std::string> vm_arguments,
                                    const std::vector<size_t>& lines) {
    constexpr size_t most_stops = 150;
    start(std::move(vm_arguments));
    run("break exception");
    for (const size_t line : lines) run(format("break {}", line));
    std::vector<std::string> stops;
    while (stops.size() < most_stops && session_->is_live()) {
      const Json stop = stop_after("continue");
      const Json frames = stop.at("threads").at(0).at("frames");
      if (!frames.empty() && frames.at(0).at("tier") == "compiled") compiled_stops_++;
      stops.push_back(text_at(stop, "kind") + " ");
      for (const Json& frame : frames) stops.back() += describe(frame);
    }
    return stops;
  }

  int compiled_stops_ = 0;
};

TEST_F(RandomSteppingEndToEnd, StopsAndNamedLocalsAreThoseOfTheInterpreter) {
  const int programs = environment_variable("CORTADO_LONG").empty() ? 3 : 40;
  for (int seed = 1; seed <= programs; seed++) {
    ProgramWriter writer(seed);
    const std::string file = source(writer.text());
    const std::vector<size_t> lines = {writer.any_line(), writer.any_line(), writer.any_line()};
    const std::vector<std::string> expected = stops_of({"-Xint", file}, lines);
    const std::vector<std::string> found =
        stops_of({"-Xbatch", format("-XX:CompileThreshold={}", 2 + seed % 7), file}, lines);
    const auto [left, right] = std::ranges::mismatch(expected, found);
    ASSERT_EQ(left != expected.end() ? *left : "", right != found.end() ? *right : "")
        << "stop " << left - expected.begin() + 1 << " of seed " << seed
        << ", with breakpoints on lines " << testing::PrintToString(lines) << "\n"
        << writer.text();
  }
  EXPECT_GT(compiled_stops_, 20 * programs);
}

}  // namespace
}  // namespace cortado::lab
