// From JDK 21 on, Method.invoke and Constructor.newInstance work through method handles. Those are
// quick once compiled, but the first of them loads 200 classes and generates one more. The library
// itself makes a few such calls, each only once: to find an enum's constants, or to make a provider
// for printf. This shortcut sends those to the VM's own way of calling, which needs no preparation.
#include "vm/jdk/reflection/reflection.hpp"

#include "vm/jdk/accelerators/shortcuts/shortcut.hpp"

namespace cortado {
namespace {

bool is_called_once(const Method& method) {
  const bool is_constructor = method.name->view() == "<init>";
  if (!method.descriptor->view().starts_with("()") || method.is_caller_sensitive ||
      !(is_constructor || method.is_static()))
    return false;
  const Klass* holder = method.holder;
  if (method.name->view() == "values")
    return holder->super != nullptr && holder->super->name->view() == "java/lang/Enum";
  return holder->name->view().starts_with("sun/");
}

Answer use_native_accessor(Object* executable) {
  return executable != nullptr && is_called_once(*method_of_reflected(executable))
             ? 1
             : Answer::declined();
}

const BuiltinTable reflection_shortcuts{
    "jdk/internal/reflect/MethodHandleAccessorFactory",
    {shortcut<use_native_accessor>("useNativeAccessor", "(Ljava/lang/reflect/Executable;)Z")}};

}  // namespace
}  // namespace cortado
