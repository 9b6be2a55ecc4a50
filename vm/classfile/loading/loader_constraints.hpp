// Loader constraints (JVMS 5.3.4). The verifier compares classes by name, yet two loaders may give
// one name to two classes. So wherever a value can pass between loaders, in a call, a field or an
// overriding method, both loaders must agree on each class in its descriptor:
//
//   Plugin (loader A) calls Host.accept(Message) (loader B)      "Message": {A, B} must agree
//
// Nothing is loaded to find out. The promise is noted, and whichever comes second, the promise or
// the class that breaks it, fails with a LinkageError.
//
// The caller is in the VM.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "vm/base/sync/mutex.hpp"
#include "vm/oops/klass.hpp"

namespace cortado {

class LoaderConstraints {
 public:
  // Makes the loaders of `user` and of the member agree on the classes in the member's descriptor.
  // `action` says what `user` is doing, as in "resolving method".
  void impose(const Klass* user, const Member& member, std::string_view action);

  // False if `impose` would have nothing to do for this member, whoever uses it.
  static bool can_bind(const Member& member);

  // LoaderData::record, unless the loader has promised that the name means another class.
  Klass* record(LoaderData* loader, Klass* klass);
  // Throws if `record` would, for a new class that its loader does not know yet.
  void check_definition(const Klass* klass);

  // See unloading.hpp.
  void forget_dying_loaders();

 private:
  // Loaders that must agree on a name. A loader is in at most one for each name.
  struct Agreement {
    std::vector<LoaderData*> loaders;
    Klass* klass = nullptr;  // once one of them knows it
  };

  bool join(std::string_view name, LoaderData* first, LoaderData* second);
  std::shared_ptr<Agreement> agreement_of(std::string_view name, LoaderData* loader);

  Mutex mutex_;
  // By text, since a promise may outlive all the classes that mention the name.
  std::map<std::pair<const LoaderData*, std::string>, std::shared_ptr<Agreement>> agreements_;
};

}  // namespace cortado
