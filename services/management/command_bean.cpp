// The bean DiagnosticCommand, whose operations are jcmd's commands, and HotSpotDiagnostic.dumpHeap.
#include <set>

#include "services/attach/commands.hpp"
#include "services/heapdump/heap_dump.hpp"
#include "services/management/management.hpp"
#include "vm/base/utf8.hpp"
#include "vm/jdk/object_arrays.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/roots/jni_environment.hpp"
#include "vm/runtime/strings.hpp"

namespace cortado::management {

// The library's C code fixes the layout of these two.
struct ArgumentRecord {
  const char* name;
  const char* description;
  const char* type;
  const char* default_value;
  jboolean is_mandatory;
  jboolean is_option;
  jboolean may_repeat;
  int position;
};

// Some commands write files, so under a security manager all need its leave.
struct CommandRecord {
  const char* name;
  const char* description;
  const char* impact;
  const char* permission_class = "java.lang.management.ManagementPermission";
  const char* permission_name = "control";
  const char* permission_action = nullptr;
  int argument_count;
  jboolean is_enabled;
};

namespace {

// The library reads the texts after we have returned. There are few, and they never change.
const char* lasting_text(std::string_view text) {
  static Mutex mutex;
  static auto& texts = *new std::set<std::string>;
  const MutexLock lock(mutex);
  return texts.emplace(text).first->c_str();
}

std::string text_of(const Object* string) {
  return to_standard_utf8(string_text(require_non_null(string)));
}

const attach::Command& command_named(const Object* name) {
  try {
    return attach::find_command(text_of(name));
  } catch (const attach::UsageError& error) {
    throw_new(errors::illegal_argument, error.message);
  }
}

}  // namespace

Array* command_names() {
  return new_array_from(jdk::string, attach::command_table(),
                        [](const attach::Command& command) { return new_string(command.name); });
}

void describe_commands(jobjectArray names, CommandRecord* records) {
  const Array* array = require_non_null(resolve_array(names));
  for (int32_t i = 0; i < array->length(); i++) {
    const attach::Command& command = command_named(array->at(i));
    records[i] = {.name = lasting_text(command.name),
                  .description = lasting_text(command.description),
                  .impact = "Not rated",
                  .argument_count = static_cast<int>(command.options.size()),
                  .is_enabled = JNI_TRUE};
  }
}

void describe_arguments(jstring command, ArgumentRecord* records) {
  for (const attach::Option& option : command_named(resolve(command)).options) {
    const bool is_switch = !option.takes_value() && !option.is_positional();
    *records++ = {.name = lasting_text(option.name()),
                  .description = lasting_text(option.help),
                  .type = is_switch ? "BOOLEAN" : "STRING",
                  .default_value = is_switch ? "false" : nullptr,
                  .is_option = !option.is_positional(),
                  .position = option.is_positional() ? 0 : -1};
  }
}

// As on HotSpot, a command that is well formed but cannot be carried out says so in its result.
Object* run_command(jstring line) {
  try {
    return new_string(attach::run_command(text_of(resolve(line))));
  } catch (const attach::UsageError& error) {
    throw_new(errors::illegal_argument, error.message);
  } catch (const attach::CommandError& error) {
    return new_string(error.message + "\n");
  }
}

// The list of commands never changes, so there is never anything to tell.
void enable_command_notifications(jboolean /*is_wanted*/) {}

jint dump_heap(jstring path, jboolean only_live) {
  try {
    hprof::dump_heap({.path = text_of(resolve(path)), .collects_first = only_live != JNI_FALSE});
    return 0;
  } catch (const hprof::DumpError& error) {
    throw_new("java/io/IOException", error.message);
  }
}

}  // namespace cortado::management
