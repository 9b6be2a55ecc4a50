#include "vm/jdk/jni/native_lookup.hpp"

#include <dlfcn.h>

#include "vm/base/startup_error.hpp"
#include "vm/base/utf8.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/jdk/entry.hpp"
#include "vm/jdk/jni/native_call.hpp"
#include "vm/jdk/release/upcalls.hpp"
#include "vm/runtime/boot_options.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// The class library loads every other library, but it needs this one to do so.
void* java_library = nullptr;

void* find_in_java_library(const std::string& symbol) {
  const NativeScope native;  // dlsym waits while another thread is opening a library
  return dlsym(java_library, symbol.c_str());
}

void* find_symbol(const Method* method, const std::string& symbol) {
  if (method->holder->loader->is_boot()) {
    if (void* function = find_in_java_library(symbol)) return function;
  }
  return release::find_native_symbol(method, symbol);
}

bool is_letter_or_digit(char16_t unit) {
  return (unit >= 'a' && unit <= 'z') || (unit >= 'A' && unit <= 'Z') ||
         (unit >= '0' && unit <= '9');
}

std::string escape(char16_t unit) {
  switch (unit) {
    case '/': return "_";
    case '_': return "_1";
    case ';': return "_2";
    case '[': return "_3";
    default: return format("_0{:04x}", static_cast<unsigned>(unit));
  }
}

}  // namespace

std::string jni::mangle(std::string_view text) {
  std::string mangled;
  for (const char16_t unit : decode_modified_utf8(text)) {
    if (is_letter_or_digit(unit)) {
      mangled += static_cast<char>(unit);
    } else {
      mangled += escape(unit);
    }
  }
  return mangled;
}

void* jni::find_native_function(const Method* method) {
  const std::string short_name =
      format("Java_{}_{}", mangle(method->holder->name->view()), mangle(method->name->view()));
  if (void* function = find_symbol(method, short_name)) return function;

  const std::string_view descriptor = method->descriptor->view();
  const std::string parameters = mangle(descriptor.substr(1, descriptor.find(')') - 1));
  if (void* function = find_symbol(method, short_name + "__" + parameters)) return function;
  throw_new(errors::unsatisfied_link, "'{}'", method->declaration());
}

void load_java_library() {
  const std::string path = vm().options->java_home + "/lib/libjava.so";
  java_library = dlopen(path.c_str(), RTLD_LAZY);
  if (java_library == nullptr) {
    throw StartupError{
        format("Could not load the JDK's native library: {}\n"
               "Set JAVA_HOME to a complete JDK for x86-64 Linux.",
               dlerror())};
  }
}

void* java_library_function(const char* name) { return dlsym(java_library, name); }

CORTADO_ENTRY void* JVM_LoadLibrary(const char* path, jboolean throw_on_failure) {
  void* library = dlopen(path, RTLD_LAZY);
  if (library == nullptr && throw_on_failure) {
    const char* reason = dlerror();
    enter_vm([&] { throw_new(errors::unsatisfied_link, "{}: {}", path, reason); });
  }
  return library;
}

CORTADO_ENTRY void JVM_UnloadLibrary(void* library) { dlclose(library); }

CORTADO_ENTRY void* JVM_FindLibraryEntry(void* library, const char* name) {
  return dlsym(library, name);
}

}  // namespace cortado
