#include "vm/jdk/release/upcalls.hpp"

#include "vm/classfile/loading/loader_data.hpp"
#include "vm/jdk/reflection/class_queries.hpp"
#include "vm/runtime/library/jdk_members.hpp"
#include "vm/runtime/library/release.hpp"
#include "vm/runtime/strings.hpp"

namespace cortado::release {
namespace {

const JdkField<uint16_t> class_modifiers{"java/lang/Class", "modifiers"};
const JdkField<bool> class_is_primitive{"java/lang/Class", "primitive"};
const JdkField<Object*> class_domain{"java/lang/Class", "protectionDomain"};

constexpr std::string_view group_class = "java/lang/ThreadGroup";
const JdkMethod new_group{group_class, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"};
const JdkMethod new_unchecked_group{group_class, "<init>",
                                    "(Ljava/lang/Void;Ljava/lang/ThreadGroup;Ljava/lang/String;)V"};
const JdkMethod add_to_group{group_class, "add", "(Ljava/lang/Thread;)V"};
const JdkClass virtual_thread{"java/lang/BaseVirtualThread"};

constexpr std::string_view linker = "java/lang/invoke/MethodHandleNatives";
const JdkMethod link_site{
    linker, "linkCallSite",
    "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;"
    "Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;"};
const JdkMethod link_indexed_site{
    linker, "linkCallSite",
    "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;"
    "Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;"};
const JdkMethod link_constant{linker, "linkDynamicConstant",
                              "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;"
                              "Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"};
const JdkMethod link_indexed_constant{linker, "linkDynamicConstant",
                                      "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;"
                                      "Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"};

const JdkMethod find_native{"java/lang/ClassLoader", "findNative",
                            "(Ljava/lang/ClassLoader;Ljava/lang/String;)J"};
const JdkMethod find_checked_native{
    "java/lang/ClassLoader", "findNative",
    "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;)J"};

constexpr std::string_view launcher = "sun/launcher/LauncherHelper";
const JdkClass launcher_class{launcher};
const JdkMethod main_class_at_path{launcher, "getMainClassFromJar",
                                   "(Ljava/lang/String;)Ljava/lang/String;"};
const JdkMethod main_class_in_jar{launcher, "getMainClassFromJar",
                                  "(Ljava/util/jar/JarFile;)Ljava/lang/String;"};
const JdkMethod open_jar{"java/util/jar/JarFile", "<init>", "(Ljava/lang/String;)V"};
const JdkMethod close_jar{"java/util/jar/JarFile", "close", "()V"};

template <typename T>
T launcher_static(std::string_view name) {
  const Klass* klass = launcher_class.get();
  return klass->mirror()->get<T>(jdk_field(klass, name).offset);
}

}  // namespace

void describe_in_mirror(Object* mirror, const Klass* klass, Object* protection_domain) {
  if (!mirrors_describe_themselves()) return;
  class_modifiers.set(mirror, source_modifiers(klass));
  class_is_primitive.set(mirror, klass->is_primitive());
  class_domain.set(mirror, protection_domain);
}

Object* new_main_thread_group(const Handle& system_group, const Handle& name) {
  return main_group_takes_void() ? new_unchecked_group.construct(nullptr, system_group, name)
                                 : new_group.construct(system_group, name);
}

void add_to_thread_group(const Handle& group, const Handle& thread) {
  if (groups_list_their_threads()) add_to_group.call(group, thread);
}

bool is_virtual_thread(const Object* thread) {
  return has_virtual_threads() && virtual_thread.is_superclass_of(thread->klass());
}

Object* link_call_site(const Bootstrap& bootstrap, const Handle& appendix_box) {
  const auto& [caller, index, method, name, type, arguments] = bootstrap;
  if (bootstraps_take_pool_index()) {
    return link_indexed_site.call<Object*>(caller, index, method, name, type, arguments,
                                           appendix_box);
  }
  return link_site.call<Object*>(caller, method, name, type, arguments, appendix_box);
}

Object* link_dynamic_constant(const Bootstrap& bootstrap) {
  const auto& [caller, index, method, name, type, arguments] = bootstrap;
  if (bootstraps_take_pool_index()) {
    return link_indexed_constant.call<Object*>(caller, index, method, name, type, arguments);
  }
  return link_constant.call<Object*>(caller, method, name, type, arguments);
}

void* find_native_symbol(const Method* method, std::string_view symbol) {
  const Handle loader = method->holder->loader->object();
  const Handle entry = new_string(symbol);
  if (!checks_native_access()) {
    return reinterpret_cast<void*>(find_native.call<int64_t>(loader, entry));
  }
  const Handle holder = method->holder->mirror();
  const Handle name = new_string(method->name->view());
  return reinterpret_cast<void*>(find_checked_native.call<int64_t>(loader, holder, entry, name));
}

Object* main_class_of_jar(const Handle& path) {
  if (!launcher_takes_open_jar()) return main_class_at_path.call<Object*>(path);
  const Handle jar = open_jar.construct(path);
  const Handle name = main_class_in_jar.call<Object*>(jar);
  close_jar.call(jar);
  return name.get();
}

MainForm form_of_main() {
  if (main_note() == MainNote::InBooleans) {
    return {.is_static = launcher_static<bool>("isStaticMain"),
            .takes_arguments = !launcher_static<bool>("noArgMain")};
  }
  constexpr int32_t without_arguments = 1;
  constexpr int32_t not_static = 2;
  const int32_t bits = main_note() == MainNote::InBits ? launcher_static<int32_t>("mainType") : 0;
  return {.is_static = (bits & not_static) == 0,
          .takes_arguments = (bits & without_arguments) == 0};
}

}  // namespace cortado::release
