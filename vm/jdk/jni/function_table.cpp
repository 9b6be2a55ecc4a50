#include "vm/jdk/jni/function_table.hpp"

namespace cortado {
namespace {

jni::FunctionTable make_function_table() {
  jni::FunctionTable table{};
  jni::install_array_functions(table);
  jni::install_call_functions(table);
  jni::install_class_functions(table);
  jni::install_exception_functions(table);
  jni::install_field_functions(table);
  jni::install_object_functions(table);
  jni::install_string_functions(table);
  jni::install_vm_functions(table);
  return table;
}

}  // namespace

const JNINativeInterface_* jni_functions() {
  static const jni::FunctionTable table = make_function_table();
  return &table;
}

}  // namespace cortado
