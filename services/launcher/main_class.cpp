#include "services/launcher/main_class.hpp"

#include "codecache/broker/compile_broker.hpp"
#include "services/common/text.hpp"
#include "services/launcher/program_files.hpp"
#include "services/nmt/native_memory_tracking.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/classfile/linking/resolution.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/jdk/release/upcalls.hpp"
#include "vm/oops/symbol.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/library/release.hpp"
#include "vm/runtime/monitors/identity_hash.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/seeded/stand_in_machine.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado {
namespace {

// When it finds a fault, it says so and calls System.exit(1).
const JdkMethod check_and_load_main{launcher_helper, "checkAndLoadMain",
                                    "(ZILjava/lang/String;)Ljava/lang/Class;"};
const JdkMethod make_platform_string{launcher_helper, "makePlatformString",
                                     "(Z[B)Ljava/lang/String;"};
const JdkMethod class_for_name{"java/lang/Class", "forName",
                               "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;"};

constexpr bool errors_to_stderr = true;
constexpr int32_t helper_class_mode = 1;
constexpr int32_t helper_module_mode = 3;

// The first lines are java's. Adding the remedy is why the class is not left to LauncherHelper.
[[noreturn]] void explain_load_failure(const CommandLine& line, const std::string& name) {
  const bool is_missing = pending_exception_is(errors::class_not_found);
  const bool has_missing_part = pending_exception_is(errors::no_class_def);
  const bool has_wrong_version = pending_exception_is("java/lang/UnsupportedClassVersionError");
  const bool is_damaged = pending_exception_is(errors::class_format);
  if (!is_missing && !pending_exception_is(errors::linkage)) throw JavaException{};
  const std::string cause = describe_throwable(JavaThread::current().take_exception());

  if (is_missing || has_missing_part) {
    const bool is_misplaced = cause.find("(wrong name: ") != std::string::npos;
    throw StartupError{
        format("Could not find or load main class {}\nCaused by: {}\n{}", name, cause,
               is_missing || is_misplaced
                   ? advice_on_missing_class(line, name)
                   : "It needs that class. Add its folder or jar to the class path.")};
  }
  std::string advice = "Its classes do not fit together. Compile them all again.";
  if (is_damaged) {
    const bool has_wrong_bytes = cause.find("Truncated") != std::string::npos ||
                                 cause.find("magic value") != std::string::npos;
    advice = has_wrong_bytes
                 ? advice_on_damaged_class()
                 : "The class file breaks that rule. Correct what wrote it, or compile it again.";
  }
  if (has_wrong_version) advice = advice_on_class_version(line.boot.release);
  if (cause.find("--enable-preview") != std::string::npos) advice = "Run cortado with that option.";
  throw StartupError{
      format("LinkageError occurred while loading main class {}\n\t{}\n{}", name, cause, advice)};
}

Klass* load_from_class_path(const CommandLine& line, const Handle& typed_name) {
  const std::string name = replaced(string_text(typed_name.get()), "/", ".");
  const Handle binary_name = new_string(name);
  const Handle loader = jdk::system_class_loader.call<Object*>();
  try {
    constexpr bool initialize = false;
    return klass_of_mirror(class_for_name.call<Object*>(binary_name, initialize, loader));
  } catch (const JavaException&) {
    explain_load_failure(line, name);
  }
}

// Null if the class neither declares nor inherits one.
Method* main_method_of(Klass* klass, bool takes_arguments) {
  return lookup_method(klass, intern("main"),
                       intern(takes_arguments ? "([Ljava/lang/String;)V" : "()V"));
}

// LauncherHelper checks the rest, such as whether this release takes a `main` that is not static.
bool has_main_method(Klass* klass) {
  return main_method_of(klass, true) != nullptr ||
         (release::main_note() != release::MainNote::None &&
          main_method_of(klass, false) != nullptr);
}

Object* new_main_object(Klass* klass) {
  const Handle object = new_instance(klass);
  const Slot receiver[] = {to_slot(object.get())};
  vm().engine->call(klass->declared_method(intern("<init>"), intern("()V")), receiver);
  return object.get();
}

Klass* load_main_class(const CommandLine& line) {
  const bool needs_stand_in = line.mode == LaunchMode::Jar && is_seeded_run();
  Handle target = argument_string(
      needs_stand_in ? stand_in_machine::class_path_entry_for(line.target) : line.target);
  if (line.mode == LaunchMode::Module) {
    return klass_of_mirror(
        check_and_load_main.call<Object*>(errors_to_stderr, helper_module_mode, target));
  }
  if (line.mode == LaunchMode::Jar) target = release::main_class_of_jar(target);

  Klass* klass = load_from_class_path(line, target);
  if (!line.source_file.empty() && !has_main_method(klass)) {
    throw StartupError{format(
        "can't find main(String[]) method in class: {}\nThe first class in {} is the one that "
        "runs, so it needs: public static void main(String[] args)",
        line.target, line.source_file)};
  }
  return klass_of_mirror(
      check_and_load_main.call<Object*>(errors_to_stderr, helper_class_mode, target));
}

Object* argument_array(const std::vector<std::string>& arguments) {
  const ArrayHandle array = new_array_of(jdk::string.get(), static_cast<int32_t>(arguments.size()));
  for (size_t index = 0; index < arguments.size(); index++) {
    Object* argument = argument_string(arguments[index]);
    array.put(index, argument);
  }
  return array.get();
}

}  // namespace

Object* argument_string(const std::string& argument) {
  const Handle bytes =
      new_byte_array({reinterpret_cast<const uint8_t*>(argument.data()), argument.size()});
  return make_platform_string.call<Object*>(errors_to_stderr, bytes);
}

void run_main_class(const CommandLine& line) {
  Klass* main_class = load_main_class(line);
  if (line.action == Action::DryRun) return;
  const release::MainForm form = release::form_of_main();
  Method* main = main_method_of(main_class, form.takes_arguments);
  const Handle arguments = argument_array(line.program_arguments);

  if (is_seeded_run()) stand_in_machine::reveal();
  vm().heap->end_boot();
  nmt::mark_start_of_main();
  mark_start_of_main();
  restart_identity_hashes("main");
  enable_compilation();
  initialize_class(main_class);
  std::vector<Slot> slots;
  if (!form.is_static) {
    slots.push_back(to_slot(new_main_object(main_class)));
    main = select_method(main_class, main);
  }
  if (form.takes_arguments) slots.push_back(to_slot(arguments.get()));
  vm().engine->call(main, slots);
}

}  // namespace cortado
