#include "services/launcher/verify_command.hpp"

#include "services/common/text.hpp"
#include "services/launcher/main_class.hpp"
#include "services/launcher/program_files.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/base/utf8.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/classfile/parser/class_parser.hpp"
#include "vm/classfile/verifier/verifier.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/library/jdk_members.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado {
namespace {

namespace fs = std::filesystem;

const JdkClass url_class{"java/net/URL"};
const JdkMethod to_file_url{"jdk/internal/loader/URLClassPath", "toFileURL",
                            "(Ljava/lang/String;)Ljava/net/URL;"};
const JdkMethod platform_loader{"java/lang/ClassLoader", "getPlatformClassLoader",
                                "()Ljava/lang/ClassLoader;"};
const JdkMethod url_loader{"java/net/URLClassLoader", "<init>",
                           "([Ljava/net/URL;Ljava/lang/ClassLoader;)V"};

using Faults = std::vector<std::string>;

// Each file gets a loader, since two may hold the same class.
LoaderData* new_loader(const std::vector<std::string>& class_path) {
  const ArrayHandle urls = new_array_of(url_class.get(), static_cast<int32_t>(class_path.size()));
  for (size_t i = 0; i < class_path.size(); i++) {
    const Handle entry = argument_string(class_path[i]);
    Object* url = to_file_url.call<Object*>(entry);
    urls.put(i, url);
  }
  const Handle parent = platform_loader.call<Object*>();
  return LoaderData::of(url_loader.construct(urls, parent));
}

Klass* define_from(const std::string& file, Bytes content, const CommandLine& line) {
  const std::string name = class_name_in(content);
  const std::string folder = fs::absolute(file).parent_path();
  std::vector<std::string> class_path{root_of(file, name + ".class").value_or(folder)};
  if (!line.class_path.empty()) {
    for (std::string& entry : split_text(line.class_path, ':')) class_path.push_back(entry);
  }
  return define_class({.class_file = content,
                       .loader = new_loader(class_path),
                       .expected_name = name,
                       .source = file});
}

// Call it in a catch block.
std::string take_load_failure() {
  const bool is_missing = pending_exception_is(errors::no_class_def);
  const std::string text = describe_throwable(JavaThread::current().take_exception());
  return is_missing ? text + "\nAdd the folder or jar that holds that class with -cp." : text;
}

Faults faults_of_methods(const Klass& klass) {
  Faults faults;
  for (const Method& method : klass.methods) {
    try {
      if (const auto fault = find_fault(method)) faults.push_back(*fault);
    } catch (const JavaException&) {
      faults.push_back(
          format("Could not verify {}: {}", method.declaration(), take_load_failure()));
    }
  }
  return faults;
}

Faults faults_of(const std::string& file, const CommandLine& line) {
  const std::optional<std::string> content = read_whole_file(file);
  if (!content) return {format("Could not read it: {}.", last_os_error())};
  try {
    const Bytes bytes(reinterpret_cast<const uint8_t*>(content->data()), content->size());
    const Klass* klass = define_from(file, bytes, line);
    const PinnedClasses pinned(klass);
    return faults_of_methods(*klass);
  } catch (const MalformedClass& error) {
    return {format("It is no valid class file: {}.", error.message)};
  } catch (const JavaException&) {
    return {take_load_failure()};
  }
}

}  // namespace

int verify_files(const CommandLine& line) {
  if (line.target.empty()) throw StartupError{"--verify needs files: --verify FILE.class..."};
  std::vector<std::string> files = line.program_arguments;
  files.insert(files.begin(), line.target);
  int status = EXIT_SUCCESS;
  for (const std::string& file : files) {
    const Faults faults = faults_of(file, line);
    if (faults.empty()) print(stdout, "{}: OK\n", file);
    for (const std::string& fault : faults) {
      print(stdout, "{}: {}\n\n", file, to_standard_utf8(fault));
      status = EXIT_FAILURE;
    }
  }
  return status;
}

}  // namespace cortado
