// The natives of Object and String that have nothing to do with locks.
#include "vm/base/seeded.hpp"
#include "vm/jdk/entry.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/library/builtins.hpp"
#include "vm/runtime/strings.hpp"

namespace cortado {
namespace {

Object* get_class(Object* self) { return self->klass()->mirror(); }

Object* intern_self(const Handle& self) {
  take_time_for_bytes(string_length(self.get()));
  return intern_string(self);
}

const BuiltinTable object_builtins{"java/lang/Object",
                                   {
                                       builtin<get_class>("getClass", "()Ljava/lang/Class;"),
                                       builtin<clone_object>("clone", "()Ljava/lang/Object;"),
                                   }};

const BuiltinTable string_builtins{"java/lang/String",
                                   {builtin<intern_self>("intern", "()Ljava/lang/String;")}};

}  // namespace

CORTADO_ENTRY jobject JVM_InternString(JNIEnv* /*env*/, jstring string) {
  return enter_vm([&] { return string == nullptr ? nullptr : intern_self(resolve(string)); });
}

}  // namespace cortado
