// The -XX flags, for HotSpotDiagnosticMXBean. None can be changed while the program runs.
#include "services/attach/vm_commands.hpp"
#include "services/management/management.hpp"
#include "vm/base/flag_table.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/roots/jni_environment.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::management {

// The library's C code fixes the layout and the numbers.
struct FlagRecord {
  enum Type : jint { Boolean = 1, String = 2, Long = 3 };
  enum Origin : jint { Default = 1, CommandLine = 2, Environment = 4, Ergonomic = 6 };

  jobject name;  // null: there is no such flag
  jvalue value;
  Type type;
  Origin origin;
  bool is_writable : 1;
  bool is_external : 1;
  void* reserved[2];
};
static_assert(sizeof(FlagRecord) == 48);

namespace {

jobject local_string(std::string_view text) {
  return JavaThread::current().jni->make_local(new_string(text));
}

void set_value(FlagRecord& record, bool value) {
  record.type = FlagRecord::Boolean;
  record.value.z = value ? JNI_TRUE : JNI_FALSE;
}

void set_value(FlagRecord& record, const std::string& value) {
  record.type = FlagRecord::String;
  record.value.l = local_string(value);
}

void set_value(FlagRecord& record, std::integral auto value) {
  record.type = FlagRecord::Long;
  record.value.j = static_cast<jlong>(value);
}

FlagRecord record_of(const FlagDescription& flag) {
  constexpr FlagRecord::Origin origins[] = {FlagRecord::Default, FlagRecord::Ergonomic,
                                            FlagRecord::Environment, FlagRecord::CommandLine};
  const FlagOrigin origin = attach::flag_origins().of(flag, vm().flags);
  FlagRecord record{.name = local_string(flag.name), .origin = origins[static_cast<int>(origin)]};
  std::visit([&](auto member) { set_value(record, vm().flags.*member); }, flag.member);
  return record;
}

const FlagDescription* flag_to_report(jobjectArray names, jint index) {
  if (names != nullptr) {
    return find_flag(string_text(require_non_null(resolve_array(names)->at(index))));
  }
  return index < std::ssize(flag_descriptions()) ? &flag_descriptions()[index] : nullptr;
}

}  // namespace

jint fill_flags(jobjectArray names, FlagRecord* records, jint capacity) {
  jint found = 0;
  for (jint i = 0; i < capacity; i++) {
    const FlagDescription* flag = flag_to_report(names, i);
    records[i] = flag == nullptr ? FlagRecord{} : record_of(*flag);
    if (flag != nullptr) found++;
  }
  return found;
}

}  // namespace cortado::management
