// The class library's first classes depend on one another in circles: a Thread needs a String,
// whose initializer runs on a thread. So the VM leads it through a fixed order, filling in by hand
// what Java code cannot yet compute, until System's three initPhase methods can do the rest.
#include "vm/jdk/boot.hpp"

#include "vm/base/events.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/host.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/os/machine.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/class_registry.hpp"
#include "vm/jdk/accelerators/accelerators.hpp"
#include "vm/jdk/jni/library_path.hpp"
#include "vm/jdk/jni/native_call.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/library/release.hpp"
#include "vm/runtime/monitors/identity_hash.hpp"
#include "vm/runtime/roots/pending_references.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

const JdkMethod init_phase1{"java/lang/System", "initPhase1", "()V"};
const JdkMethod init_phase2{"java/lang/System", "initPhase2", "(ZZ)I"};
const JdkMethod init_phase3{"java/lang/System", "initPhase3", "()V"};

Properties properties_for_phase1;

void initialize(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) initialize_class(boot_class(name));
}

// Overwrites what the class's initializer stored.
void set_static(std::string_view holder, std::string_view name, int32_t value) {
  const Klass* klass = JdkClass(holder).initialized();
  const Field& field = jdk_field(klass, name);
  klass->mirror()->set(field.offset, field.type, to_slot(value));
}

std::string appended_boot_path(const BootOptions& options) {
  std::string path;
  for (const auto& [key, value] : options.properties) {
    if (key == "jdk.boot.class.path.append") path = value;
  }
  return path;
}

const char* execution_mode(const Flags& flags) {
  if (!flags.UseCompiler) return "interpreted mode";
  return flags.UseInterpreter ? "mixed mode" : "compiled mode";
}

Properties gather_properties() {
  const BootOptions& options = *vm().options;
  Properties properties = {
      {"java.home", options.java_home},
      {"sun.boot.library.path", options.java_home + "/lib"},
      {"java.library.path", native_library_path(options.java_home)},
      {"java.class.path", ""},
      {"java.vm.name", "cortado"},
      {"java.vm.version", CORTADO_VERSION},
      {"java.vm.vendor", "The cortado project"},
      {"java.vm.info", execution_mode(vm().flags)},
      {"java.vm.specification.name", "Java Virtual Machine Specification"},
      {"java.vm.specification.vendor", "Oracle Corporation"},
      {"java.vm.specification.version", format("{}", options.release)},
      {"jdk.debug", "release"},
  };
  if (vm().flags.UseCompiler)
    properties.emplace_back("sun.management.compiler", "cortado compiler");
  properties.insert(properties.end(), options.properties.begin(), options.properties.end());
  return host().properties_for_library(properties);
}

// A collector treats these fields specially, and cannot look them up by name while it runs.
void describe_references_to_collector() {
  const Klass* reference = boot_class("java/lang/ref/Reference");
  const Klass* soft = boot_class("java/lang/ref/SoftReference");
  vm().pending_references->layout = {.referent = jdk_field(reference, "referent").offset,
                                     .next = jdk_field(reference, "next").offset,
                                     .discovered = jdk_field(reference, "discovered").offset,
                                     .soft_timestamp = jdk_field(soft, "timestamp").offset,
                                     .soft_clock = jdk_field(soft, "clock").offset,
                                     .soft_reference_mirror = soft->mirror_root};
}

// No Java code can run yet: there is no Thread, and until Class is loaded not even a mirror.
void load_core_classes() {
  const BootOptions& options = *vm().options;
  vm().classes->boot_path =
      std::make_unique<BootClassPath>(options.java_home, appended_boot_path(options));
  start_reading_ahead();
  load_java_library();
  properties_for_phase1 = gather_properties();  // here, where a failure can still be explained
  load_first_classes();
  describe_references_to_collector();
  preallocate_errors();
}

// Much of the library calls Thread.currentThread, so this comes before nearly all other Java code.
void create_main_thread() {
  set_static("java/lang/String", "COMPACT_STRINGS", 1);
  initialize({"java/lang/System", "java/lang/Class", "java/lang/ThreadGroup"});
  create_main_thread_object();
}

// Phase 1 makes the system properties and System.in, out and err.
void initialize_system() {
  initialize({"java/lang/Module"});
  // Facts about the machine, which the library leaves at 0 for the VM to fill in.
  constexpr std::string_view constants = "jdk/internal/misc/UnsafeConstants";
  set_static(constants, "ADDRESS_SIZE0", sizeof(void*));
  set_static(constants, "PAGE_SIZE", page_size);
  set_static(constants, "UNALIGNED_ACCESS", 1);
  initialize({"java/lang/reflect/Method", "java/lang/ref/Finalizer"});
  init_phase1.call();
  // These are thrown where there is no room left to initialize a class.
  initialize({errors::out_of_memory, errors::stack_overflow, errors::null_pointer,
              errors::class_cast, errors::array_store, errors::arithmetic,
              errors::illegal_monitor_state, errors::illegal_argument});
  if (release::reflects_with_method_handles()) {
    initialize({"java/lang/invoke/MethodHandle", "java/lang/invoke/MemberName",
                "java/lang/invoke/MethodHandleNatives"});
  }
  start_signal_dispatcher();
}

// Phase 2 defines the modules. Until it ends, only classes of java.base can be loaded.
void boot_modules() {
  // It prints what went wrong itself, and `java` adds nothing.
  if (init_phase2.call<int32_t>(false, false) != 0) halt_vm(1);
}

// No handler exists yet for an exception, so one is turned into the message that `java` prints.
void run_phase(std::string_view name, void (*phase)()) {
  const int64_t start = clock::now();
  // Then hashes do not depend on how many the phase before drew, which the boot image changes.
  restart_identity_hashes(name);
  try {
    phase();
  } catch (const JavaException&) {
    const Object* error = JavaThread::current().take_exception();
    std::string message =
        "Error occurred during initialization of VM\n" + describe_throwable(error);
    const Object* cause = jdk::throwable_cause.get(error);
    if (cause != nullptr && cause != error) message += "\nCaused by: " + describe_throwable(cause);
    constexpr size_t little_room = 32 * megabyte;
    if (machine::free_address_space() < little_room)
      message += "\n" + machine::explain_address_space();
    throw StartupError{message};
  }
  CORTADO_POST(BootPhase, .phase = name, .duration = clock::now() - start);
}

}  // namespace

void boot(const BootOptions& options) {
  vm().options = &options;
  release::choose(options.release);
  JavaThread::attach();
  run_phase("Load the core classes", load_core_classes);
  run_phase("Create the main thread", create_main_thread);
  run_phase("Phase1 initialization", initialize_system);
  run_phase("Phase2 initialization", [] { boot_modules_with_image(boot_modules); });
  run_phase("Phase3 initialization", [] { init_phase3.call(); });
}

const Properties& initial_properties() { return properties_for_phase1; }

}  // namespace cortado
