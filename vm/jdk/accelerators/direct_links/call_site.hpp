// An invokedynamic site, as the linkers of this folder read it.
#pragma once

#include <optional>

#include "vm/classfile/bootstrap_specifier.hpp"
#include "vm/classfile/linking/signature.hpp"
#include "vm/jdk/invoke/method_handles.hpp"

namespace cortado::direct_links {

// Thrown for a site that is left to its bootstrap method.
struct Unusual {};

inline void expect(bool is_usual) {
  if (!is_usual) throw Unusual();
}

class CallSite {
 public:
  CallSite(Klass* accessor, int pool_index);

  Klass* caller;
  std::string_view name;
  Signature signature;

  // The bootstrap method's static arguments, in order. Each throws Unusual unless the next is of
  // its kind.
  int take(ConstantTag tag);  // its index in the pool
  int32_t take_int();
  std::string_view take_string();
  Klass* take_class();
  Signature take_method_type();
  bool has_arguments() const { return taken_ < specifier_.argument_count(); }

 private:
  BootstrapSpecifier specifier_;
  int taken_ = 0;
};

LinkedCall link_concatenation(CallSite& site);
LinkedCall link_lambda(CallSite& site);
// One that may be serializable, have more interfaces or need bridges.
LinkedCall link_special_lambda(CallSite& site);
LinkedCall link_record_method(CallSite& site);

}  // namespace cortado::direct_links
